// The table's socket, which comes back by itself.

// The server sends something every five seconds. A phone may drop a socket without a word.
const SILENCE_MILLISECONDS = 12000;
const RETRY_MILLISECONDS = 1000;
const REPLACED = 1013;

export const isWatching = location.pathname.endsWith("/watch");

/** @type {WebSocket | null} */
let socket = null;
let timer = 0;

/**
 * @typedef {object} Listener
 * @property {(state: State, isFirst: boolean) => void} show
 * @property {(cause: string) => void} refused
 * @property {(trouble: string) => void} trouble With no words once the socket works.
 */

/** @param {Listener} listener */
export function connect(listener) {
  /** @param {number} milliseconds */
  function reopenIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      listener.trouble("Reconnecting…");
      open();
    }, milliseconds);
  }

  function open() {
    const address = new URL(isWatching ? "socket?watch" : "socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    socket?.close();
    const opened = new WebSocket(address);
    socket = opened;
    let isFirst = true;
    reopenIn(SILENCE_MILLISECONDS);
    opened.onmessage = (event) => {
      if (socket !== opened) return;
      reopenIn(SILENCE_MILLISECONDS);
      const message = JSON.parse(event.data);
      if (message.refusal) listener.refused(message.refusal);
      if (!message.table) return;
      listener.trouble("");
      listener.show(message, isFirst);
      isFirst = false;
    };
    opened.onclose = async (event) => {
      if (socket !== opened) return;
      if (event.code === REPLACED) return stop("Too many pages are open. Reload to use this one.");
      listener.trouble("Reconnecting…");
      reopenIn(RETRY_MILLISECONDS);
      const page = await fetch("watch", { method: "HEAD" }).catch(() => null);
      if (page?.status === 404) stop("This link no longer works. Ask the host for the new one.");
    };
  }

  /** @param {string} cause */
  function stop(cause) {
    clearTimeout(timer);
    socket = null;
    listener.trouble(cause);
  }

  document.addEventListener("visibilitychange", () => document.hidden || open());
  addEventListener("pageshow", (event) => event.persisted && open());
  addEventListener("online", open);
  sendFailed = () => listener.refused("There is no connection. Try again in a moment.");
  open();
}

let sendFailed = () => {};

/**
 * Nothing is kept for later, since the table may have moved on by then.
 * @param {string} type
 * @param {object} fields
 */
export function send(type, fields = {}) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type, ...fields }));
  else sendFailed();
}
