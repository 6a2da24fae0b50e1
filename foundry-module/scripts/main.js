/**
 * The entry point of Gearwear's Foundry module, which knows no rule set. Each layer imports only those below it.
 *
 * - `views/` mounts badges, cards, panels and windows in Foundry.
 * - `systems/` turns a game system's rolls into events, and applies an item's penalties.
 * - `sync/` carries events and requests to the engine. Its `lead/` runs in one GM's tab, and writes the results back.
 * - `documents/` reads and writes Foundry's documents and settings.
 * - `#web/` is `server/web`: the Workshop and the components, which know nothing of Foundry.
 */

import { useTranslator } from "#web/i18n/text.js";
import { api } from "./api.js";
import { registerSettings } from "./documents/settings.js";
import { system } from "./documents/system.js";
import { watchClock } from "./sync/clock.js";
import { connection } from "./sync/connection.js";
import { listenForConsent } from "./sync/consent.js";
import { watchCopies } from "./sync/copies.js";
import { registerDeck } from "./sync/deck.js";
import { openEventQueue } from "./sync/events.js";
import { watchMovement } from "./sync/movement.js";
import { watchRolls } from "./sync/play.js";
import { openRelay } from "./sync/relay.js";
import { learnServerTime } from "./sync/time.js";
import { systemFor } from "./systems/index.js";
import { installBadges } from "./views/badges.js";
import { installCards } from "./views/cards.js";
import { installIndicator } from "./views/indicator.js";
import { installPlaceFields } from "./views/place-fields.js";
import { installSetup, offerSetup } from "./views/setup.js";
import { installSheets } from "./views/sheets.js";
import { installWorkshop } from "./views/workshop.js";

// Not part of the API. The browser tests load the built file, and read the module's state through these.
export { ALLOWED } from "./documents/permissions.js";
export { connection } from "./sync/connection.js";
export { queue } from "./sync/events.js";
export { requirements } from "./sync/health.js";

Hooks.once("init", () => {
  learnServerTime();
  useTranslator((key, values) => game.i18n.format(key, /** @type {Record<string, string>} */ (values)));
  registerSettings();
  registerDeck();
  Object.assign(system, systemFor(game.system.id));
  system.install();
  installBadges();
  installCards();
  installSheets();
  installPlaceFields();
  installIndicator();
  installSetup();
  installWorkshop();
  Object.assign(game.modules.get("gearwear") ?? {}, { api });
});

Hooks.once("ready", async () => {
  watchRolls();
  watchCopies();
  watchMovement();
  watchClock();
  listenForConsent();
  openRelay();
  await openEventQueue();
  if (game.user.isGM) {
    connection.start();
    offerSetup();
  }
  Hooks.callAll("gearwear.ready", api);
});
