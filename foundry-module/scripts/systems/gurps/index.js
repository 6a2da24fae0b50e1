/** @type {Partial<GameSystem>} */
export const gurps = {};
