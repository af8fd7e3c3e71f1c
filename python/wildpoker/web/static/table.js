// The table's page. It draws whatever state the server sent last.

import { connect, isWatching, send } from "./connection.js";
import { clock, drawDock, focusOnDock, unlock } from "./dock.js";
import { button, byId, el, fill, update } from "./dom.js";
import { felt } from "./felt.js";
import { showRules } from "./games.js";
import { addBot, invitationCode, showMenu } from "./menu.js";
import { isOn, loadSettings } from "./settings.js";
import { refreshSheet, toast } from "./sheet.js";
import { log, result } from "./showdown.js";

const LINES_SPOKEN = 6;

/** @type {State | undefined} */
let state;
/** @type {number | null} */
let deadline = null;
/** @type {AudioContext | undefined} */
let audio;
const code = el("div.invitation", {}, invitationCode(), el("p", {}, "Scan to take a seat"));

/** @type {(next: State, isFirst: boolean) => void} */
function show(next, isFirst) {
  const before = state;
  state = next;
  const { you, table, hand } = next;
  if (isFirst) unlock();
  const title = hand?.title ?? table.next?.title;
  update(byId("title"), title, () => [title]);
  document.title = `${hand?.decision ? "● Your turn" : title} · wildpoker`;
  document.body.classList.toggle("your-turn", Boolean(hand?.decision));
  byId("join").hidden = isWatching || you.name !== null;
  update(byId("notices"), [table.notices, you.claim, you.claims], () => notices(next));
  const ended = hand?.is_over && hand;
  update(byId("result"), ended, () => [ended && result(ended)]);
  const sight = { hand, players: table.players, viewer: you.name, dealer: hand?.dealer ?? null };
  const showsCode = isWatching || you.is_host;
  update(byId("felt"), sight, () => [
    felt(sight, el("div.stack", {}, !hand && showsCode && code, you.is_host && addBot(table))),
  ]);
  update(byId("side"), [hand?.log, hand?.number], () => [
    hand && isWatching && code,
    hand && log(hand),
  ]);
  drawDock(next);
  refreshSheet();
  if (before && you.name !== before.you.name) focusOnDock();
  deadline = table.seconds_left === null ? null : performance.now() + 1000 * table.seconds_left;
  drawClock();
  if (
    before?.table.position.join() !== table.position.join() ||
    before.hand?.number !== hand?.number
  ) {
    tell(before?.hand ?? null, hand);
  }
}

/** @param {State} current */
function notices({ you, table }) {
  const own = you.claim && [
    `Ask the host for ${you.claim.name}'s seat, with the code ${you.claim.code}.`,
    !you.name && " If that is not you, choose another name.",
  ];
  const claims = you.claims.map(({ name, code }) =>
    el(
      "div.notice.row",
      {},
      el("p", {}, `Someone with the code ${code} asks for ${name}'s seat.`),
      button("Give it", () => send("AnswerClaim", { code, is_granted: true })),
      button("Refuse", () => send("AnswerClaim", { code, is_granted: false })),
    ),
  );
  const lines = table.notices.map((line) => el("p.notice", {}, line));
  return [...lines, own && el("p.notice", {}, ...own), ...claims.slice(0, 1)];
}

/**
 * Says what has happened since the last message, and signals the viewer's turn.
 * @type {(before: Hand | null, hand: Hand | null) => void}
 */
function tell(before, hand) {
  if (!hand) return;
  const isSame = before?.number === hand.number;
  const news = [...hand.log.slice(isSame ? before.log.length : 0), ...hand.ending];
  const lines = [...(isSame ? [] : [hand.title]), ...news.slice(-LINES_SPOKEN)];
  if (before?.wild !== hand.wild) lines.push(`Wild: ${hand.wild}`);
  fill(byId("spoken"), lines.join(". "));
  if (!isSame || hand.is_over) byId("scroller").scrollTop = 0;
  if (!hand.decision) return;
  focusOnDock();
  if (document.querySelector("dialog[open]")) toast("Your turn");
  if (audio) navigator.vibrate?.(120);
  if (audio && !isOn("quiet")) chime(audio);
}

/** @param {AudioContext} context */
function chime(context) {
  const tone = new OscillatorNode(context, { frequency: 784 });
  const volume = new GainNode(context, { gain: 0.15 });
  volume.gain.setTargetAtTime(0, context.currentTime + 0.05, 0.1);
  tone.connect(volume).connect(context.destination);
  tone.start();
  tone.stop(context.currentTime + 0.6);
}

function drawClock() {
  const seconds =
    deadline === null ? null : Math.ceil(Math.max(deadline - performance.now(), 0) / 1000);
  const words =
    seconds !== null && `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  update(clock, words, () => [words]);
}

loadSettings();
setInterval(drawClock, 250);
// A browser allows sound and vibration only after a tap.
addEventListener("click", () => {
  audio ??= new AudioContext();
  audio.resume();
});
byId("rules").onclick = () => showRules(state?.hand?.number ?? 0);
byId("menu").onclick = () => state && showMenu(() => /** @type {State} */ (state));
byId("join").onsubmit = (event) => {
  event.preventDefault();
  send("Join", { name: /** @type {HTMLInputElement} */ (byId("name")).value });
};
connect({
  show,
  refused(cause) {
    toast(cause);
    unlock();
  },
  trouble: (words) => update(byId("link"), words, () => [words && el("p.notice", {}, words)]),
});
