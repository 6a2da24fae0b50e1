/** `gearwear install-roll20` writes this file anew, for one world. */
export const PAIRING = { url: "", token: "", world: "", key: "" };
