// The viewer's cards and, on their turn, a way to tap each legal action that the server lists.

import { card } from "./cards.js";
import { button, chips, el, fill, input, update } from "./dom.js";

// The second tap of a double tap must not land on a button that has just appeared.
export const DOUBLE_TAP_MILLISECONDS = 350;

export class Turn {
  /**
   * @param {Hand} hand
   * @param {Seat} seat
   * @param {(action: string) => void} act
   */
  constructor(hand, seat, act) {
    this.hand = hand;
    this.seat = seat;
    this.act = act;
    this.selection = hand.decision?.selection;
    this.amount = hand.decision?.wager?.least ?? 0;
    /**
     * The cards tapped so far, in that order.
     * @type {Face[]}
     */
    this.picked = [];
    this.cards = el("div.own");
    this.controls = el("div.controls");
    this.draw();
  }

  draw() {
    const { down, up } = this.seat;
    const isFromHand = !this.selection?.is_from_table;
    const more = up.length ? "down" : "";
    fill(
      this.cards,
      el(
        "div.cards",
        { "--count": down.length + up.length, role: "group", "aria-label": "Your cards" },
        ...down.map((face, at) => this.card(face, `down ${at}`, isFromHand, more)),
        ...up.map((face, at) => this.card(face, `up ${at}`, isFromHand)),
      ),
    );
    if (this.hand.decision) this.drawControls(this.hand.decision);
  }

  /** @type {(face: Face | null, key: string, isInReach: boolean, more?: string) => HTMLElement} */
  card(face, key, isInReach, more = "") {
    const selection = this.selection;
    const shade = { "data-down": !!more };
    if (!face || !isInReach || !selection?.choices.some((it) => it.cards.includes(face.text))) {
      return card(face, shade, more);
    }
    const place = this.picked.indexOf(face) + 1;
    const order = selection.is_ordered && place > 0 && place;
    const onclick = () => this.toggle(face, selection);
    const state = { "aria-pressed": String(place > 0), "data-order": order, "data-key": key };
    return card(face, { ...shade, ...state, onclick }, order ? `number ${order}` : more);
  }

  /** @type {(face: Face, selection: CardSelection) => void} */
  toggle(face, selection) {
    const others = this.picked.filter((it) => it !== face);
    const takesOne = selection.choices.every((it) => it.cards.length <= 1);
    if (others.length < this.picked.length) this.picked = others;
    else this.picked = takesOne ? [face] : [...others, face];
    this.draw();
  }

  /** @param {Decision} decision */
  drawControls({ buttons, wager, selection }) {
    const offered = this.hand.offered.map((face, at) => this.card(face, `offer ${at}`, true));
    const actions = [...buttons.map((it) => this.button(it))];
    if (selection) actions.push(this.selectionButton(selection));
    const bet = wager && this.wagerButton(wager);
    const hasPlaces = Boolean(wager) || buttons.some((it) => it.place !== null);
    fill(
      this.controls,
      selection?.is_from_table && el("div.cards", {}, ...offered),
      selection?.is_ordered &&
        el("small", {}, "Tap cards in order. The rest follow from the left."),
      wager && bet && wager.least < wager.most && this.sizes(wager, bet),
      el("div.actions", { "data-places": hasPlaces }, ...actions, bet),
    );
  }

  /** @param {Choice} choice */
  button({ verb, amount, action, place, is_all_in }) {
    const label = amount ? `${verb} ${chips(amount)}` : verb;
    const tap = () => (is_all_in ? this.confirmAllIn(verb, amount, action) : this.act(action));
    return button(label, tap, { "data-place": place, class: place === 0 ? "" : "primary" });
  }

  /** @param {Wager} wager */
  wagerButton(wager) {
    const tap = () => {
      const action = `${wager.kind} ${this.amount}`;
      if (this.amount === wager.all_in) this.confirmAllIn(wager.verb, this.amount, action);
      else this.act(action);
    };
    return button(`${wager.verb} ${chips(this.amount)}`, tap, { "data-place": 2, class: "strong" });
  }

  /** @type {(wager: Wager, bet: HTMLElement) => HTMLElement} */
  sizes(wager, bet) {
    const range = { min: wager.least, max: wager.most, value: this.amount };
    const box = input({ type: "number", inputmode: "numeric", "aria-label": "Amount", ...range });
    const slider = input({ type: "range", "aria-label": "Size", ...range });
    /** @type {(amount: number, isTyping?: boolean) => void} */
    const resize = (amount, isTyping = false) => {
      this.amount = Math.min(Math.max(Math.round(amount) || 0, wager.least), wager.most);
      slider.value = String(this.amount);
      if (!isTyping) box.value = slider.value;
      update(bet, this.amount, () => [`${wager.verb} ${chips(this.amount)}`]);
    };
    box.oninput = () => resize(box.valueAsNumber, true);
    box.onchange = () => resize(box.valueAsNumber);
    slider.oninput = () => resize(slider.valueAsNumber);
    return el(
      "div.sizes",
      {},
      ...wager.sizes.map((size) => button(size.label, () => resize(size.amount))),
      slider,
      button("−", () => resize(this.amount - wager.step), { "aria-label": "Less" }),
      box,
      button("+", () => resize(this.amount + wager.step), { "aria-label": "More" }),
    );
  }

  /** @param {CardSelection} selection */
  selectionButton({ kind, verb, is_ordered, choices }) {
    const rest = is_ordered ? this.seat.down.filter((it) => it && !this.picked.includes(it)) : [];
    const texts = [...this.picked, ...rest].map((face) => face?.text);
    const choice = choices.find((it) => it.cards.join() === [...texts].sort().join());
    const action = [kind, ...texts].join(" ");
    const count = `${texts.length} card${texts.length === 1 ? "" : "s"}`;
    let label = texts.length && !is_ordered ? `${verb} ${count}` : verb;
    if (choice && !texts.length) label = "Stand pat";
    const tap = () =>
      choice?.warning ? this.confirm(choice.warning, `${verb} anyway`, action) : this.act(action);
    return button(label, tap, { class: "primary", disabled: !choice, "data-key": "selection" });
  }

  /** @type {(verb: string, amount: number, action: string) => void} */
  confirmAllIn(verb, amount, action) {
    this.confirm("That is all your chips.", `${verb} ${chips(amount)}, all in`, action);
  }

  /**
   * The way back is where the first tap was.
   * @type {(warning: string, yes: string, action: string) => void}
   */
  confirm(warning, yes, action) {
    const back = button("Go back", () => {
      this.draw();
      this.controls.querySelector("button")?.focus();
    });
    const agree = button(yes, () => this.act(action), { class: "strong", disabled: true });
    setTimeout(() => agree.removeAttribute("disabled"), DOUBLE_TAP_MILLISECONDS);
    fill(this.controls, el("p", { role: "alert" }, warning), agree, back);
    back.focus();
  }
}
