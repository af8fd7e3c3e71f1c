// What is not needed at every turn: the seat, the ledger, earlier hands and the host's tools.

import { ask } from "./api.js";
import { isWatching, send } from "./connection.js";
import { button, chips, el, signed } from "./dom.js";
import { felt } from "./felt.js";
import { showRules } from "./games.js";
import { switches } from "./settings.js";
import { closeSheet, confirmFirst, openLiveSheet, openSheet } from "./sheet.js";
import { log, result } from "./showdown.js";

const CLOCKS = { "30 seconds": 30, "1 minute": 60, "5 minutes": 300 };

/** @param {() => State} current */
export async function showMenu(current) {
  const link = await ask("invitation");
  // By the players' link, since the host's would be in the address bar for all to see.
  const screen = link && { href: `${new URL(link).pathname}watch`, target: "_blank" };
  const data = () => [current().you, current().table.players, current().hand?.number];
  openLiveSheet("Menu", data, () => {
    const { you, table } = current();
    const played = table.position[0];
    return [
      el(
        "div.tiles",
        {},
        button("Ledger", showLedger),
        button("Earlier hands", () => showHand(played, current), { disabled: !played }),
        link && button("Invite", () => showInvitation(link)),
        el("a.button", { href: "cards" }, "Real cards"),
        !isWatching && screen && el("a.button", screen, "Shared screen"),
        you.name && el("a.button", { href: "api/hands.phhs", download: true }, "Download my hands"),
      ),
      seatTools(current()),
      you.is_host && hostTools(current),
      el("section", {}, el("h3", {}, "This browser"), ...switches()),
    ];
  });
}

/** @param {State} state */
function seatTools(state) {
  const { you, table } = state;
  const me = table.players.find((it) => it.name === you.name);
  if (!me || me.is_leaving) return null;
  const leave = () => confirmFirst("Leave when this hand is over?", "Leave", () => send("Leave"));
  const tools = el(
    "div.tiles",
    {},
    button(
      me.is_sitting_out ? "Sit in" : "Sit out",
      () => send("SitOut", { is_out: !me.is_sitting_out }),
      {
        "data-key": "sit",
      },
    ),
    me.is_buying
      ? button("Cancel the rebuy", () => send("Buy", { bought: you.bought, is_wanted: false }))
      : button("Buy chips", () => offerChips(state), { disabled: me.is_joining }),
    button("Leave the table", leave),
  );
  return el("section", {}, el("h3", {}, "Your seat, from the next hand"), tools);
}

/** @param {State} state */
export function offerChips({ you, table }) {
  const buy = () => send("Buy", { bought: you.bought, is_wanted: true });
  confirmFirst(`Buy ${chips(table.buy_in)} more chips?`, `Buy ${chips(table.buy_in)}`, buy);
}

/** @param {State} state */
export function offerClock({ table: { position }, hand }) {
  const times = Object.entries(CLOCKS).map(([words, seconds]) =>
    button(words, () => {
      closeSheet();
      send("CallClock", { position, seconds });
    }),
  );
  const outcome = "If the time runs out, their hand is dead and they sit out.";
  openSheet(`How long has ${hand?.to_act}?`, el("p", {}, outcome), ...times);
}

/** @param {State["table"]} table */
export function addBot({ bots, players, most_seats }) {
  const disabled = players.filter((it) => !it.is_leaving).length >= most_seats;
  return button("Add a bot", () => send("SetBots", { count: bots + 1 }), { disabled });
}

/** @param {() => State} current */
function hostTools(current) {
  const { table } = current();
  const players = table.players.map(({ name }) => {
    const remove = () => confirmFirst(`Remove ${name}?`, "Remove", () => send("Remove", { name }));
    const label = { "aria-label": `Remove ${name}`, "data-key": `remove ${name}` };
    return el("div.field", {}, el("bdi", {}, name), button("Remove", remove, label));
  });
  const clock = button("Start the clock", () => offerClock(current()), { disabled: !!table.next });
  const advice =
    "On a new phone, a player types the same name, and you are asked to give the seat back.";
  return el(
    "section",
    {},
    el("h3", {}, "Host"),
    el("div.tiles", {}, addBot(table), clock),
    ...players,
    el("p.muted", {}, advice),
  );
}

async function showLedger() {
  /** @type {Ledger | null} */
  const ledger = await ask("ledger");
  if (!ledger) return;
  const headings = ["Player", "Bought", "Holds", "Result"].map((it) =>
    el("th", { scope: "col" }, it),
  );
  const rows = ledger.accounts.map(([name, { bought, holds, owed }]) => {
    const cells = [chips(bought), chips(holds), signed(owed)].map((it) => el("td", {}, it));
    return el("tr", {}, el("th", { scope: "row" }, el("bdi", {}, name)), ...cells);
  });
  const payments = ledger.payments.length ? ledger.payments : ["Nobody owes anything."];
  openSheet(
    "Ledger",
    el("table", {}, el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...rows)),
    el("section", {}, el("h3", {}, "Who pays whom"), ...payments.map((line) => el("p", {}, line))),
    ledger.carried > 0 &&
      el("p.muted", {}, `The kitty is the carried pot of ${chips(ledger.carried)}.`),
    el("p.muted", {}, "A hand in progress is not counted."),
  );
}

/** @type {(number: number, current: () => State) => Promise<void>} */
async function showHand(number, current) {
  const { you, table } = current();
  /** @type {Hand | null} */
  const hand = await ask("hand", { hand: number });
  if (!hand) return;
  openSheet(
    `Hand ${number}: ${hand.title}`,
    result(hand),
    felt({ hand, players: [], viewer: you.name, dealer: hand.dealer }),
    log(hand),
    el(
      "div.actions.footer",
      {},
      button("Earlier", () => showHand(number - 1, current), { disabled: number === 1 }),
      button("Its rules", () => showRules(number)),
      button("Later", () => showHand(number + 1, current), {
        disabled: number >= table.position[0],
      }),
    ),
  );
}

export function invitationCode() {
  return el("img.code", { src: "api/code.svg", alt: "QR code of the players' link" });
}

/** @param {string} link */
function showInvitation(link) {
  const advice = "Anyone with this link can watch, and can take a free seat.";
  openSheet("Invite", invitationCode(), el("p.address", {}, link), el("p.muted", {}, advice));
}
