/** The settings of `table/deck.js` and `systems/generic.js`. */

interface SettingConfig {
  "gearwear.deck": string;
  "gearwear.kindPath": string;
  "gearwear.quantityPath": string;
  "gearwear.equippedPath": string;
  "gearwear.pricePath": string;
  "gearwear.weightPath": string;
  "gearwear.protectionPath": string;
  "gearwear.speedPath": string;
  "gearwear.weightUnit": string;
}
