// The bottom of the page, within reach of a thumb: the viewer's cards and what they can do now.

import { send } from "./connection.js";
import { DOUBLE_TAP_MILLISECONDS, Turn } from "./decision.js";
import { button, byId, chips, el, update } from "./dom.js";
import { nameplate, stake } from "./felt.js";
import { chooseGame, showRules } from "./games.js";
import { offerChips, offerClock } from "./menu.js";
import { closeSheet } from "./sheet.js";
import { madeHand } from "./showdown.js";

// A thumb may be on its way to "Next hand" when "Raise" takes that place.
const DEALING_MILLISECONDS = 700;

const prompt = el("p.prompt", { tabindex: -1 });
const status = el("div.status");
const place = el("div.stack");
const extras = el("div.row");
const fieldset = /** @type {HTMLFieldSetElement} */ (el("fieldset", {}, extras, place));
export const clock = el("b.clock", { role: "timer" });
byId("dock").append(el("div.headline", {}, prompt, clock, status), fieldset);

let lockedUntil = 0;
let awaitedAt = "";
let wasBetweenHands = false;

/** @type {(type: string, position: Position, fields?: object) => void} */
function answer(type, position, fields = {}) {
  lock(type === "Act" ? DOUBLE_TAP_MILLISECONDS : DEALING_MILLISECONDS);
  awaitedAt = type === "Act" ? position.join() : "";
  send(type, { position, ...fields });
  if (!awaitedAt) unlock();
}

/** @param {number} milliseconds */
function lock(milliseconds) {
  lockedUntil = performance.now() + milliseconds;
  fieldset.disabled = true;
}

/** Lets the viewer tap again, since the server has answered or will not. */
export function unlock() {
  awaitedAt = "";
  const wait = lockedUntil - performance.now();
  if (wait > 0) setTimeout(() => awaitedAt || unlock(), wait);
  else fieldset.disabled = false;
}

/** Starts a keyboard or a screen reader just before the buttons, unless it is in use elsewhere. */
export function focusOnDock() {
  if (!document.activeElement?.closest("dialog[open], form:not([hidden])")) prompt.focus();
}

/** @param {State} state */
export function drawDock(state) {
  const { you, table, hand } = state;
  if (wasBetweenHands && !table.next) lock(DEALING_MILLISECONDS);
  wasBetweenHands = Boolean(table.next);
  if (awaitedAt !== table.position.join()) unlock();
  const me = table.players.find((it) => it.name === you.name);
  const seat = table.next ? undefined : hand?.seats.find((it) => it.name === you.name);
  const words = headline(state);
  update(prompt, words, () => [el("strong", {}, words[0]), words[1] && ` ${words[1]}`]);
  update(status, [seat, hand?.dealer], () =>
    seat
      ? [seat.note, stake(seat), nameplate(seat.name, seat.chips, seat.name === hand?.dealer)]
      : [],
  );
  if (hand && seat) {
    const data = [seat.down, seat.up, seat.is_out, hand.best, hand.decision && table.position];
    update(place, data, () => ownHand(hand, seat, table.position));
  } else {
    const { next, position } = table;
    // Without who is awaited, since everyone taps at about the same time.
    const data = [{ ...next, awaited: null }, position, me, you];
    update(place, data, () => (next ? nextHand(state, next, me) : []));
  }
  const isAway = table.players.some((it) => it.name === hand?.to_act && it.is_away);
  const mayCallClock = you.is_host && isAway && table.seconds_left === null;
  update(extras, [me, you, mayCallClock && table.position], () => [
    mayCallClock && button("Start the clock", () => offerClock(state)),
    ...seatButtons(state, me),
  ]);
}

/** @param {State} state */
function headline({ you, table: { next }, hand }) {
  if (you.is_removed) return ["The host has removed you from the table"];
  if (hand?.decision) return ["Your turn.", `${hand.decision.prompt}.`];
  if (!next) return [`${hand?.to_act}'s turn`];
  if (next.players < 2) return ["Waiting for players.", "A hand needs two with chips."];
  if (!hand) return [you.is_host ? "Start when everyone is here" : "Waiting for the host to start"];
  const others = next.awaited.filter((name) => name !== you.name);
  if (others.length < next.awaited.length || !others.length) return ["Ready for the next hand?"];
  return [`Waiting for ${others.join(", ")}`];
}

/** @type {(hand: Hand, seat: Seat, position: Position) => HTMLElement[]} */
function ownHand(hand, seat, position) {
  const turn = new Turn(hand, seat, (action) => answer("Act", position, { action }));
  turn.cards.toggleAttribute("data-out", seat.is_out);
  const made = seat.is_out ? [] : hand.best.map((it) => madeHand(it, hand.best.length > 1));
  const best = el("div.best", { role: "group", "aria-label": "Your hand" }, ...made);
  const isFew = seat.down.length + seat.up.length <= 3;
  return [el("div.mine", { "data-few": isFew }, turn.cards, best), turn.controls];
}

/** @type {(state: State, next: NextHand, me: Player | undefined) => import("./dom.js").Child[]} */
function nextHand({ you, table: { position }, hand }, next, me) {
  const dealer = next.dealer === you.name ? "You deal" : `${next.dealer} deals`;
  const carried = next.carried > 0 && ` ${chips(next.carried)} is carried.`;
  const disabled = next.players < 2;
  const mayReady = hand && me && !me.is_ready;
  const isDealer = next.dealer !== null && next.dealer === you.name;
  /** @param {GameChoice} choice */
  const choose = (choice) => {
    closeSheet();
    send("Choose", { position, ...choice });
  };
  const ready = () => answer("Ready", position);
  const deal = () => answer("Deal", position);
  return [
    el(
      "div.next",
      {},
      el(
        "p",
        {},
        next.dealer ? `${dealer} ` : "First game: ",
        el("b", {}, next.title),
        el("small", {}, `Wild: ${next.wild_rule}.`, carried),
      ),
      hand && next.title !== hand.title && button("Its rules", () => showRules(0)),
    ),
    el(
      "div.actions",
      {},
      you.may_deal &&
        next.has_choice &&
        button("Choose game", () => chooseGame(next.players, choose)),
      you.may_deal &&
        !(mayReady && isDealer) &&
        button(hand ? "Deal now" : "Deal", deal, { disabled, class: hand && me ? "" : "primary" }),
      mayReady && button(isDealer ? "Deal" : "Next hand", ready, { disabled, class: "primary" }),
      me?.is_ready && button("Ready", ready, { disabled: true }),
    ),
  ];
}

/**
 * For a viewer who will not be dealt in, what would change that.
 * @type {(state: State, me: Player | undefined) => import("./dom.js").Child[]}
 */
function seatButtons(state, me) {
  const { name, claim } = state.you;
  if (!me || me.is_leaving) {
    return [
      name && !claim && button(me ? "Keep my seat" : "Take a seat", () => send("Join", { name })),
    ];
  }
  const isBroke = !me.chips && !me.is_joining && !me.is_buying;
  return [
    me.is_sitting_out && button("Sit in", () => send("SitOut", { is_out: false })),
    isBroke && button("Buy chips", () => offerChips(state), { class: "primary" }),
  ];
}
