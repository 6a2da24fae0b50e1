/** @type {Partial<GameSystem>} */
export const generic = {};
