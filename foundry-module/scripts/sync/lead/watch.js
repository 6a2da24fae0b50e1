/** Tells the keeper when a document may no longer match its record, or its mirror the server. */

import { actorOf } from "../../documents/keys.js";
import { wears } from "../../documents/owners.js";
import { system } from "../../documents/system.js";
import { claimCopies, onCreation } from "../copies.js";

const BOOKKEEPING = ["_id", "_stats", "flags", "sort", "folder"];

/** @param {() => import("./lead-tab.js").Keeper | null} keeper */
export function watchDocuments(keeper) {
  const review = (/** @type {Bearer} */ document) => keeper()?.review(actorOf(document) ?? document);
  const reviewItem = (/** @type {Item.Implementation} */ item) => {
    if (system.isPhysical(item)) review(item);
  };
  const matters = (/** @type {Bearer} */ document, /** @type {Loose} */ changed) => {
    if (changed.flags) {
      keeper()?.origins.collect(document);
      keeper()?.scribe.check([document.uuid]);
      keeper()?.wake();
    }
    return Object.keys(changed).some((key) => !BOOKKEEPING.includes(key));
  };
  onCreation((holder, documents, creator) => {
    if (!keeper()) return;
    for (const document of documents) keeper()?.origins.collect(document);
    // The creator's own report is still on its way, and a sync must not get ahead of it.
    if (!creator.isSelf) claimCopies(holder, documents, creator);
    const [first] = documents;
    if (first.documentName === "Actor" || system.isPhysical(first)) review(holder);
  });
  // An NPC's armor needs its record before the first blow.
  Hooks.on("createCombatant", ({ actor }) => void (actor && wears(actor) && keeper()?.enroll(actor.uuid)));
  Hooks.on("deleteItem", (item) => void (item.actor && reviewItem(item)));
  // A player may delete a token, but may not say so to the server.
  Hooks.on("deleteToken", ({ actor }) => void (actor?.isToken && keeper()?.enroll(actor.uuid)));
  Hooks.on("updateItem", (item, changed) => void (matters(item, changed) && reviewItem(item)));
  Hooks.on("updateActor", (actor, changed) => {
    if (!matters(actor, changed)) return;
    const isOnlySystem = Object.keys(changed).every((key) => key === "system" || BOOKKEEPING.includes(key));
    if (!isOnlySystem || system.concernsGear(actor, /** @type {Loose} */ (changed).system)) review(actor);
  });
}
