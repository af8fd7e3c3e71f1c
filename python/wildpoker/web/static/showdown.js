// How a hand ended, and what happened in it.

import { cardRow, prose } from "./cards.js";
import { capitalized, el } from "./dom.js";

/**
 * @param {Made} made
 * @param {boolean} isNamed Whether to say which share of the pot it is for.
 */
export function madeHand(made, isNamed) {
  const name = capitalized(made.contest);
  const isSaid = !isNamed || made.words.startsWith(name);
  const contest = (!isSaid || !made.words) && el("b", {}, `${name}: `);
  return el("div.made", {}, el("span", {}, contest, ...prose(made.words)), cardRow(made.cards));
}

/** @param {Showdown} showdown */
export function explanation(showdown) {
  const names = showdown.seats.map((seat) => seat.name);
  /** @param {string} line */
  const paragraph = (line) => el("p", {}, ...prose(line, names));
  const seats = showdown.seats.map((seat) =>
    el(
      "li",
      { "data-wins": seat.wins },
      el("strong", {}, seat.name),
      seat.declared && el("span", {}, ` ${seat.declared}`),
      ...seat.lines.map((line) =>
        typeof line === "string"
          ? paragraph(capitalized(line))
          : madeHand(line, seat.lines.length > 1),
      ),
    ),
  );
  return [
    ...showdown.outcome.map(paragraph),
    el("ul.shown", {}, ...seats),
    el("div.muted", {}, ...showdown.setting.map(paragraph)),
  ];
}

/** @param {Hand} hand */
export function result(hand) {
  const names = hand.seats.map((seat) => seat.name);
  return el(
    "section.panel.result",
    {},
    el("h2", {}, hand.showdown ? "Showdown" : "The hand is over"),
    ...hand.ending.map((line) => el("p.ending", {}, ...prose(line, names))),
    ...(hand.showdown ? explanation(hand.showdown) : []),
  );
}

/**
 * The newest line is first.
 * @param {Hand} hand
 */
export function log(hand) {
  const names = hand.seats.map((seat) => seat.name);
  const lines = [...hand.log, ...hand.ending].map((line) => el("li", {}, ...prose(line, names)));
  const list = el("ol.log", { reversed: true }, ...lines.reverse());
  return el("section.panel", {}, el("h2", {}, `Hand ${hand.number}`), list);
}
