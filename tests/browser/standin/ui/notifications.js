import { escapeHTML } from "../core/utils.js";
import { fromHTML } from "./frame.js";

const LIFETIME = 5000;

/** The text of every notification so far, for tests to read. */
export const notified = [];

export const notifications = {
  /** The message is HTML. Only the values given in `format` are escaped. */
  notify(message, type = "info", { localize = false, format, permanent = false } = {}) {
    let html = localize ? game.i18n.localize(message) : String(message);
    if (format) {
      const escaped = Object.entries(format).map(([key, value]) => [key, escapeHTML(value)]);
      html = game.i18n.format(message, Object.fromEntries(escaped));
    }
    const element = fromHTML(`<li class="notification ${type}">${html}</li>`);
    const remove = () => element.remove();
    document.getElementById("notifications").append(element);
    if (!permanent) setTimeout(remove, LIFETIME);
    return { id: notified.push(element.textContent), type, message: html, element, remove };
  },
  info: (message, options) => notifications.notify(message, "info", options),
  success: (message, options) => notifications.notify(message, "success", options),
  warn: (message, options) => notifications.notify(message, "warning", options),
  error: (message, options) => notifications.notify(message, "error", options),
  remove: (notification) => notification.remove(),
};
