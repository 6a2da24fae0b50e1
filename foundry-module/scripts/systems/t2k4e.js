/** @type {Partial<GameSystem>} */
export const t2k4e = {};
