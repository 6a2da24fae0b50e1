/**
 * The game system in play. These are the answers for one that has no file in `systems/`.
 * @type {GameSystem}
 */
export const system = {
  install() {},
  reports: [],
  isVehicle: () => false,
  isPhysical: () => true,
  originalOf: () => null,
  addToSnapshot: () => ({}),
  concernsGear: () => true,
  checkDice: null,
  skills: () => [],
  anchors: [".sheet-body"],
};
