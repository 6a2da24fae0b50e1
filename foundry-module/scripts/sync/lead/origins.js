/** The copies and merges that the world's flags hold for the server, whichever tab wrote them. */

import { deletionOf, flagsOf, writeFlags } from "../../documents/flags.js";
import { actorOf, documentAt, holderOf, uuidOf } from "../../documents/keys.js";
import { startingGrade } from "../../documents/owners.js";
import { mayLearnOf } from "../../documents/permissions.js";
import { originsOn } from "../origins.js";

/** A queue of the copies and merges found in flags, and the flags to clear once they are recorded. */
export class Origins {
  /** @type {import("../event-queue.js").QueuedEvent[]} The earliest first. */
  #waiting = [];
  /** @type {Set<string>} The ids that are waiting or recorded. */
  #known = new Set();
  /** @type {Map<string, string[]>} The ids to delete from each document's flags, once none is waiting. */
  #read = new Map();

  get first() {
    return this.#waiting.at(0);
  }

  get hasFlagsToClear() {
    return this.#read.size > 0;
  }

  /**
   * Queue the origins in a document's flags.
   * @param {GearDocument} document
   */
  collect(document) {
    const { origins } = flagsOf(document);
    if (!origins || !Object.keys(origins).length) return;
    this.#read.set(document.uuid, Object.keys(origins));
    for (const { origin, at } of originsOn(document)) {
      const isOwn = uuidOf(origin.item) === document.uuid;
      // While a document exists, only its own flags count for it. Otherwise anyone could name it in theirs.
      if (this.#known.has(origin.id) || (!isOwn && documentAt(origin.item))) continue;
      this.#known.add(origin.id);
      const event = origin.type === "copy" ? { ...origin, ...aboutCopy(origin, document, isOwn) } : origin;
      this.#waiting.push({ event, at, cold: false });
    }
    this.#waiting.sort((a, b) => a.at - b.at);
  }

  /**
   * Drop an origin from the queue.
   * @param {string} id Of an event that the server has recorded.
   */
  acknowledge(id) {
    if (!id.startsWith("origin-")) return;
    this.#known.add(id);
    this.#waiting = this.#waiting.filter(({ event }) => event.id !== id);
  }

  /** Delete what has been recorded from the flags. One at a time, since tokens may only inherit theirs. */
  async clearFlags() {
    const [[uuid, ids]] = this.#read;
    this.#read.delete(uuid);
    const document = documentAt(uuid);
    const present = ids.filter((id) => document && id in Object(flagsOf(document).origins));
    if (document && present.length)
      await writeFlags(document, { origins: deletionOf(present) }).catch(console.warn);
  }
}

/**
 * The fields of a copy that flags are not trusted with.
 * @param {import("../origins.js").Origin} origin
 * @param {GearDocument} document
 * @param {boolean} isOwn
 */
function aboutCopy({ item, source }, document, isOwn) {
  const holder = holderOf(item);
  return {
    name: item === uuidOf(item) ? document.name : undefined,
    owner_key: holder.includes("Actor.") ? holder : undefined,
    ...(isOwn && { owner: actorOf(document)?.name || undefined, scavenged: startingGrade(document) }),
    hide_history: !mayLearnOf(source, document),
  };
}
