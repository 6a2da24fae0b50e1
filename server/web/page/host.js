/** What the panels need from a page with no tabletop behind it. Whoever has the token is the GM. */

import { untilAnswered } from "../client/retry.js";
import { button, h } from "../components/dom.js";
import { t } from "../i18n/text.js";

/**
 * @param {import("../client/websocket.js").Link} link
 * @param {import("../workshop/world-cache.js").Shelf} shelf
 * @param {string} world
 * @returns {Gearwear.Desk}
 */
export function pageDesk(link, shelf, world) {
  /** @type {Gearwear.Desk["recall"]} */
  const recall = (topic) => JSON.parse(localStorage.getItem(`gearwear:${world}:${topic}`) ?? "{}");
  return {
    isGM: true,
    mayType: true,
    request: (request) => untilAnswered((each) => link.request(each), request),
    workers(key, _view, rules) {
      /** @type {Gearwear.Hand[]} */
      const hands = recall(`downtime:${rules?.id}`).hands ?? [];
      const owner = shelf.items.get(key)?.owner;
      const { owners } = shelf;
      const names = new Set([
        ...owners.filter((each) => each === owner),
        ...hands.map(({ name }) => name),
        ...owners.slice(0, 30),
      ]);
      return [...names].map((name) => ({
        id: name,
        name,
        skills: [],
        by: hands.find((hand) => hand.name === name)?.by,
      }));
    },
    permit: async () => true,
    confirm,
    recall,
    remember: (topic, choices) => localStorage.setItem(`gearwear:${world}:${topic}`, JSON.stringify(choices)),
  };
}

/** @type {Gearwear.Desk["confirm"]} */
function confirm(question, details = []) {
  const dialog = h("dialog", { className: "gearwear", "aria-label": question });
  const lines = details.map((line) => h("li", {}, line));
  const answers = [
    button(t("No"), () => dialog.close()),
    button(t("Yes"), () => dialog.close("yes"), { className: "gw-primary" }),
  ];
  dialog.append(
    h(
      "div",
      { className: "gw-dialog" },
      h("p", {}, question),
      lines.length > 0 && h("ul", {}, lines),
      h("div", { className: "gw-row" }, answers),
    ),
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
