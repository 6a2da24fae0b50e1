/** What the panels need from a page with no tabletop behind it. Whoever has the token is the GM. */

import { untilAnswered } from "../client/retry.js";
import { button, div, h } from "../components/dom.js";
import { t } from "../i18n/text.js";

/**
 * The page's host. It remembers choices in `localStorage`.
 * @param {Gearwear.Client} client
 * @param {import("../workshop/world-cache.js").WorldCache} cache
 * @param {string} world
 * @returns {Gearwear.Host}
 */
export function pageHost(client, cache, world) {
  /** @type {Gearwear.Host["recall"]} */
  const recall = (topic) => JSON.parse(localStorage.getItem(`gearwear:${world}:${topic}`) ?? "{}");
  return {
    isGM: true,
    mayType: true,
    request: (request) => untilAnswered((each) => client.request(each), request),
    workers(key, _view, rules) {
      const saved = recall(`downtime:${rules?.id}`).hands ?? [];
      const owner = cache.items.get(key)?.owner;
      const { owners } = cache;
      const names = new Set([
        ...owners.filter((each) => each === owner),
        ...saved.map(({ name }) => name),
        ...owners.slice(0, 30),
      ]);
      return [...names].map((name) => ({
        id: name,
        name,
        skills: [],
        by: saved.find((worker) => worker.name === name)?.by,
      }));
    },
    permit: async () => true,
    confirm,
    recall,
    remember: (topic, choices) => localStorage.setItem(`gearwear:${world}:${topic}`, JSON.stringify(choices)),
  };
}

/** @type {Gearwear.Host["confirm"]} */
function confirm(question, details = []) {
  const dialog = h("dialog", { className: "gearwear", "aria-label": question });
  const lines = details.map((line) => h("li", {}, line));
  const answers = [
    button(t("No"), () => dialog.close()),
    button(t("Yes"), () => dialog.close("yes"), { className: "gw-primary" }),
  ];
  dialog.append(
    div("gw-dialog", h("p", {}, question), lines.length > 0 && h("ul", {}, lines), div("gw-row", answers)),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
