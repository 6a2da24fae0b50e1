/** The Workshop as a page of its own, which `gearwear serve` serves. */

import { Link } from "../client/websocket.js";
import { button, fill, h, labelled } from "../components/dom.js";
import { logControls } from "../components/log.js";
import { GearPanel } from "../components/panel.js";
import wording from "../i18n/en.json" with { type: "json" };
import { reason, t, translatorOf, useTranslator } from "../i18n/text.js";
import { USUAL_HOURS } from "../workshop/roster.js";
import { Workshop } from "../workshop/workshop.js";
import { Shelf } from "../workshop/world-cache.js";
import { pageDesk } from "./host.js";

const TOKEN = "gearwear:token";
const MOST_HANDS = 6;

const [masthead, main] = [h("header", { className: "gearwear gw-masthead" }), h("main")];
useTranslator(translatorOf(wording));
fill(document.body, masthead, main);
start();
addEventListener("hashchange", () => location.reload());

function start() {
  if (location.hash.length > 1) {
    localStorage.setItem(TOKEN, new URLSearchParams(`token=${location.hash.slice(1)}`).get("token") ?? "");
    // Off the address bar, since a GM may be sharing the screen.
    history.replaceState(null, "", location.pathname + location.search);
  }
  const token = localStorage.getItem(TOKEN);
  const query = new URLSearchParams(location.search);
  const world = query.get("world");
  const logOut = () => {
    localStorage.removeItem(TOKEN);
    location.reload();
  };
  fill(
    masthead,
    h("img", { src: "icon.svg", alt: "" }),
    h("h1", {}, world ?? t("Title")),
    world && h("a", { href: "?all" }, t("Page.Switch")),
    token && button(t("Page.LogOut"), logOut),
  );
  if (!token) return notice(t("Page.NoToken"));
  const pairing = { url: new URL(location.pathname, location.href).href.replace(/^http/, "ws"), token };
  if (world) openWorld(pairing, world);
  else listWorlds(pairing, query.has("all"));
}

/** @param {string} text */
function notice(text) {
  fill(main, h("p", { className: "gearwear gw-empty", role: "alert" }, text));
}

/**
 * @param {import("../client/pairing.js").Pairing} pairing
 * @param {boolean} isAsked Otherwise the only campaign opens by itself.
 */
function listWorlds(pairing, isAsked) {
  const address = (/** @type {string} */ world) => `?${new URLSearchParams({ world })}`;
  const link = new Link(pairing, undefined, {
    opened({ worlds }) {
      link.stop();
      if (worlds.length === 1 && !isAsked) return location.replace(address(worlds[0]));
      const name = h("input", { type: "text", required: true, maxLength: 100, pattern: ".*\\S.*" });
      const onsubmit = (/** @type {SubmitEvent} */ event) => {
        event.preventDefault();
        location.assign(address(name.value.trim()));
      };
      const links = worlds.map((/** @type {string} */ world) => h("a", { href: address(world) }, world));
      const form = h(
        "form",
        { className: "gw-pairing", onsubmit },
        labelled(t("Page.New"), name),
        h("button", { className: "gw-primary" }, t("Page.Start")),
      );
      fill(
        main,
        h("div", { className: "gearwear gw-stack gw-worlds" }, h("h2", {}, t("Page.Campaigns")), links, form),
      );
    },
    closed: notice,
    stalled: (why) => why && notice(why),
    told() {},
  });
}

/**
 * @param {import("../client/pairing.js").Pairing} pairing
 * @param {string} world
 */
function openWorld(pairing, world) {
  document.title = `${world} · ${t("Title")}`;
  const shelf = new Shelf();
  const link = new Link(pairing, world, {
    opened: () =>
      link.request({ type: "subscribe" }).then(
        (listing) => shelf.load(listing),
        (error) => shelf.lose(reason(error)),
      ),
    closed: (why) => shelf.lose(why),
    stalled: (why) => shelf.lose(why),
    told: (message) => message.type === "changed" && shelf.apply(message),
  });
  const desk = pageDesk(link, shelf, world);
  const workshop = new Workshop({
    desk,
    shelf,
    panel(item) {
      const log = logControls({
        // Nothing has happened until the rules allow it, unlike at a tabletop.
        record: async ({ happened, ...event }) =>
          panel.tell(await desk.request({ ...panel.complete(event), item })),
        isOnline: () => true,
      });
      /** @type {GearPanel} */
      const panel = new GearPanel(desk, item, { extras: (view) => log(view, []) });
      return panel;
    },
    isOurs: ({ item, imported }) => imported || !item.includes("."),
    hands: () => shelf.owners.slice(0, MOST_HANDS).map((name) => ({ name, hours: USUAL_HOURS, by: {} })),
  });
  fill(main, workshop.element);
}
