// The page on which the cards of a real showdown are tapped in.

import { ask } from "./api.js";
import { board, card, cardName, rankSymbol } from "./cards.js";
import { button, byId, el, fill, input, select } from "./dom.js";
import { chooseGame } from "./games.js";
import { loadSettings } from "./settings.js";
import { closeSheet, confirmFirst, openSheet } from "./sheet.js";
import { explanation } from "./showdown.js";

/** @typedef {{ text: string | null, label: string, isUsual: boolean }} Slot */
/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {Slot[]} down
 * @property {Slot[]} up
 * @property {boolean} has_folded
 * @property {string} declared
 * @property {string} setting
 */

/** @type {GameChoice} */
let choice;
/** @type {EntryForm} */
let form;
/** @type {Entry[]} */
let entries = [];
/** @type {Slot[]} */
let places = [];
/** @type {Slot | undefined} */
let current;
let wildRank = "";

/** @type {(count: number, label: string) => Slot[]} */
const slots = (count, label) =>
  Array.from({ length: count }, () => ({ text: null, label, isUsual: true }));
/** @param {Slot[]} group */
const texts = (group) => group.flatMap((slot) => slot.text ?? []);
const everySlot = () => [...entries.flatMap((it) => [...it.down, ...it.up]), ...places];

/** @param {string} name */
function newEntry(name) {
  const [down, up] = [slots(form.down, "Down"), slots(form.up, "Up")];
  return { name, down, up, has_folded: false, declared: form.declarations[0] ?? "", setting: "" };
}

/** Empties the table, but keeps the names. */
function clear() {
  const names = entries.length ? entries.map((it) => it.name) : ["", ""];
  entries = names.slice(0, form.most_players).map(newEntry);
  places = slots(form.board.length, "Board");
  wildRank = "";
  suit = "s";
  pointAt(everySlot()[0]);
}

