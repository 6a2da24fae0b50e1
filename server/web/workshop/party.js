/** Everyone's gear, the most in need first, beside the panel of whichever is chosen. */

import { button, fill, h, labelled, unobtrusively } from "../components/dom.js";
import { icon } from "../components/glyph.js";
import { counted, t } from "../i18n/text.js";
import { Detail } from "./detail.js";
import { stockControls } from "./stock.js";
import { neediestFirst, needsAttention } from "./world-cache.js";

/** Rows are added as the list is scrolled, so that its length costs nothing. */
const PAGE = 60;

export class Party {
  element = h("div", { className: "gw-party" });
  #bench;
  #detail;
  #stock = h("div", { className: "gw-stock" });
  #summary = h("div", { className: "gw-row gw-summary" });
  #list = h("div", { className: "gw-shelf" });
  #search = h("input", {
    type: "search",
    placeholder: t("Party.SearchHint"),
    "aria-label": t("Party.Search"),
  });
  #npcs = h("input", { type: "checkbox" });
  #npcsField = labelled(t("Party.NPCs"), this.#npcs);
  #more = button("", () => this.#lengthen(), { className: "gw-more" });
  #length = PAGE;
  /** @type {WeakMap<Gearwear.Item, HTMLElement>} A change brings a new item, and so a new row. */
  #rows = new WeakMap();
  #isDue = false;
  #draw = unobtrusively(this.element, () => this.#redraw());

  /** @param {import("./workshop.js").Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#detail = new Detail(bench, () => this.#redraw());
    const filter = () => {
      this.#length = PAGE;
      this.#redraw();
      this.#list.scrollTop = 0;
    };
    this.#search.addEventListener("input", (event) => {
      filter();
      event.stopPropagation();
    });
    this.#npcs.addEventListener("change", filter);
    this.#list.addEventListener("keydown", (event) => this.#step(event));
    new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && this.#lengthen()).observe(
      this.#more,
    );
    const add = bench.desk.isGM && button(t("Party.Add"), () => this.#detail.add());
    fill(
      this.element,
      this.#stock,
      h(
        "div",
        { className: "gw-browse" },
        h("div", { className: "gw-row gw-tools" }, this.#search, this.#npcsField, add),
        this.#summary,
        this.#list,
      ),
      this.#detail.element,
    );
  }

  /** @param {string[] | null} keys */
  show(keys) {
    this.#detail.update(keys);
    if (this.#isDue) return;
    // A burst of shots is drawn once.
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
    });
  }

  #redraw() {
    const { desk, shelf, go } = this.#bench;
    const words = plain(this.#search.value).split(/\s+/).filter(Boolean);
    // What is not tracked turns up in a search, so that the GM can change their mind about it.
    const all = words.length ? [...shelf.items.values()] : shelf.tracked;
    // With nothing but NPCs' gear, hiding it would look as if there were none.
    const isMixed = all.some(({ party }) => party) && all.some(({ party }) => !party);
    const wanted = isMixed && !this.#npcs.checked ? all.filter(({ party }) => party) : all;
    const matches = wanted.filter((item) => words.every((word) => haystack(item).includes(word)));
    const listed = [
      ...matches.filter((item) => item.status).sort(neediestFirst),
      ...matches.filter((item) => !item.status),
    ];
    const needy = shelf.tracked.filter((item) => item.party && needsAttention(item)).length;

    this.element.classList.toggle("gw-detailed", this.#detail.isOpen);
    this.#npcsField.hidden = !isMixed;
    fill(this.#stock, stockControls(this.#bench));
    fill(
      this.#summary,
      wanted.length > 0 && h("span", {}, needy ? counted("Party.Needy", needy) : t("Party.AllWell")),
      needy > 0 && desk.isGM && button(t("Party.Plan"), () => go("downtime"), { className: "gw-primary" }),
    );
    this.#more.textContent = t("Party.More", { count: listed.length - this.#length });
    const empty = words.length ? "NoMatch" : desk.isGM ? "Empty" : "EmptyPlayer";
    fill(
      this.#list,
      listed.slice(0, this.#length).map((item) => this.#row(item)),
      listed.length > this.#length && this.#more,
      !listed.length && h("p", { className: "gw-empty" }, t(`Party.${empty}`)),
    );
  }

  /** @param {Gearwear.Item} item */
  #row(item) {
    const row =
      this.#rows.get(item) ??
      rowFor(item, this.#bench.shelf.faulty.has(item.item), () => this.#detail.open(item.item));
    this.#rows.set(item, row);
    row.setAttribute("aria-current", String(item.item === this.#detail.key));
    return row;
  }

  #lengthen() {
    this.#length += PAGE;
    this.#redraw();
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const row = /** @type {HTMLElement} */ (event.target);
    const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling }[event.key];
    if (!next) return;
    event.preventDefault();
    event.stopPropagation(); // Or Foundry would move the selected token.
    /** @type {HTMLElement} */ (next).focus();
  }
}

/**
 * @param {Gearwear.Item} item
 * @param {boolean} isFaulty
 * @param {() => unknown} onclick
 */
function rowFor(item, isFaulty, onclick) {
  const { name, owner, quantity, status, label, notes, meter } = item;
  const row = h("button", {
    type: "button",
    className: "gw-item",
    "data-part": item.item,
    "data-status": status,
    onclick,
  });
  const who = [owner !== name && owner, quantity > 1 && `× ${quantity}`].filter(Boolean).join(" · ");
  const title = h("span", { className: "gw-cell" }, h("strong", {}, name), h("small", {}, who));
  if (!status) {
    fill(row, h("span"), title, h("span", { className: "gw-cell gw-hint" }, t("Correct.Untracked")));
    return row;
  }
  const tag = (/** @type {string} */ kind, /** @type {string} */ text) =>
    h("span", { className: `gw-tag gw-${kind}` }, text);
  const level = h("span");
  level.style.width = `${Math.min(1, meter.fraction ?? 0) * 100}%`;
  fill(
    row,
    icon(item),
    title,
    h(
      "span",
      { className: "gw-cell" },
      h(
        "span",
        {},
        label,
        !["ok", "worn"].includes(status) && tag("bad", t(`Status.${status}`)),
        isFaulty && tag("fault", t("Party.Fault")),
      ),
      h("small", {}, notes.join(" · ")),
    ),
    h(
      "span",
      { className: meter.due ? "gw-cell gw-service gw-due" : "gw-cell gw-service" },
      h("small", {}, meter.text),
      meter.fraction !== null && h("span", { className: "gw-gauge" }, level),
    ),
  );
  return row;
}

/** @type {WeakMap<Gearwear.Item, string>} */
const haystacks = new WeakMap();

/** @param {Gearwear.Item} item */
function haystack(item) {
  const { name, owner, kind, status, label, meter } = item;
  const told = status
    ? [t(`Kind.${kind}`), t(`Status.${status}`), label, meter.due && t("Party.Due")]
    : [t("Correct.Untracked")];
  const text = haystacks.get(item) ?? plain([name, owner, ...told].filter(Boolean).join(" "));
  haystacks.set(item, text);
  return text;
}

/**
 * Without case or accents.
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}
