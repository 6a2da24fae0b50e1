/** One line under the list of players. It shows only when something needs the GM. */

import { h } from "#web/components/dom.js";
import { t } from "#web/i18n/text.js";
import { isSetUp } from "../documents/settings.js";
import { bridge } from "../sync/connection.js";
import { outbox } from "../sync/events.js";
import { relay } from "../sync/relay.js";
import { openSetup } from "./setup.js";

/** Events on their way are no backlog. */
const SETTLING_MILLISECONDS = 400;

const indicator = h("button", { type: "button", className: "gw-indicator", hidden: true, onclick: attend });
let isDue = false;

export function installIndicator() {
  Hooks.on("renderPlayers", (_, element) => element.append(indicator));
  Hooks.on("gearwear.status", drawSoon);
  Hooks.on("gearwear.refresh", drawSoon);
  Hooks.once("ready", drawSoon);
}

function drawSoon() {
  if (isDue) return;
  isDue = true;
  setTimeout(() => {
    isDue = false;
    const state = trouble();
    const waiting = outbox.size ? t("Indicator.Waiting", { count: outbox.size }) : "";
    indicator.hidden = !state;
    indicator.textContent = state && [t(`Indicator.${state}`), waiting].filter(Boolean).join(" · ");
    indicator.title = bridge.trouble;
  }, SETTLING_MILLISECONDS);
}

function trouble() {
  if (!game.user.isGM) return "";
  if (bridge.link?.isStalled) return "Stalled";
  if (bridge.keeper?.hasQuestion) return "Question";
  if (!isSetUp() || bridge.records?.world.ruleset === null) return "SetUp";
  return relay.isOpen || bridge.records ? "" : "Offline";
}

function attend() {
  if (bridge.keeper?.hasQuestion) bridge.keeper.resume();
  else openSetup();
}
