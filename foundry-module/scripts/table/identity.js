/** A document whose flags name another is a copy that has not been reported yet. */

import { actorOf, flagsOf, rowsOn } from "./mirror.js";
import { isThePartys, isVehicle, startingGrade } from "./owners.js";
import { report } from "./post.js";
import { isSetUp } from "./settings.js";
import { system } from "./system.js";

export function watchCopies() {
  const ownDoing = (/** @type {{pack: string | null}} */ document, /** @type {string} */ userId) =>
    userId === game.user.id && !document.pack;
  const claimCopies = (/** @type {Bearer[]} */ documents, prefix = "") => {
    for (const each of documents) if (sourceOf(each)?.startsWith(prefix)) claim(each);
  };
  Hooks.on("createItem", (item, _, userId) => {
    if (ownDoing(item, userId)) claimCopies([item]);
  });
  Hooks.on("createActor", (actor, _, userId) => {
    if (ownDoing(actor, userId)) claimCopies([actor, ...actor.items]);
  });
  Hooks.on("createToken", (token, _, userId) => {
    // What comes from the base actor can wait until it is used. What was pasted from a token cannot.
    const { actor } = token;
    if (ownDoing(token, userId) && actor?.isToken) claimCopies([actor, ...actor.items], "Scene.");
  });
  for (const hook of /** @type {const} */ (["deleteItem", "deleteActor", "deleteToken", "deleteScene"])) {
    Hooks.on(
      hook,
      (/** @type {Loose} */ document, /** @type {unknown} */ _, /** @type {string} */ userId) => {
        const mayHaveRecords = hook !== "deleteItem" || flagsOf(document).key;
        if (userId === game.user.id && !document.pack && mayHaveRecords) {
          report({ type: "archive", items: [document.uuid] });
        }
      },
    );
  }
}

/**
 * See to it that the server will know a document before it hears what happened to it.
 * @param {Bearer} document
 */
export function claim(document) {
  if (flagsOf(document).key === document.uuid || !isSetUp()) return;
  for (const copy of copiesFor(document)) report(copy);
  report({ ...snapshot(document), only_new: true });
  // Without its own key, it could change hands while the server is away and leave its wear behind.
  if (document.isOwner) writeFlags(document, { key: document.uuid }).catch(console.warn);
}

/**
 * @param {Bearer} document
 * @returns {Gearwear.Request[]}
 */
export function copiesFor(document) {
  const source = sourceOf(document);
  if (!source) return [];
  const actor = actorOf(document);
  const isGear = actor !== document || flagsOf(document).view || isVehicle(actor);
  const keys = [...(isGear ? [document.uuid] : []), ...rowsOn(document).map(({ key }) => key)];
  return keys.map((item) => ({
    type: "copy",
    item,
    source: source + item.slice(document.uuid.length),
    owner: actor?.name || undefined,
    owner_key: actor?.uuid,
    scavenged: startingGrade(document),
  }));
}

/**
 * @param {Bearer} document
 * @returns {Gearwear.Request}
 */
export function snapshot(document) {
  const lean = (/** @type {Bearer} */ each) => {
    const { _id, name, type, system: data } = /** @type {Loose} */ (each)._source;
    return { _id, name, type, system: structuredClone(data) };
  };
  // A caster's spells would be most of the message.
  const items = document.documentName === "Actor" ? document.items.filter(system.isPhysical) : undefined;
  return {
    type: "sync",
    system: game.system.id,
    uuid: document.uuid,
    party: isThePartys(document),
    document: { ...lean(document), items: items?.map(lean), ...system.addToSnapshot(document) },
    scavenged: startingGrade(document),
  };
}

/**
 * @param {Bearer} document
 * @param {Loose} flags
 * @param {boolean} [render] Whether open sheets must redraw, which interrupts whoever is typing in one.
 * @returns {Promise<unknown>}
 */
export function writeFlags(document, flags, render = false) {
  return /** @type {Loose} */ (document).update({ flags: { gearwear: flags } }, { render });
}

/** @param {Bearer} document */
function sourceOf(document) {
  const { key } = flagsOf(document);
  return typeof key === "string" && key !== document.uuid ? key : null;
}
