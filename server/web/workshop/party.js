/** Everyone's gear, the most in need first, beside the panel of whichever is chosen. */

import { isTracked } from "../client/items.js";
import { button, deferredRedraw, div, fill, h, labelled, span } from "../components/dom.js";
import { icon, isUnusable } from "../components/glyph.js";
import { counted, dotted, t } from "../i18n/text.js";
import { Detail } from "./detail.js";
import { stockControls } from "./stock.js";
import { neediestFirst, needsAttention } from "./world-cache.js";

/** How many rows are added at a time as the list is scrolled, so that a long list costs nothing. */
const PAGE = 60;

/** The Gear tab. */
export class Party {
  element = div("gw-party");
  #context;
  #detail;
  #stock = div("gw-stock");
  #summary = div("gw-row gw-summary");
  #list = div("gw-items");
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
  #draw = deferredRedraw(this.element, () => this.#redraw());

  /** @param {Gearwear.ScreenContext} context */
  constructor(context) {
    this.#context = context;
    this.#detail = new Detail(context, () => this.#redraw());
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
    const add = context.host.isGM && button(t("Party.Add"), () => this.#detail.add());
    fill(
      this.element,
      this.#stock,
      div("gw-browse", div("gw-row gw-tools", this.#search, this.#npcsField, add), this.#summary, this.#list),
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
    const { host, cache, showTab } = this.#context;
    const words = folded(this.#search.value).split(/\s+/).filter(Boolean);
    // What is not tracked turns up in a search, so that the GM can change their mind about it.
    const all = words.length ? [...cache.items.values()] : cache.tracked;
    // With nothing but NPCs' gear, hiding it would look as if there were none.
    const isMixed = all.some(({ party }) => party) && all.some(({ party }) => !party);
    const wanted = isMixed && !this.#npcs.checked ? all.filter(({ party }) => party) : all;
    const matches = wanted.filter((item) => words.every((word) => searchText(item).includes(word)));
    const listed = [
      ...matches.filter(isTracked).sort(neediestFirst),
      ...matches.filter((item) => !isTracked(item)),
    ];
    const needy = cache.tracked.filter((item) => item.party && needsAttention(item)).length;

    this.element.classList.toggle("gw-detailed", this.#detail.isOpen);
    this.#npcsField.hidden = !isMixed;
    fill(this.#stock, stockControls(this.#context));
    fill(
      this.#summary,
      wanted.length > 0 && h("span", {}, needy ? counted("Party.Needy", needy) : t("Party.AllWell")),
      needy > 0 &&
        host.isGM &&
        button(t("Party.Plan"), () => showTab("downtime"), { className: "gw-primary" }),
    );
    this.#more.textContent = t("Party.More", { count: listed.length - this.#length });
    let empty = host.isGM ? "Empty" : "EmptyPlayer";
    if (words.length) empty = "NoMatch";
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
      rowFor(item, this.#context.cache.faulty.has(item.item), () => this.#detail.open(item.item));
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
    event.stopPropagation(); // Or a tabletop would move the selected token.
    /** @type {HTMLElement} */ (next).focus();
  }
}

/**
 * One item's row in the list.
 * @param {Gearwear.Item} item
 * @param {boolean} isFaulty
 * @param {() => unknown} onclick
 */
function rowFor(item, isFaulty, onclick) {
  const { name, owner, quantity } = item;
  const row = h("button", {
    type: "button",
    className: "gw-item",
    "data-part": item.item,
    onclick,
  });
  const who = dotted(owner !== name && owner, quantity > 1 && `× ${quantity}`);
  const title = span("gw-cell", h("strong", {}, name), h("small", {}, who));
  if (!isTracked(item)) {
    fill(row, h("span"), title, span("gw-cell gw-hint", t("Correct.Untracked")));
    return row;
  }
  const { status, label, notes, meter } = item;
  row.dataset.status = status;
  const unusable = isUnusable(item) && span("gw-tag gw-bad", t(`Status.${status}`));
  const fault = isFaulty && span("gw-tag gw-fault", t("Party.Fault"));
  const level = h("span");
  level.style.width = `${Math.min(1, meter.fraction ?? 0) * 100}%`;
  fill(
    row,
    icon(item),
    title,
    span("gw-cell", h("span", {}, label, unusable, fault), h("small", {}, dotted(...notes))),
    span(
      meter.due ? "gw-cell gw-service gw-due" : "gw-cell gw-service",
      h("small", {}, meter.text),
      meter.fraction !== null && span("gw-gauge", level),
    ),
  );
  return row;
}

/** @type {WeakMap<Gearwear.Item, string>} */
const searchTexts = new WeakMap();

/**
 * The text that a search looks through for an item.
 * @param {Gearwear.Item} item
 */
function searchText(item) {
  const condition = isTracked(item)
    ? [t(`Kind.${item.kind}`), t(`Status.${item.status}`), item.label, item.meter.due && t("Party.Due")]
    : [t("Correct.Untracked")];
  const text =
    searchTexts.get(item) ?? folded([item.name, item.owner, ...condition].filter(Boolean).join(" "));
  searchTexts.set(item, text);
  return text;
}

/**
 * Text without case or accents.
 * @param {string} text
 */
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}
