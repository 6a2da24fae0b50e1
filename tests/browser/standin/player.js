/** What a person does with mouse and keyboard in any game system. */

import { queuedFaces } from "./core/roll.js";
import { SettingsConfig } from "./ui/settings-config.js";
import { DocumentOwnershipConfig } from "./ui/sheets.js";

const originsOfMoves = new Map();

function documentAt(uuid) {
  const found = fromUuidSync(uuid);
  if (!found) throw new Error(`There is no document ${uuid}`);
  return found;
}

function placeableAt(uuid) {
  const token = documentAt(uuid).object;
  if (!token) throw new Error(`${uuid} is not on this tab's canvas`);
  return token;
}

/** The actor with this UUID, or that of the token with it. */
export function actorAt(uuid) {
  const found = documentAt(uuid);
  return found.documentName === "Token" ? found.actor : found;
}

export function item(owner, name) {
  return actorAt(owner).items.getName(name, { strict: true }).uuid;
}

export function queueDice(faces) {
  queuedFaces.push(...faces);
}

/** Faces that a vetoed or cancelled roll leaves unused must not reach the next one. */
export async function withDice(faces, roll) {
  queueDice(faces);
  try {
    return await roll();
  } finally {
    if (faces.length) queuedFaces.length = 0;
  }
}

export async function move(uuid, waypoints, method) {
  const token = documentAt(uuid);
  const { x, y } = token._source;
  originsOfMoves.set(uuid, [...(originsOfMoves.get(uuid) ?? []), { x, y }]);
  await token.move(
    waypoints.map((waypoint) => ({ explicit: true, checkpoint: true, ...waypoint })),
    { method },
  );
}

export async function undoMove(uuid, action) {
  const origin = originsOfMoves.get(uuid)?.pop();
  if (!origin) throw new Error(`This tab has no move of ${uuid} to undo`);
  await documentAt(uuid).move({ ...origin, action }, { method: "undo", isUndo: true });
}

export async function give(uuid, recipient, { keepOriginal, keepId }) {
  const original = documentAt(uuid);
  const [copy] = await actorAt(recipient).createEmbeddedDocuments("Item", [original.toObject()], { keepId });
  if (!keepOriginal) await original.delete();
  return copy.uuid;
}

/** Duplicate an actor or a scene, or copy and paste a token. A scene's tokens keep their ids. */
export async function duplicate(uuid) {
  const original = documentAt(uuid);
  const data = { ...original.toObject(), active: false };
  return (await original.constructor.create(data, { parent: original.parent })).uuid;
}

const deleted = [];

/** Delete a token on the canvas, which keeps its data for Ctrl+Z. */
export async function cut(uuid) {
  const token = documentAt(uuid);
  deleted.push({ scene: token.parent, data: token.toObject() });
  await token.delete();
}

/** Ctrl+Z: the token that this tab deleted last comes back under its id. */
export async function undoCut() {
  const { scene, data } = deleted.pop();
  await scene.createEmbeddedDocuments("Token", [data], { keepId: true, isUndo: true });
}

export async function openSheet(uuid) {
  const found = documentAt(uuid);
  const { sheet } = found.documentName === "Token" ? found.actor : found;
  // A V1 `render` returns before it is done.
  await (sheet._render ? sheet._render(true) : sheet.render({ force: true }));
  return sheet.id;
}

export async function configureOwnership(uuid) {
  return (await new DocumentOwnershipConfig({ document: documentAt(uuid) }).render({ force: true })).id;
}

export async function openSettings() {
  return (await new SettingsConfig().render({ force: true })).id;
}

export function locate(uuid) {
  const { x, y } = canvas.stage.toGlobal(placeableAt(uuid).center);
  return [x, y];
}

export function select(uuid) {
  placeableAt(uuid).control();
}

export async function openHud(uuid) {
  await canvas.tokens.hud.bind(placeableAt(uuid));
}

export async function view(uuid) {
  await documentAt(uuid).view();
}

export async function startCombat(uuids) {
  const tokens = uuids.map(documentAt);
  const combat = await Combat.create({ scene: tokens[0].parent.id });
  const combatants = tokens.map(({ id, actorId, parent }) => ({ tokenId: id, actorId, sceneId: parent.id }));
  await combat.createEmbeddedDocuments("Combatant", combatants);
  await combat.startCombat();
}

export async function nextTurn() {
  await game.combat.nextTurn();
}

export async function endCombat() {
  await game.combat.delete();
}

export async function advanceTime(seconds) {
  await game.time.advance(seconds);
}

export function paint() {
  canvas.paint();
}
