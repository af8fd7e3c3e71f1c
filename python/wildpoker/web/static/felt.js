// The table itself: what is wild, the seats, the board and the pot.

import { board, card, cardRow, prose } from "./cards.js";
import { chips, el, signed } from "./dom.js";

/**
 * @typedef {object} Sight
 * @property {Hand | null} hand
 * @property {Player[]} players Those at the table now; none for a hand that is looked back on.
 * @property {string | null} viewer
 * @property {string | null} dealer
 */

/**
 * @param {Sight} sight
 * @param {import("./dom.js").Child} lobby What is in the middle before the first hand.
 */
export function felt(sight, lobby = null) {
  const { hand, players, viewer } = sight;
  const names = (players.length ? players : (hand?.seats ?? [])).map((it) => it.name);
  const first = Math.max(names.indexOf(viewer ?? ""), 0);
  const clockwise = [...names.slice(first), ...names.slice(0, first)];
  const tiles = names.length - Number(Boolean(hand && !hand.is_over && viewer));
  const widest = Math.max(
    0,
    ...(hand?.seats ?? []).filter((it) => it.name !== viewer).map(cardsWide),
  );
  const columns = tiles > 4 && widest < 3 ? 3 : 2;
  const rows = Math.ceil(tiles / columns);
  const seats = clockwise.map((name, at) => seat(name, sight, at / names.length, columns < 3));
  return el(
    "div.felt",
    {
      "--seat-columns": columns,
      "--seat-rows": rows,
      "data-crowded": rows > 2 && !!hand?.board.length,
    },
    hand && wildLine(hand),
    el(
      "div.oval",
      {},
      el("ul.seats", {}, ...seats),
      hand ? middle(hand) : el("div.middle", {}, lobby),
    ),
  );
}

/**
 * Backs overlap, and so take less room.
 * @param {Seat} dealt
 */
function cardsWide({ down, up }) {
  return up.length + (down.includes(null) ? 1 + (down.length - 1) / 4 : down.length);
}

/** @param {Hand} hand */
function wildLine(hand) {
  const isSame = hand.wild === hand.wild_rule;
  return el(
    "p.wild",
    {},
    el("b", {}, "Wild: "),
    hand.wild === "nothing" && !isSame && !hand.is_over ? "nothing yet" : hand.wild,
    !isSame && el("small", {}, hand.wild_rule),
  );
}

/** @param {Hand} hand */
function middle(hand) {
  const pots =
    hand.pots.length > 1 && el("small", {}, ` pots of ${hand.pots.map(chips).join(" + ")}`);
  const names = hand.seats.map((it) => it.name);
  return el(
    "div.middle",
    {},
    board(hand.board),
    hand.offered.length > 0 && el("div.extra", {}, "On offer", cardRow(hand.offered)),
    hand.ghost.length > 0 && el("div.extra", {}, "The ghost", cardRow(hand.ghost)),
    !hand.is_over &&
      el(
        "div.latest",
        {},
        el("p.pot", {}, `Pot ${chips(hand.pot)}`, pots),
        el("p", {}, ...prose(hand.log[hand.log.length - 1] ?? "", names)),
      ),
  );
}

/**
 * @param {string} name
 * @param {Sight} sight
 * @param {number} turn How far round the table the seat is, from 0 at the bottom to 1.
 * @param {boolean} isWide Whether there is room beside the name for what the seat has done.
 */
function seat(name, { hand, players, viewer, dealer }, turn, isWide) {
  const player = players.find((it) => it.name === name);
  const dealt = hand?.seats.find((it) => it.name === name);
  const isLive = Boolean(dealt && !hand?.is_over);
  const isInDock = isLive && name === viewer;
  const isToAct = name === hand?.to_act;
  const angle = 2 * Math.PI * turn;
  const note = dealt?.note && el("small", {}, dealt.note);
  const done = [note, dealt && stake(dealt)];
  const notes = player ? standing(player, isLive) : [];
  const stack = (isLive ? dealt : (player ?? dealt))?.chips ?? 0;
  return el(
    "li.seat",
    {
      "--x": rounded(-Math.sin(angle)),
      "--y": rounded(Math.cos(angle)),
      "data-in-dock": isInDock,
      "data-out": hand && (dealt?.is_out ?? !hand.is_over),
      "data-won": (dealt?.payoff ?? 0) > 0,
      "aria-current": isToAct && "true",
    },
    nameplate(name, stack, name === dealer, ...(isWide ? done : [])),
    isToAct && el("span.unseen", {}, "to act"),
    el(
      "div.holding",
      {},
      dealt && !isInDock && heldCards(dealt),
      ...(isWide ? [] : done),
      notes.length > 0 && el("small", {}, notes.join(", ")),
    ),
  );
}

/**
 * Pushes the seats out towards the corners, where there is more room than on an ellipse.
 * @param {number} offset
 */
function rounded(offset) {
  return (Math.sign(offset) * Math.abs(offset) ** 0.8).toFixed(3);
}

/**
 * @param {string} name
 * @param {number} stack
 * @param {boolean} isDealer
 * @param {import("./dom.js").Child[]} more
 */
export function nameplate(name, stack, isDealer, ...more) {
  return el(
    "div.nameplate",
    {},
    isDealer && el("span.dealer", { role: "img", "aria-label": "dealer" }, "D"),
    el("bdi", {}, name),
    ...more,
    el("span.chips", {}, chips(stack), el("span.unseen", {}, " chips")),
  );
}

/** @param {Seat} dealt */
export function stake(dealt) {
  if (dealt.payoff) return el("b.payoff", {}, signed(dealt.payoff));
  return dealt.bet > 0 && el("b.bet", {}, el("span.unseen", {}, "bet "), chips(dealt.bet));
}

/** @param {Seat} dealt */
function heldCards(dealt) {
  const down = dealt.is_out ? dealt.down.filter(Boolean) : dealt.down;
  const more = dealt.up.length ? "down" : "";
  const cards = [
    ...down.map((it) => card(it, { "data-down": !!more }, more)),
    ...dealt.up.map((it) => card(it)),
  ];
  return cards.length > 0 && el("div.cards", { "--count": cardsWide(dealt) }, ...cards);
}

/**
 * @param {Player} player
 * @param {boolean} isLive
 */
function standing(player, isLive) {
  const waits = isLive ? " next" : "";
  return [
    player.is_joining && "joins next hand",
    player.is_leaving && "leaving",
    player.is_sitting_out && `sits out${waits}`,
    player.is_buying && "buying chips",
    !player.chips && !player.is_joining && "no chips",
    player.is_away && "away",
    player.is_ready && "ready",
  ].filter(Boolean);
}
