/** What runs in one simulated tab: the stand-in and the real module, as in the browser tests. */

import { boot } from "../browser/standin/core/game.js";
import { installGlobals } from "../browser/standin/core/globals.js";
import { link } from "../browser/standin/core/link.js";
import * as player from "../browser/standin/player.js";
import * as dnd5e from "../browser/standin/systems/dnd5e/index.js";
import { notified } from "../browser/standin/ui/notifications.js";

const THINKING_MILLISECONDS = 1000;

/** The GM applies every backlog, and says that no new item is an old one. Any other question is a fault. */
async function answer({ content, buttons }) {
  await new Promise((resolve) => setTimeout(resolve, THINKING_MILLISECONDS));
  const chosen = buttons.find(({ action }) => ["apply", "new"].includes(action));
  if (!chosen) throw new Error(`An unexpected question: ${content}`);
  return { answer: chosen.action };
}

globalThis.actions = {
  ...player,
  ...dnd5e.player,

  async join(userId) {
    const world = await link.connect(userId);
    installGlobals(world.generation);
    foundry.applications.api.DialogV2.wait = answer;
    await boot(world, dnd5e, () => import("../../foundry-module/scripts/main.js"));
  },

  remove: async (uuid) => void (await fromUuidSync(uuid).delete()),

  views: (keys) => keys.map((key) => game.modules.get("gearwear").api.view(key)),

  notified: () => notified,

  async waiting() {
    const { queue } = await import("../../foundry-module/scripts/sync/events.js");
    return queue.all;
  },
};
