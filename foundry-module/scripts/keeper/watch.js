/** Tells the keeper when a document may no longer match its record, or its mirror the server. */

import { actorOf } from "../table/mirror.js";
import { system } from "../table/system.js";

const BOOKKEEPING = ["_id", "_stats", "flags", "sort", "folder"];

/** @param {() => import("./keeper.js").Keeper | null} keeper */
export function watchDocuments(keeper) {
  const review = (/** @type {Bearer} */ document) => keeper()?.review(actorOf(document) ?? document);
  const reviewItem = (/** @type {Item.Implementation} */ item) => {
    if (system.isPhysical(item)) review(item);
  };
  const matters = (/** @type {Bearer} */ document, /** @type {Loose} */ changed) => {
    if (changed.flags) keeper()?.scribe.check([document.uuid]);
    return Object.keys(changed).some((key) => !BOOKKEEPING.includes(key));
  };
  Hooks.on("createItem", reviewItem);
  Hooks.on("deleteItem", (item) => void (item.actor && reviewItem(item)));
  Hooks.on("updateItem", (item, changed) => void (matters(item, changed) && reviewItem(item)));
  Hooks.on("createActor", review);
  Hooks.on("updateActor", (actor, changed) => {
    if (!matters(actor, changed)) return;
    const isOnlySystem = Object.keys(changed).every((key) => key === "system" || BOOKKEEPING.includes(key));
    if (!isOnlySystem || system.concernsGear(actor, /** @type {Loose} */ (changed).system)) review(actor);
  });
}
