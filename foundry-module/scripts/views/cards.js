/** Adds the status icon and the GM's Undo button to Gearwear's chat cards as they are shown. */

import { button, h } from "#web/components/dom.js";
import { icon, isStatus } from "#web/components/glyph.js";
import { undo } from "#web/components/undo.js";
import { reason, t } from "#web/i18n/text.js";
import { flagsOf } from "../documents/flags.js";
import { warn } from "../sync/dialogs.js";
import { host } from "../sync/host.js";

/** Decorate each card as it is rendered. */
export function installCards() {
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const { entry = "", undone } = flagsOf(message);
    const card = element.querySelector(".gw-card");
    // A player could post a card whose button undoes something else.
    if (!card || !message.author?.isGM) return;
    for (const line of /** @type {NodeListOf<HTMLElement>} */ (card.querySelectorAll(".gw-headline"))) {
      const { status, gauge } = line.dataset;
      if (isStatus(status))
        line.prepend(icon(/** @type {Gearwear.View} */ ({ status, gauge: Number(gauge) })));
    }
    card.classList.toggle("gw-undone", Boolean(undone));
    const reverse = () => undo(host, entry).catch((error) => warn(reason(error)));
    if (undone) card.after(h("p", { className: "gearwear gw-hint" }, t("Undo.Done")));
    else if (game.user.isGM) card.append(button(t("Undo.Button"), reverse, { className: "gw-undo" }));
  });
}
