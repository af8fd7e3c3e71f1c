// Drawing cards and boards. Each card has three faces, of which its width picks one.

import { el } from "./dom.js";

const RANKS = "23456789TJQKA";
const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");
/** @type {Record<string, string>} */
const SUIT_NAMES = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
/** @type {Record<string, string>} */
const JOKER_NAMES = { x: "joker", r: "red joker", b: "black joker" };
const CARD_TEXT = /\b([2-9TJQKA][cdhs]|X[xrbcdhs])\b/;

/**
 * Outlines in a square from -10 to 10.
 * @type {Record<string, string>}
 */
const SHAPES = {
  c: "M-1 2A4.6 4.6 0 1 1-3.6-2.6A4.6 4.6 0 1 1 3.6-2.6A4.6 4.6 0 1 1 1 2Q1 8 4 10H-4Q-1 8-1 2Z",
  d: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
  h: "M0 10C-3 5-9.5 1-9.5-4.2C-9.5-10.5-1.5-11 0-5C1.5-11 9.5-10.5 9.5-4.2C9.5 1 3 5 0 10Z",
  s: "M0-10C3-5 9-2 9 2.5C9 7.5 3 8 1 4Q1 8 4 10H-4Q-1 8-1 4C-3 8-9 7.5-9 2.5C-9-2-3-5 0-10Z",
  star: "M0-10 2.9-3.6 10-2.8 4.8 2 6.2 9 0 5.5-6.2 9-4.8 2-10-2.8-2.9-3.6Z",
};

/**
 * What each figure wears on its head, and the hair below it.
 * @type {Record<string, string[]>}
 */
const FIGURES = {
  K: ["M-7-5-8-14-4-10 0-16 4-10 8-14 7-5Z", "M-7-5H7V3Q5 11 0 12Q-5 11-7 3Z"],
  Q: ["M-6-5-7-11Q-3-8 0-14Q3-8 7-11L6-5Z", "M-6-6H6Q10 2 10 10H-10Q-10 2-6-6Z"],
  J: ["M-8-4Q-9-12 0-11L9-15Q8-9 8-4Z", "M-7-5H7L8 5H-8Z"],
  X: ["M-6-4Q-8-10-13-6Q-11-15-3-10L0-18 3-10Q11-15 13-6Q8-10 6-4Z", "M-9 9-5 3H5L9 9Z"],
};

/**
 * The heights of the pips in each side column, and in the middle one.
 * @type {Record<string, number[][]>}
 */
const PIPS = {
  2: [[], [-24, 24]],
  3: [[], [-24, 0, 24]],
  4: [[-24, 24], []],
  5: [[-24, 24], [0]],
  6: [[-24, 0, 24], []],
  7: [[-24, 0, 24], [-12]],
  8: [
    [-24, 0, 24],
    [-12, 12],
  ],
  9: [[-24, -8, 8, 24], [0]],
  T: [
    [-24, -8, 8, 24],
    [-16, 16],
  ],
};

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/** @type {(suit: string, x: number, y: number, size: number, turn?: number) => Element} */
const pip = (suit, x, y, size, turn = 0) =>
  svg("path", {
    d: SHAPES[suit] ?? SHAPES.star,
    transform: `translate(${x} ${y}) scale(${size / 20}) rotate(${turn})`,
  });

/** @type {(rank: string, x: number, y: number, size: number) => Element} */
const index = (rank, x, y, size) => {
  /** @type {Record<string, string | number>} */
  const narrowed =
    rank === "T" ? { textLength: size * 0.95, lengthAdjust: "spacingAndGlyphs" } : {};
  const words = rank === "X" ? "Jk" : rankSymbol(rank);
  return svg("text", { x, y, "font-size": rank === "X" ? size * 0.8 : size, ...narrowed }, words);
};

/** @type {(rank: string, transform: string) => Element} */
const figure = (rank, transform) =>
  svg(
    "g",
    { transform },
    svg("path", { d: "M-13 18Q-13 8-4 6H4Q13 8 13 18Z" }),
    svg("path", { d: "M-5 7 0 18 5 7Z", class: "gold" }),
    svg("path", { d: FIGURES[rank][1], class: "hair" }),
    svg("ellipse", { rx: 5, ry: 6, class: "skin" }),
    svg("path", { d: FIGURES[rank][0], class: "gold" }),
    svg("path", { d: "M-2-1v.5M2-1v.5M-1.5 3q1.5 1 3 0", class: "line" }),
  );

