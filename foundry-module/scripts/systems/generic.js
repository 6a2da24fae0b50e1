/** Any other game system. It reports nothing by itself, and the GM says where its data lies. */

import { ID, listedSetting } from "../documents/settings.js";
import { connection } from "../sync/connection.js";

const PATHS = /** @type {const} */ ([
  "kind",
  "quantity",
  "equipped",
  "price",
  "weight",
  "protection",
  "speed",
]);

/** @type {Partial<GameSystem>} */
export const generic = {
  install() {
    const listed = (/** @type {string} */ name) => listedSetting(`generic.${name}`, resync);
    for (const name of PATHS) game.settings.register(ID, `${name}Path`, { ...listed(name), default: "" });
    game.settings.register(ID, "weightUnit", {
      ...listed("weightUnit"),
      default: "lb",
      choices: { lb: "GEARWEAR.generic.weightUnit.lb", kg: "GEARWEAR.generic.weightUnit.kg" },
    });
  },
  addToSnapshot: () => ({ paths: { ...paths(), weightUnit: game.settings.get(ID, "weightUnit") } }),
  concernsGear(_, changed) {
    // Otherwise every lost hit point would send the whole actor again.
    const steps = Object.values(paths()).flatMap((path) => path.split(/[.@]/));
    return Object.keys(changed ?? {}).some((key) => steps.includes(key.replace(/^[-=]=/, "")));
  },
  anchors: [".custom-system-customBody", ".sheet-body"],
};

function paths() {
  return Object.fromEntries(PATHS.map((name) => [name, game.settings.get(ID, `${name}Path`).trim()]));
}

/**
 * Sync everything after a path has changed. If there is no lead tab now, the next one does so as it starts.
 */
function resync() {
  for (const uuid of connection.records?.holders ?? []) connection.leadTab?.enroll(uuid);
}
