import { h, svg } from "./dom.js";

const [WIDTH, HEIGHT] = [1000, 100];
const STRETCHED = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" };

/**
 * A step chart of shares from 0 to 1. Its labels are HTML, so they keep their size as it stretches.
 * @param {string} title
 * @param {{points: [number, number][], faint?: boolean}[]} lines
 * @param {(x: number) => string} tick
 */
export function chart(title, lines, tick) {
  const xs = lines.flatMap(({ points }) => points.map(([x]) => x));
  const [first, last] = [Math.min(...xs), Math.max(...xs)];
  // Some room at the end, or the latest value would have no width.
  const range = (last - first || 1) * 1.03;
  const across = (/** @type {number} */ x) => (((x - first) / range) * WIDTH).toFixed(1);
  const down = (/** @type {number} */ y) => ((1 - y) * HEIGHT).toFixed(1);
  const paths = lines.flatMap(({ points, faint }) => {
    if (!points.length) return [];
    const [[startX, startY], ...rest] = points;
    const steps = rest.map(([x, y]) => `H${across(x)}V${down(y)}`);
    const d = `M${across(startX)},${down(startY)}${steps.join("")}H${WIDTH}`;
    if (faint) return svg("path", { d, class: "gw-line gw-faint" });
    return [
      svg("path", { d: `${d}V${HEIGHT}H${across(startX)}Z`, class: "gw-area" }),
      svg("path", { d, class: "gw-line" }),
    ];
  });
  const grid = svg("path", {
    d: `M0,0H${WIDTH}M0,${HEIGHT / 2}H${WIDTH}M0,${HEIGHT}H${WIDTH}`,
    class: "gw-grid",
  });
  const axis = (/** @type {string} */ className, /** @type {string[]} */ labels) =>
    h(
      "div",
      { className, "aria-hidden": "true" },
      labels.map((label) => h("span", {}, label)),
    );
  return h(
    "figure",
    { className: "gw-chart" },
    axis("gw-y", ["100%", "50%", "0%"]),
    svg("svg", { ...STRETCHED, role: "img", "aria-label": title }, grid, paths),
    axis("gw-x", [tick(first), title, tick(last)]),
  );
}
