/** What windows of both frameworks share. */

let topmost = 100;

export function fromHTML(html) {
  const template = document.createElement("template");
  template.innerHTML = html.trim();
  return template.content.firstElementChild;
}

/** The classes of an application, most specific first. Hooks fire once for each. */
export function lineage(app) {
  const classes = [];
  for (let each = app.constructor; each.prototype; each = Object.getPrototypeOf(each)) {
    classes.push(each);
  }
  return classes;
}

export function callForEachClass(app, hookName, ...args) {
  for (const { name } of lineage(app)) if (name) Hooks.callAll(hookName(name), app, ...args);
}

/** Centers a window over the board, unless it has a place. */
export function place(element, { width, height, left, top }) {
  const pixels = (value) => (typeof value === "number" ? `${value}px` : "");
  Object.assign(element.style, { width: pixels(width), height: pixels(height) });
  const centered = Math.max(0, (innerWidth - 300 - element.offsetWidth) / 2);
  Object.assign(element.style, { left: pixels(left ?? centered), top: pixels(top ?? 60) });
}

export function raise(element) {
  element.style.zIndex = ++topmost;
}

/** Every named control counts, whoever put it in the form. */
export function readForm(form) {
  const readControl = (control) => {
    if (control.type === "checkbox") return control.checked;
    if (control.type !== "number" && control.dataset.dtype !== "Number") return control.value;
    return control.value === "" ? null : Number(control.value);
  };
  const counts = ({ name, disabled, tagName, type, checked }) =>
    name && !disabled && tagName !== "BUTTON" && (type !== "radio" || checked);
  return Object.fromEntries([...form.elements].filter(counts).map((each) => [each.name, readControl(each)]));
}

/** A sheet that its user may not edit has every control disabled before the render hooks run. */
export function disableControls(root) {
  for (const control of root.querySelectorAll("input, select, textarea, button")) control.disabled = true;
}

export function activateTab(root, name) {
  for (const each of root.querySelectorAll('[data-group="primary"][data-tab]')) {
    each.classList.toggle("active", each.dataset.tab === name);
  }
}