/** @param {Slot | undefined} slot */
function pointAt(slot) {
  current = slot;
  draw();
  document.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** @param {string | null} text */
function enter(text) {
  if (!current) return;
  current.text = text;
  const all = everySlot();
  const at = all.indexOf(current);
  const empty = [...all.slice(at), ...all.slice(0, at)].find((it) => !it.text && it.isUsual);
  pointAt(text ? empty : current);
  // The key that had the focus is now disabled.
  const nearest = byId("dock").querySelector("[aria-pressed=true], .primary");
  if (document.activeElement === document.body && nearest instanceof HTMLElement) nearest.focus();
}

/** @param {Slot} slot */
function slotButton(slot) {
  const attributes = {
    onclick: () => pointAt(slot),
    "aria-current": slot === current && "true",
    "data-key": `slot ${everySlot().indexOf(slot)}`,
  };
  if (slot.text) return card({ text: slot.text }, attributes);
  const label = { type: "button", "aria-label": `${slot.label} card, empty` };
  return el("button.card.empty", { ...attributes, ...label });
}

/** @type {(group: Slot[], label: string, heading: string) => HTMLElement} */
function slotRow(group, label, heading) {
  const add = () => {
    group.push({ text: null, label, isUsual: false });
    pointAt(group[group.length - 1]);
  };
  const more = { "aria-label": `One more ${label.toLowerCase()} card`, class: "more" };
  return el(
    "div.slots",
    {},
    heading && el("small", {}, heading),
    el("div.cards", {}, ...group.map(slotButton), form.may_vary && button("+", add, more)),
  );
}

/** @type {(entry: Entry, at: number) => string} */
const nameOf = (entry, at) => entry.name.trim() || `Player ${at + 1}`;

/** @type {(entry: Entry, at: number) => HTMLElement} */
function entryPanel(entry, at) {
  const name = input({
    value: entry.name,
    maxlength: 60,
    "aria-label": `Name of player ${at + 1}`,
  });
  name.placeholder = `Player ${at + 1}`;
  name.oninput = () => Object.assign(entry, { name: name.value });
  const folded = input({ type: "checkbox", checked: entry.has_folded });
  folded.onchange = () => Object.assign(entry, { has_folded: folded.checked });
  const remove = () => {
    entries.splice(at, 1);
    pointAt(everySlot().find((it) => !it.text));
  };
  const held = texts([...entry.down, ...entry.up]);
  const pairs = held.flatMap((first, place) =>
    held.slice(place + 1).map((it) => [`${first} ${it}`, `${cardName(first)}, ${cardName(it)}`]),
  );
  if (!pairs.some(([pair]) => pair === entry.setting)) entry.setting = "";
  /** @type {(field: "declared" | "setting", label: string, values: string[][]) => HTMLElement} */
  const pick = (field, label, values) =>
    select(label, values, entry[field], (it) => Object.assign(entry, { [field]: it }), field + at);
  const [down, up] = form.has_up_cards ? ["Down", "Up, in the order dealt"] : ["", ""];
  return el(
    "section.panel",
    {},
    el(
      "div.row",
      {},
      name,
      el("label.field", {}, "Folded", folded),
      entries.length > 2 && button("✕", remove, { "aria-label": `Remove player ${at + 1}` }),
    ),
    el("div.hand", {}, slotRow(entry.down, "Down", down), up && slotRow(entry.up, "Up", up)),
    form.declarations.length > 0 &&
      pick(
        "declared",
        "Declared",
        form.declarations.map((it) => [it]),
      ),
    form.sets_hands && pick("setting", "Two-card hand", [["", "the usual one"], ...pairs]),
  );
}

function draw() {
  const add = () => {
    entries.push(newEntry(""));
    pointAt(entries[entries.length - 1].down[0]);
  };
  const ranks = [["", "work it out"], ...form.wild_ranks.map((it) => [it, rankSymbol(it)])];
  /** @param {string} rank */
  const setRank = (rank) => {
    wildRank = rank;
  };
  fill(
    byId("scroller"),
    el("p.muted", {}, "List the players from the dealer's left. Tap a place, and then its card."),
    ...entries.map(entryPanel),
    entries.length < form.most_players && button("Add a player", add),
    places.length > 0 &&
      el(
        "section.panel",
        {},
        el("h2", {}, "Board"),
        board(form.board, (_, at) => slotButton(places[at])),
      ),
    form.wild_ranks.length > 0 && select("Wild rank", ranks, wildRank, setRank, "wild rank"),
  );
  fill(
    byId("dock"),
    current && keypad(),
    el(
      "div.actions",
      {},
      button("Clear all", () => confirmFirst("Clear every card?", "Clear", clear)),
      button("Erase", () => enter(null), { disabled: !current?.text }),
      button("Who wins?", settle, { class: "primary" }),
    ),
  );
}

let suit = "s";

/** A row of suits, and the cards of the one chosen, since 52 targets would be too small. */
function keypad() {
  const left = [...form.deck];
  for (const text of texts(everySlot())) left.splice(left.indexOf(text), 1);
  /** @param {string} text */
  const suitOf = (text) => (text[0] === "X" ? "x" : text[1]);
  const suits = Object.entries({
    s: "Spades",
    h: "Hearts",
    d: "Diamonds",
    c: "Clubs",
    x: "Jokers",
  });
  const tabs = suits
    .filter(([letter]) => form.deck.some((text) => suitOf(text) === letter))
    .map(([letter, name]) => {
      const show = () => {
        suit = letter;
        draw();
      };
      return button(name, show, { "aria-pressed": String(letter === suit) });
    });
  const keys = [...new Set(form.deck)]
    .filter((text) => suitOf(text) === suit)
    .map((text) =>
      card(
        { text },
        { onclick: () => enter(text), disabled: !left.includes(text), "data-key": text },
      ),
    );
  return el("div.keypad", {}, el("div.actions", {}, ...tabs), el("div.cards", {}, ...keys));
}

async function settle() {
  const hands = entries.map((entry, at) => ({
    name: nameOf(entry, at),
    down: texts(entry.down),
    up: texts(entry.up),
    has_folded: entry.has_folded,
    declared: entry.declared || null,
    setting: entry.setting ? entry.setting.split(" ") : null,
  }));
  const deal = { hands, board: places.map((it) => it.text), wild_rank: wildRank || null };
  /** @param {string} cause */
  const refused = (cause) => openSheet("That does not fit the game", el("p", {}, cause));
  /** @type {Showdown | null} */
  const showdown = await ask("showdown", { ...choice, deal }, refused);
  if (showdown) openSheet("Who wins", el("div.result", {}, ...explanation(showdown)));
}

function choose() {
  chooseGame(2, (chosen, details) => {
    const hasSameCards = JSON.stringify(form) === JSON.stringify(details.form);
    [choice, form] = [chosen, details.form];
    fill(byId("title"), details.rules.title);
    closeSheet();
    if (!hasSameCards) clear();
  });
}

loadSettings();
byId("choose").onclick = choose;
fill(byId("scroller"), button("Choose the game that was played", choose, { class: "primary" }));
choose();
