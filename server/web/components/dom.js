/** Builds elements. Strings always become text nodes, so nobody's text can become markup. */

/**
 * An HTML element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [properties] A name with a hyphen is an attribute.
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  fill(element, ...children);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name.includes("-")) element.setAttribute(name, String(value));
    else Object.assign(element, { [name]: value });
  }
  return element;
}

/**
 * A `div` of a class.
 * @param {string} className
 * @param {...Child} children
 */
export function div(className, ...children) {
  return h("div", { className }, children);
}

/**
 * A `span` of a class.
 * @param {string} className
 * @param {...Child} children
 */
export function span(className, ...children) {
  return h("span", { className }, children);
}

/**
 * A paragraph of small print.
 * @param {Child} text
 */
export function hint(text) {
  return h("p", { className: "gw-hint" }, text);
}

/**
 * An SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's content. The focus returns to the control with the same `data-part`.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const focused = element.ownerDocument.activeElement;
  const part = element.contains(focused) && focused?.getAttribute("data-part");
  element.replaceChildren(...flatten(children));
  if (!part) return;
  const parts = /** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll("[data-part]"));
  [...parts].find((each) => each.dataset.part === part)?.focus({ preventScroll: true });
}

/**
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
function flatten(children) {
  return children.flatMap((child) => (Array.isArray(child) ? flatten(child) : child || []));
}

/**
 * A button that never submits the form it is in.
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} [properties]
 */
export function button(label, onclick, properties = {}) {
  return h("button", { type: "button", "data-part": label, onclick, ...properties }, label);
}

/**
 * A drop-down list.
 * @template {string} Value
 * @param {[value: Value, label: string][]} choices
 * @param {string} value
 * @param {(value: Value) => unknown} choose
 * @param {Record<string, unknown>} [properties]
 */
export function select(choices, value, choose, properties = {}) {
  const options = choices.map(([each, label]) => h("option", { value: each }, label));
  const element = h("select", { value, ...properties }, options);
  element.addEventListener("change", () => choose(/** @type {Value} */ (element.value)));
  return element;
}

/**
 * A control with its label.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [title]
 */
export function labelled(label, control, title) {
  control.dataset.part ??= label;
  control.setAttribute("aria-label", label);
  return h("label", { className: "gw-field", title }, h("span", {}, label), control);
}

/**
 * Hold an element's redraws back while the user presses or types. A redraw between a press and its release
 * would lose the click, and one in mid-word the word.
 * @param {HTMLElement} element
 * @param {() => void} draw
 * @returns {() => void} Draws as soon as it is safe.
 */
export function deferredRedraw(element, draw) {
  let [isPressed, isTyping, isOwed] = [false, false, false];
  const drawIfSafe = () => {
    isOwed = isPressed || (isTyping && element.contains(element.ownerDocument.activeElement));
    if (!isOwed) draw();
  };
  const catchUp = () => setTimeout(() => isOwed && drawIfSafe());
  element.addEventListener("pointerdown", ({ target }) => {
    // A list's own menu swallows the release.
    if (!(/** @type {Element} */ (target).closest("button, summary"))) return;
    isPressed = true;
    const released = new AbortController();
    const release = () => {
      isPressed = false;
      released.abort();
      catchUp();
    };
    for (const type of ["pointerup", "pointercancel"]) {
      element.ownerDocument.addEventListener(type, release, { signal: released.signal, capture: true });
    }
  });
  for (const type of ["input", "change", "focusout"]) {
    const note = () => {
      isTyping = type === "input";
      catchUp();
    };
    element.addEventListener(type, note, { capture: true });
  }
  return drawIfSafe;
}
