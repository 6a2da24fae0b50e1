/** What a GM may want to change in the pasted script. */
export const SETTINGS = {
  /** False if distances come out wrong on a page whose Cell Width is not 1. */
  scaleIsPerCell: true,
  /** How many attacks, moves and commands may wait for the server. */
  mostWaiting: 500,
};
