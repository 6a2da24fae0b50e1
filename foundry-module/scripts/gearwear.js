/**
 * Gearwear's Foundry module. It knows no rule set.
 *
 * - `systems/` turns a game system's rolls into events, and applies a view's effects.
 * - `table/` runs in every tab: it reads mirrors and reports events.
 * - `keeper/` runs in a GM's tab: it talks to the server, and writes mirrors and chat cards.
 * - `screen/` mounts badges, panels and windows in Foundry.
 * - `ui/`, `workshop/` and `net/` know nothing of Foundry.
 */

import { api } from "./api.js";
import { bridge } from "./keeper/bridge.js";
import { installBadges } from "./screen/badges.js";
import { installCards } from "./screen/cards.js";
import { installIndicator } from "./screen/indicator.js";
import { installPlaceFields } from "./screen/place-fields.js";
import { installSetup, offerSetup } from "./screen/setup.js";
import { installSheets } from "./screen/sheets.js";
import { installWorkshop } from "./screen/workshop.js";
import { systemFor } from "./systems/index.js";
import { watchClock } from "./table/clock.js";
import { listenForConsent } from "./table/consent.js";
import { registerDeck } from "./table/deck.js";
import { watchCopies } from "./table/identity.js";
import { watchMovement } from "./table/movement.js";
import { watchRolls } from "./table/play.js";
import { openPost } from "./table/post.js";
import { openRelay } from "./table/relay.js";
import { registerSettings } from "./table/settings.js";
import { system } from "./table/system.js";
import { learnServerTime } from "./table/time.js";
import { useTranslator } from "./ui/text.js";

Hooks.once("init", () => {
  learnServerTime();
  useTranslator((key, values) => game.i18n.format(key, values));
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
  await openPost();
  if (game.user.isGM) {
    bridge.start();
    offerSetup();
  }
  Hooks.callAll("gearwear.ready", api);
});
