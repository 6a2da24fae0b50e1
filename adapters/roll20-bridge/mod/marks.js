/** Our status markers and our part of the tooltip. The rest of both belongs to others. */

import { memory } from "./memory.js";

const OUR_MARKERS = ["edge-crack", "spanner", "broken-shield", "interdiction"];
const SIGN = "\u2699";
const STAMP = "gearwear-";

/**
 * The id that a token's markers are stamped with.
 * @param {unknown} markers
 */
export function stampIn(markers) {
  return String(markers ?? "")
    .split(",")
    .find((each) => each.startsWith(STAMP))
    ?.slice(STAMP.length);
}

/**
 * Put a token's id among its markers. Roll20 draws nothing for a marker that it does not know, but keeps it
 * through cut, copy and paste, so a pasted token tells which it came from.
 * @param {Roll20Object} token
 */
export function stamp(token) {
  const markers = String(token.get("statusmarkers") ?? "");
  if (stampIn(markers) === token.id) return;
  const others = markers.split(",").filter((each) => each && !each.startsWith(STAMP));
  token.set({ statusmarkers: [...others, STAMP + token.id].join() });
}

/**
 * @param {Roll20Object} token
 * @param {{marker: string, tooltip: string} | null} mark
 */
export function paint(token, mark) {
  const { painted } = memory();
  const before = {
    statusmarkers: String(token.get("statusmarkers") ?? ""),
    tooltip: String(token.get("tooltip") ?? ""),
    show_tooltip: Boolean(token.get("show_tooltip")),
  };
  const markers = before.statusmarkers.split(",").filter(Boolean);
  const [theirs, ...ours] = before.tooltip.split(SIGN);
  // A pasted copy of a marked token arrives with our marker, and no record of it.
  const copied = ours.length && {
    marker: markers.find((each) => OUR_MARKERS.includes(each)),
    showedTooltip: true,
  };
  const last = painted[token.id] ?? (copied || { marker: "", showedTooltip: before.show_tooltip });
  if (!mark && !painted[token.id] && !copied) return;

  const others = markers.filter((each) => each !== last.marker);
  const marker = mark && !others.some((each) => each.split("@")[0] === mark.marker) ? mark.marker : "";
  // A tooltip that the GM wrote and turned off must stay off.
  const isPrivate = Boolean(theirs.trim()) && !last.showedTooltip;
  const line = mark && !isPrivate ? `${SIGN} ${mark.tooltip}` : "";
  const after = {
    statusmarkers: [...others, marker].filter(Boolean).join(),
    tooltip: [ours.length ? theirs.trimEnd() : theirs, line].filter(Boolean).join(" "),
    show_tooltip: Boolean(line) || last.showedTooltip,
  };
  if (JSON.stringify(after) !== JSON.stringify(before)) token.set(after);
  if (mark) painted[token.id] = { marker, showedTooltip: last.showedTooltip };
  else delete painted[token.id];
}
