/** What the panels and the Workshop need from Foundry. */

import { untilAnswered } from "#web/client/retry.js";
import { actorOf, documentAt } from "../documents/keys.js";
import { isVehicle } from "../documents/owners.js";
import { mayType } from "../documents/permissions.js";
import { recall, remember } from "../documents/settings.js";
import { system } from "../documents/system.js";
import { connection } from "./connection.js";
import { seekConsent } from "./consent.js";
import { confirm } from "./dialogs.js";
import { ask } from "./relay.js";

/** @type {Gearwear.Host} */
export const host = {
  get isGM() {
    return game.user.isGM;
  },
  get mayType() {
    return mayType(game.user);
  },
  request: (request) =>
    untilAnswered(
      (each) => (connection.client?.isOpen ? connection.client.request(each) : ask(each)),
      request,
    ),
  workers(key, view, rules) {
    const document = documentAt(key);
    const party = game.users.contents.map((user) => user.character);
    const candidates = new Set([game.user.character, document && actorOf(document), ...party]);
    const sameChecks = system.checkDice !== null && system.checkDice === rules?.check_dice;
    return [...candidates].flatMap((actor) => {
      if (!actor?.isOwner || isVehicle(actor)) return [];
      return { id: actor.uuid, name: actor.name, skills: sameChecks ? system.skills(actor, view, key) : [] };
    });
  },
  permit: seekConsent,
  confirm,
  recall,
  remember,
};
