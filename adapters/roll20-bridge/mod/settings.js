/** What a GM may want to change in the pasted script. */
export const SETTINGS = {
  /** How many attacks, moves and commands may wait for the server. */
  mostWaiting: 500,
};