/** @type {(rank: string, suit: string) => Element[]} */
function middle(rank, suit) {
  if (rank === "A") return [pip(suit, 0, 0, 30)];
  if (rank in FIGURES) {
    const frame = svg("rect", { x: -14, y: -35, width: 28, height: 70, rx: 2, class: "frame" });
    return [frame, ...[0, 180].map((turn) => figure(rank, `rotate(${turn}) translate(0 -18)`))];
  }
  const [sides, centre] = PIPS[rank];
  return [-8.5, 0, 8.5].flatMap((x) =>
    (x ? sides : centre).map((y) => pip(suit, x, y, 10.5, y > 0 ? 180 : 0)),
  );
}

/** @param {string} text */
function faces([rank, suit]) {
  /** @param {number} turn */
  const corner = (turn) =>
    svg("g", { transform: `rotate(${turn})` }, index(rank, -22, -27, 15), pip(suit, -22, -19, 10));
  const picture =
    rank in FIGURES ? figure(rank, "translate(9 17) scale(1.25)") : pip(suit, 9, 20, 32);
  return svg(
    "svg",
    { viewBox: "-30 -42 60 84", "aria-hidden": "true" },
    svg("g", { class: "small" }, index(rank, 0, -1, 48), pip(suit, 0, 21, 34)),
    svg("g", { class: "medium" }, index(rank, -13, -13, 30), pip(suit, -16, 0, 17), picture),
    svg("g", { class: "large" }, corner(0), corner(180), ...middle(rank, suit)),
  );
}

/** @param {string} rank */
export function rankSymbol(rank) {
  return rank === "T" ? "10" : rank;
}

/**
 * Such as "king of spades".
 * @param {string} text
 */
export function cardName([rank, suit]) {
  const name = rank === "X" ? "joker" : RANK_NAMES[RANKS.indexOf(rank)];
  return JOKER_NAMES[suit] ?? `${name} of ${SUIT_NAMES[suit]}`;
}

/**
 * A card, or the back of one. With `onclick` among its attributes, it is a button.
 * @param {Face | null} face
 * @param {Record<string, unknown>} attributes
 * @param {string} more What else a screen reader says of it.
 */
export function card(face, attributes = {}, more = "") {
  if (!face) return el("span.card.back", { role: "img", "aria-label": "face-down card" });
  const becomes = face.becomes && `plays as ${RANK_NAMES[RANKS.indexOf(face.becomes)]}`;
  const words = [cardName(face.text), face.wild && "wild", becomes, more].filter(Boolean);
  const kind = attributes.onclick ? { type: "button" } : { role: "img" };
  return el(
    `${attributes.onclick ? "button" : "span"}.card.suit-${face.text[1]}`,
    { ...kind, "aria-label": words.join(", "), "data-wild": face.wild, ...attributes },
    faces(face.text),
    face.wild && el("span.badge", {}, face.becomes ? `=${rankSymbol(face.becomes)}` : "★"),
  );
}

/** @param {(Face | null)[]} cards */
export function cardRow(cards) {
  return cards.length > 0 && el("div.cards", {}, ...cards.map((face) => card(face)));
}

/**
 * A board in its shape.
 * @param {Place[]} places
 * @param {(place: Place, number: number, isShaped: boolean) => HTMLElement} draw
 */
export function board(places, draw = turned) {
  if (!places.length) return null;
  const rows = Math.max(...places.map((place) => place.row)) + 1;
  const columns = Math.max(...places.map((place) => place.column)) + 2;
  const cells = places.map((place, number) =>
    el(
      "div.place",
      { "--row": place.row + 1, "--column": place.column + 1 },
      draw(place, number, rows > 1),
      place.name && el("small", {}, place.name),
    ),
  );
  const shape = { "--rows": rows, "--columns": columns, "data-tall": rows > 1 };
  return el("div.board", { role: "group", "aria-label": "Board", ...shape }, ...cells);
}

/**
 * The rules call the places of a shaped board by their numbers.
 * @type {(place: Place, number: number, isShaped: boolean) => HTMLElement}
 */
function turned(place, number, isShaped) {
  if (place.card) return card(place.card);
  return el(
    "span.card.empty",
    { role: "img", "aria-label": "card to come" },
    isShaped && String(number),
  );
}

/**
 * A line of text with the cards in it drawn. The players' `names` stay as they are.
 * @param {string} line
 * @param {string[]} names
 */
export function prose(line, names = []) {
  return line.split(CARD_TEXT).map((piece, at) => {
    if (at % 2 === 0 || names.some((name) => name.split(CARD_TEXT).includes(piece))) return piece;
    const [rank, suit] = piece;
    const symbol = svg("svg", { viewBox: "-10 -10 20 20" }, pip(suit, 0, 0, 20));
    const label = { role: "img", "aria-label": cardName(piece) };
    return el(`span.inline.suit-${suit}`, label, rank === "X" ? "Joker" : rankSymbol(rank), symbol);
  });
}
