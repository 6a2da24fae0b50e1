/** Fails the running test, but lets the page go on as Foundry would. */
export function problem(message) {
  console.error(new Error(message).stack);
}

export function deprecated(what, since, instead) {
  if (game.release.generation >= since) problem(`${what} is deprecated since v${since}: use ${instead}`);
}
