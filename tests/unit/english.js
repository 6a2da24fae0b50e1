/** Importing this gives `t` the English wording, as a page or Foundry would. */

import { readFileSync } from "node:fs";
import { translatorOf, useTranslator } from "#web/i18n/text.js";

/** The sections of the shared language file, and of the Foundry module's. */
export const [shared, foundryOnly] = ["server/web/i18n/en.json", "foundry-module/lang/en.json"].map(
  (file) => JSON.parse(readFileSync(new URL(`../../${file}`, import.meta.url), "utf8")).GEARWEAR,
);

useTranslator(translatorOf({ GEARWEAR: { ...shared, ...foundryOnly } }));
