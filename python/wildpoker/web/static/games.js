// A game's rules, and the list from which a game and its options are chosen.

import { ask } from "./api.js";
import { board, prose } from "./cards.js";
import { button, capitalized, el, fill, input, select } from "./dom.js";
import { openSheet, toast } from "./sheet.js";

const TYPING_MILLISECONDS = 150;

/** @param {Rules} rules */
function rulesText(rules) {
  const places = board(rules.board, (_, number) => el("span.card.empty", {}, String(number)));
  const [wild, ...others] = rules.sections.map(([heading, lines]) =>
    el("section", {}, el("h3", {}, heading), ...lines.map((line) => el("p", {}, ...prose(line)))),
  );
  return [
    el("p", {}, rules.summary),
    wild,
    places && el("section", {}, el("h3", {}, "Board, in the order turned"), places),
    ...others,
    el("p.muted", {}, rules.note),
  ];
}

/** @param {number} hand The number of a hand, or 0 for the next. */
export async function showRules(hand) {
  /** @type {Rules | null} */
  const rules = await ask("rules", { hand });
  if (rules) openSheet(rules.title, ...rulesText(rules));
}

/**
 * @param {number} players
 * @param {(choice: GameChoice, details: GameDetails) => void} choose
 * @param {string} words
 */
export function chooseGame(players, choose, words = "") {
  const search = input({
    type: "search",
    "aria-label": "Search games",
    value: words,
    maxlength: 200,
  });
  search.placeholder = "Search by name or rule";
  const list = el("div.games");
  const back = () => chooseGame(players, choose, search.value);
  let timer = 0;

  async function find() {
    const typed = search.value;
    /** @type {Family[] | null} */
    const families = await ask("games", { search: typed, players });
    if (!families || typed !== search.value) return;
    const found = families.flatMap(({ family, games }) => [
      el("h3", {}, family),
      ...games.map(({ key, title, wild }) =>
        el(
          "button",
          { type: "button", onclick: () => showOptions(key, choose, back) },
          el("b", {}, title),
          el("small", {}, `Wild: ${wild}`),
        ),
      ),
    ]);
    fill(
      list,
      ...found,
      !found.length && el("p", { role: "status" }, "No game that seats you all has those words."),
    );
  }

  search.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(find, TYPING_MILLISECONDS);
  };
  openSheet("Choose a game", search, list);
  find();
}

/**
 * @param {string} game
 * @param {(choice: GameChoice, details: GameDetails) => void} choose
 * @param {() => void} back
 */
async function showOptions(game, choose, back) {
  /** @type {GameDetails} */
  let details = await ask("game", { game });
  if (!details) return;
  /** @type {Record<string, string>} */
  let options = {};
  let checking = Promise.resolve();
  /** Why a text that is still in its box was refused. */
  let fault = "";
  const fields = el("div.stack");
  const text = el("div.stack");

  /** @type {(name: string, value: string, isTyped: boolean) => Promise<void>} */
  async function change(name, value, isTyped) {
    const query = { game, options: { ...options, [name]: value }, changed: name };
    fault = "";
    const answer = await ask("game", query, (cause) => {
      toast(cause);
      fault = isTyped ? cause : "";
    });
    if (answer) [details, options] = [answer, answer.chosen];
    if (!fault) draw();
  }

  /** @param {GameOption} option */
  function field({ name, label, meaning, value, values }) {
    const words = el("span", {}, label, el("small", {}, capitalized(meaning)));
    /** @param {string} wanted */
    const set = (wanted) => {
      checking = checking.then(() => change(name, wanted, !values.length));
    };
    if (values.join() === "false,true") {
      const box = input({ type: "checkbox", checked: value === "true", "data-key": name });
      box.onchange = () => set(String(box.checked));
      return el("label.field", {}, words, box);
    }
    if (values.length)
      return select(
        words,
        values.map((it) => [it]),
        value,
        set,
        name,
      );
    const box = input({ value, "data-key": name, autocapitalize: "none", maxlength: 200 });
    box.onchange = () => set(box.value);
    return el("label.field", {}, words, box);
  }

  function draw() {
    fill(fields, ...details.options.map(field));
    fill(text, ...rulesText(details.rules));
  }

  // A text that is still being typed is checked first. If it is refused, the sheet stays.
  async function play() {
    await checking;
    if (fault) toast(fault);
    else choose({ game, options }, details);
  }

  draw();
  openSheet(
    details.rules.title,
    el("details", {}, el("summary", {}, "Options"), fields),
    text,
    el(
      "div.actions.footer",
      {},
      button("All games", back),
      button("Play this", play, { class: "primary" }),
    ),
  );
}
