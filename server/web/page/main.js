/** The Workshop as a page of its own, which `gearwear serve` serves. */

import { WebSocketClient } from "../client/websocket.js";
import { button, div, fill, h, labelled } from "../components/dom.js";
import { logControls } from "../components/log.js";
import { GearPanel } from "../components/panel.js";
import wording from "../i18n/en.json" with { type: "json" };
import { reason, t, translatorOf, useTranslator } from "../i18n/text.js";
import { USUAL_HOURS } from "../workshop/roster.js";
import { Workshop } from "../workshop/workshop.js";
import { WorldCache } from "../workshop/world-cache.js";
import { pageHost } from "./host.js";

const TOKEN = "gearwear:token";
const MOST_WORKERS = 6;

const [header, main] = [h("header", { className: "gearwear gw-masthead" }), h("main")];
useTranslator(translatorOf(wording));
fill(document.body, header, main);
start();
addEventListener("hashchange", () => location.reload());

/** Take the token from the address, and open a world or the list of them. */
function start() {
  if (location.hash.length > 1) {
    localStorage.setItem(TOKEN, new URLSearchParams(`token=${location.hash.slice(1)}`).get("token") ?? "");
    // Take the token off the address bar, since a GM may be sharing the screen.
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
    header,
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
 * Show the server's campaigns, and the form for a new one.
 * @param {import("../client/pairing.js").Pairing} pairing
 * @param {boolean} isAsked Otherwise the only campaign opens by itself.
 */
function listWorlds(pairing, isAsked) {
  const address = (/** @type {string} */ world) => `?${new URLSearchParams({ world })}`;
  const client = new WebSocketClient(pairing, undefined, {
    opened({ worlds = [] }) {
      client.stop();
      if (worlds.length === 1 && !isAsked) return location.replace(address(worlds[0]));
      const name = h("input", { type: "text", required: true, maxLength: 100, pattern: ".*\\S.*" });
      const onsubmit = (/** @type {SubmitEvent} */ event) => {
        event.preventDefault();
        location.assign(address(name.value.trim()));
      };
      const links = worlds.map((world) => h("a", { href: address(world) }, world));
      const form = h(
        "form",
        { className: "gw-pairing", onsubmit },
        labelled(t("Page.New"), name),
        h("button", { className: "gw-primary" }, t("Page.Start")),
      );
      fill(main, div("gearwear gw-stack gw-worlds", h("h2", {}, t("Page.Campaigns")), links, form));
    },
    closed: notice,
    stalled: (why) => why && notice(why),
    pushed() {},
  });
}

/**
 * Connect to a world, and show its Workshop.
 * @param {import("../client/pairing.js").Pairing} pairing
 * @param {string} world
 */
function openWorld(pairing, world) {
  document.title = `${world} · ${t("Title")}`;
  const cache = new WorldCache();
  const client = new WebSocketClient(pairing, world, {
    opened: () =>
      client.request({ type: "subscribe" }).then(
        (listing) => cache.load(listing),
        (error) => cache.setProblem(reason(error)),
      ),
    closed: (why) => cache.setProblem(why),
    stalled: (why) => cache.setProblem(why),
    pushed: (message) => message.type === "changed" && cache.apply(message),
  });
  const host = pageHost(client, cache, world);
  const workshop = new Workshop({
    host,
    cache,
    panel(item) {
      const log = logControls({
        // `happened` is dropped: with no tabletop roll behind it, the rules may still refuse the use.
        async record(event) {
          const request = { ...panel.complete(event), item, happened: undefined };
          panel.showOutcome(await host.request(request));
        },
        isOnline: () => true,
      });
      /** @type {GearPanel} */
      const panel = new GearPanel(host, item, { extras: (view) => log(view, []) });
      return panel;
    },
    isEditable: ({ item, imported }) => imported || !item.includes("."),
    workers: () => cache.owners.slice(0, MOST_WORKERS).map((name) => ({ name, hours: USUAL_HOURS, by: {} })),
  });
  fill(main, workshop.element);
}
