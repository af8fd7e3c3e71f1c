// The one dialog, which slides over a page, and the messages that come and go.

import { button, el, fill, update } from "./dom.js";

const TOAST_MILLISECONDS = 6000;

const heading = el("h2", { id: "sheet-title", tabindex: -1 });
const body = el("div.content", { tabindex: 0, role: "group", "aria-labelledby": "sheet-title" });
const message = el("div.toast", { role: "alert" });
const sheet = /** @type {HTMLDialogElement} */ (
  el(
    "dialog",
    { "aria-labelledby": "sheet-title" },
    el("div.bar", {}, heading, el("strong.turn", {}, "Your turn"), button("Close", closeSheet)),
    body,
  )
);
sheet.addEventListener("click", (event) => event.target === sheet && closeSheet());
document.body.append(sheet);
document.querySelector("main")?.append(message);

let redraw = () => {};
let toastTimer = 0;

/**
 * @param {string} title
 * @param {import("./dom.js").Child[]} children
 */
export function openSheet(title, ...children) {
  redraw = () => {};
  fill(heading, title);
  fill(body, ...children);
  if (!sheet.open) sheet.showModal();
  body.scrollTop = 0;
  heading.focus();
}

/**
 * A sheet that follows some `data`, each time that `refreshSheet` is called.
 * @param {string} title
 * @param {() => unknown} data
 * @param {() => import("./dom.js").Child[]} draw
 */
export function openLiveSheet(title, data, draw) {
  const content = el("div.stack");
  openSheet(title, content);
  redraw = () => update(content, data(), draw);
  redraw();
}

export function refreshSheet() {
  if (sheet.open) redraw();
}

export function closeSheet() {
  sheet.close();
}

/**
 * @param {string} question
 * @param {string} yes
 * @param {() => unknown} action
 */
export function confirmFirst(question, yes, action) {
  const agree = () => {
    closeSheet();
    action();
  };
  openSheet(question, button(yes, agree, { class: "primary" }), button("Go back", closeSheet));
}

/** @param {string} text */
export function toast(text) {
  // Outside an open dialog it would be neither seen nor spoken.
  (sheet.open ? sheet : document.querySelector("main"))?.append(message);
  fill(message, text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(message), TOAST_MILLISECONDS);
}
