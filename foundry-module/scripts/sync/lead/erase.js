/** Takes Gearwear's data out of a Foundry world. The server's records stay. */

import { deletionOf } from "../../documents/flags.js";
import { flaggedDocuments } from "../../documents/mirror.js";
import { ID } from "../../documents/settings.js";
import { broadcast } from "../channel.js";
import { acknowledge, queue } from "../events.js";

/** Unpair every GM's tab, and delete the world's settings, queued events and flags. */
export async function eraseEverything() {
  broadcast("unpair", {});
  await game.settings.set(ID, "checkpoint", {});
  await game.settings.set(ID, "units", {});
  await game.settings.set(ID, "formerOwners", {});
  acknowledge(queue.all.map(({ event }) => event.id));
  await eraseFlags([
    ...flaggedDocuments(),
    ...game.scenes.contents.flatMap((scene) => [scene, ...scene.regions]),
  ]);
}

/**
 * Delete the Gearwear flags of some documents.
 * @param {{uuid: string}[]} documents A base actor's come first, so that its tokens have only their own left.
 */
export async function eraseFlags(documents) {
  for (const { uuid } of documents) {
    const document = /** @type {Flagged | null} */ (fromUuidSync(uuid));
    if (document && Object.hasOwn(document.flags ?? {}, ID))
      await document.update({ flags: deletionOf([ID]) });
  }
}
