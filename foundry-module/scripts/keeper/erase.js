/** Takes Gearwear's data out of a Foundry world. The server's records stay. */

import { broadcast } from "../table/channel.js";
import { deletionOf } from "../table/flags.js";
import { everyBearer } from "../table/mirror.js";
import { outbox, settle } from "../table/post.js";
import { ID } from "../table/settings.js";

export async function eraseEverything() {
  broadcast("unpair");
  await game.settings.set(ID, "checkpoint", {});
  await game.settings.set(ID, "units", {});
  await game.settings.set(ID, "formerOwners", {});
  settle(outbox.letters.map(({ event }) => event.id));
  await eraseFlags([...everyBearer(), ...game.scenes.contents.flatMap((scene) => [scene, ...scene.regions])]);
}

/** @param {Loose[]} documents A base actor's come first, so that its tokens have only their own left. */
export async function eraseFlags(documents) {
  for (const { uuid } of documents) {
    const document = /** @type {Loose | null} */ (fromUuidSync(uuid));
    if (document?.flags[ID]) await document.update({ flags: deletionOf([ID]) });
  }
}
