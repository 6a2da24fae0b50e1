/** The Workshop as a Foundry window. A connected GM sees the server's records, and anyone else their own mirrors. */

import { fill } from "#web/components/dom.js";
import { t } from "#web/i18n/text.js";
import { USUAL_HOURS } from "#web/workshop/roster.js";
import { Workshop } from "#web/workshop/workshop.js";
import { Shelf } from "#web/workshop/world-cache.js";
import { bearerOf } from "../documents/keys.js";
import { gearOf } from "../documents/mirror.js";
import { isThePartys, isVehicle } from "../documents/owners.js";
import { checkpoint } from "../documents/settings.js";
import { system } from "../documents/system.js";
import { DAY, serverTime } from "../sync/clock.js";
import { bridge } from "../sync/connection.js";
import { desk } from "../sync/host.js";
import { relay } from "../sync/relay.js";
import { makePanel } from "./panels.js";
import { PlainWindow, showWindow } from "./window.js";

export function installWorkshop() {
  Hooks.on("getSceneControlButtons", (controls) => {
    const { tools } = controls.tokens;
    const order = Object.keys(tools).length;
    tools.gearwear = {
      name: "gearwear",
      title: "GEARWEAR.Workshop.Open",
      icon: "fa-solid fa-screwdriver-wrench",
      order,
      button: true,
      onChange: openWorkshop,
    };
  });
}

export function openWorkshop() {
  const position = { width: Math.min(1080, innerWidth - 40), height: Math.min(720, innerHeight - 80) };
  return showWindow(
    "gearwear-workshop",
    (id) => new WorkshopWindow({ id, position, classes: ["gw-workshop-window"] }),
  );
}

class WorkshopWindow extends PlainWindow {
  #shelf = new Shelf();
  /** @type {object | null} The connection that the shelf was loaded from. */
  #source = null;

  /** @override */
  get title() {
    return t("Workshop.Title");
  }

  /** @override */
  get hooks() {
    return [
      "gearwear.changed",
      "gearwear.status",
      "gearwear.refresh",
      "updateItem",
      "updateActor",
      "createItem",
      "deleteItem",
    ];
  }

  /**
   * @override
   * @param {string} [hook]
   * @param {Loose} [news]
   */
  draw(hook, news = {}) {
    const shelf = this.#shelf;
    if (!this.body.childElementCount) fill(this.body, this.#workshop().element);
    const { records } = bridge;
    if (records && records !== this.#source)
      desk.request({ type: "list" }).then(
        (listing) => shelf.load(listing),
        () => {},
      );
    else if (records && hook === "gearwear.changed") shelf.apply(news);
    else if (!records && (hook !== "gearwear.status" || this.#source)) {
      shelf.load({ world: checkpoint().world, items: mirrored() });
      if (!relay.isOpen) shelf.lose(bridge.trouble || t("Link.Offline"));
    }
    if (records) shelf.lose(bridge.trouble);
    this.#source = records;
  }

  #workshop() {
    return new Workshop({
      desk,
      shelf: this.#shelf,
      panel: (key) => makePanel(key),
      isOurs: ({ item }) => !bearerOf(item),
      hands,
      endDay: () =>
        game.time.advance(Math.ceil((DAY - (((serverTime() % DAY) + DAY) % DAY)) / serverTime(1))),
    });
  }
}

function mirrored() {
  const owned = game.actors.filter((actor) => actor.isOwner);
  return owned.flatMap((actor) =>
    gearOf(actor).map(({ key, view }) => ({
      ...view,
      item: key,
      owner: actor.name,
      party: isThePartys(actor),
      tracked: true,
    })),
  );
}

/**
 * The players' characters, each with their best check for mending a gun, if the system has one that suits.
 * @param {Gearwear.RuleSet} rules
 */
function hands(rules) {
  const characters = game.actors.filter((actor) => actor.hasPlayerOwner && !isVehicle(actor));
  const gun = /** @type {Gearwear.View} */ (
    /** @type {unknown} */ ({ kind: "firearm", name: "", traits: {} })
  );
  return characters.slice(0, 12).map((actor) => {
    const [best] =
      system.checkDice && system.checkDice === rules.check_dice ? system.skills(actor, gun, "") : [];
    return { name: actor.name, hours: USUAL_HOURS, by: { ...best?.by } };
  });
}
