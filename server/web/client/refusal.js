import { t } from "../i18n/text.js";

/** The server's no, or with the code `offline`, its silence. */
export class Refusal extends Error {
  /** @param {Loose} error */
  constructor({ code, message, ...details }) {
    super(message);
    this.code = code;
    this.details = details;
  }

  static offline() {
    return new Refusal({ code: "offline", message: t("Link.Offline") });
  }

  /** The request was sent, so it may have been carried out. */
  static unanswered() {
    return new Refusal({ code: "offline", message: t("Link.Unanswered"), sent: true });
  }
}
