/** The server's address and token, and the script's key. `gearwear install-roll20` fills them in. */
export const PAIRING = { url: "", token: "", world: "", key: "" };
