// Building the page. Text only ever becomes text nodes, so no name can be markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An element. `tag` may have classes, as in "p.note". An attribute that is false is left out.
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(key.slice("on".length), (event) => value(event));
    } else if (key.startsWith("--")) {
      element.style.setProperty(key, String(value));
    } else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(key, value === true ? "" : String(value));
    }
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} attributes
 */
export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", "data-key": label, onclick, ...attributes }, label);
}

/**
 * A labelled list to pick from. Each of the `values` is a value and its words.
 * @param {Child} label
 * @param {string[][]} values
 * @param {string} chosen
 * @param {(value: string) => unknown} change
 * @param {string} key
 */
export function select(label, values, chosen, change, key) {
  const options = values.map(([value, words = value]) =>
    el("option", { value, selected: value === chosen }, words),
  );
  const list = /** @type {HTMLSelectElement} */ (el("select", { "data-key": key }, ...options));
  list.onchange = () => change(list.value);
  return el("label.field", {}, label, list);
}

/** @param {Record<string, unknown>} attributes */
export function input(attributes) {
  return /** @type {HTMLInputElement} */ (el("input", attributes));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Replaces what is in `parent`. The focus goes to the new element with the same `data-key`.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  parent.replaceChildren(...present(children));
  const twin = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/** @type {WeakMap<HTMLElement, string>} */
const drawnFrom = new WeakMap();

/**
 * Redraws `parent` only if its `data` has changed, so that a tap in progress is not lost.
 * @param {HTMLElement} parent
 * @param {unknown} data
 * @param {() => Child[]} draw
 */
export function update(parent, data, draw) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(parent) === text) return;
  drawnFrom.set(parent, text);
  fill(parent, ...draw());
}

/** @param {number} amount */
export function chips(amount) {
  return amount.toLocaleString("en");
}

/** @param {number} amount */
export function signed(amount) {
  return `${amount > 0 ? "+" : amount < 0 ? "−" : ""}${chips(Math.abs(amount))}`;
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
