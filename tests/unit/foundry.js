/** The few globals that the module's logic reads. The browser tests have a full stand-in for Foundry. */

import "./english.js";

export const [gm, ann] = [
  { id: "gm", isGM: true },
  { id: "ann", isGM: false },
];

/** The module's settings, by name. */
export const settings = { formerOwners: {}, playersType: true, units: {} };

const documents = new Map();

globalThis.game = { settings: { get: (_, name) => settings[name] }, actors: new Map() };
globalThis.fromUuidSync = (uuid) => documents.get(uuid) ?? null;

/** Put an actor or an item in the world. `access` is what players may do with it. */
export function add(uuid, { access = "NONE", flags = {} } = {}) {
  const document = {
    uuid,
    name: `Name of ${uuid}`,
    documentName: uuid.split(".").at(-2),
    flags: { gearwear: flags },
    testUserPermission: (_, level) => access === "OWNER" || access === level,
  };
  documents.set(uuid, document);
  return document;
}
