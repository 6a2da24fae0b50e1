/** "Check my setup": a report to paste into a bug. It holds no token, name or campaign data. */

import { button, fill, h } from "#web/components/dom.js";
import { reason, t } from "#web/i18n/text.js";
import { checkpoint, ID } from "../../documents/settings.js";
import { bridge } from "../../sync/connection.js";
import { outbox } from "../../sync/events.js";
import { reliances } from "../../sync/health.js";
import { PlainWindow, showWindow } from "../window.js";
import { PROBES, withScratch } from "./probes.js";

/** Those that are known to touch the same rolls or sheets. */
const NEIGHBOURS = ["midi-qol", "tidy5e-sheet", "lib-wrapper", "item-piles"];

export function openCheck() {
  return showWindow("gearwear-check", (id) => new CheckWindow({ id }));
}

class CheckWindow extends PlainWindow {
  /** @override */
  get title() {
    return t("Check.Button");
  }

  /** @override */
  async draw() {
    fill(this.body, h("p", { role: "status" }, t("Check.Running")));
    const lines = [
      ...versions(),
      "",
      ...(await connection()),
      "",
      ...(await assumptions()),
      "",
      ...gameSystem(),
    ];
    const problems = lines.filter((line) => line.startsWith(mark(false))).length;
    const text = h("textarea", {
      readOnly: true,
      rows: 22,
      className: "gw-report",
      value: lines.join("\n").trim(),
      "aria-label": this.title,
    });
    const copy = () => {
      text.select();
      text.ownerDocument.execCommand("copy"); // Pages served over plain HTTP have no `navigator.clipboard`.
    };
    const verdict = problems ? t("Check.Problems", { count: problems }) : t("Check.Fine");
    fill(
      this.body,
      h("p", { role: "status", className: problems ? "gw-error" : "gw-good" }, verdict),
      text,
      button(t("Check.Copy"), copy),
    );
  }
}

/** @param {boolean | null} isSo */
function mark(isSo, needed = true) {
  if (isSo === null) return "[?]";
  if (needed) return isSo ? "[ok]" : "[FAILED]";
  return isSo ? "[yes]" : "[no]";
}

function versions() {
  const neighbours = NEIGHBOURS.flatMap((id) => {
    const module = game.modules.get(id);
    return module?.active ? `${id} ${module.version}` : [];
  });
  const own = [
    `Gearwear ${game.modules.get(ID)?.version}`,
    `Foundry ${game.version}`,
    `${game.system.id} ${game.system.version}`,
  ];
  return [[...own, ...neighbours].join(", "), navigator.userAgent];
}

async function connection() {
  const started = performance.now();
  const failure = await bridge.link?.request({ type: "catalog" }).then(
    () => "",
    (error) => bridge.trouble || reason(error),
  );
  const milliseconds = Math.round(performance.now() - started);
  const asked = /** @type {PermissionDescriptor} */ (/** @type {unknown} */ ({ name: "loopback-network" }));
  const permission = await navigator.permissions?.query(asked).then(
    ({ state }) => state,
    () => "-",
  );
  const ruleset = checkpoint().world?.ruleset;
  return [
    `${mark(failure === "")} ${failure === "" ? t("Check.Answers", { milliseconds }) : (failure ?? t("Check.Unpaired"))}`,
    `${mark(Boolean(ruleset))} ${t("Check.RuleSet", { ruleset: ruleset ?? "-" })}`,
    `${mark(outbox.size === 0, false)} ${t("Check.Backlog", { count: outbox.size })}`,
    t("Check.Page", { protocol: location.protocol, permission: permission ?? "-" }),
  ];
}

async function assumptions() {
  const tried = withScratch(async (scratch) => {
    const lines = [];
    for (const { name, needed, run } of PROBES) {
      const label = t(`Check.Probe.${name}`);
      lines.push(
        await run(scratch).then(
          (isSo) => `${mark(isSo, needed)} ${label}`,
          (error) => `${mark(false)} ${label} (${reason(error)})`,
        ),
      );
    }
    return [...lines, t("Check.Legend")];
  });
  return tried.catch((error) => [`${mark(false)} ${t("Check.NoScratch", { reason: reason(error) })}`]);
}

function gameSystem() {
  const lines = [...reliances].map(([name, isThere]) => `${mark(isThere)} ${name}`);
  return [...lines, ...([...reliances.values()].includes(null) ? [t("Check.Unseen")] : [])];
}
