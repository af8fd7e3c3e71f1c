// The choices that one browser keeps.

import { el, input } from "./dom.js";

const LABELS = { "four-colour": "Four-colour deck", quiet: "No sound on my turn" };

/** @param {keyof typeof LABELS} name */
export function isOn(name) {
  return document.documentElement.classList.contains(name);
}

export function loadSettings() {
  // A browser that blocks cookies has no storage either.
  for (const name of navigator.cookieEnabled ? Object.keys(LABELS) : []) {
    document.documentElement.classList.toggle(name, localStorage.getItem(name) === "true");
  }
}

export function switches() {
  return Object.entries(LABELS).map(([name, label]) => {
    const checked = document.documentElement.classList.contains(name);
    const box = input({ type: "checkbox", checked, "data-key": name });
    box.onchange = () => {
      document.documentElement.classList.toggle(name, box.checked);
      localStorage.setItem(name, String(box.checked));
    };
    return el("label.field", {}, label, box);
  });
}
