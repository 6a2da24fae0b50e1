import SCHEMA from "../schema.json" with { type: "json" };

export function childOf(parent, kind, id) {
  if (!parent) return game[SCHEMA[kind]?.collection]?.get(id);
  if (parent.documentName !== "Token") return parent.getEmbeddedDocument(kind, id);
  if (parent.actorLink) throw new Error(`${parent.uuid} is linked, so it has no embedded Actor`);
  return parent.actor;
}

export function fromUuidSync(uuid) {
  const parts = uuid?.split(".") ?? [];
  let found = null;
  while (parts.length) {
    found = childOf(found, ...parts.splice(0, 2));
    if (!found) return null;
  }
  return found;
}

export async function fromUuid(uuid) {
  return fromUuidSync(uuid);
}
