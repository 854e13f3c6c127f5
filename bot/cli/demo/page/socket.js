// Requests and replies both keep their order.

/**
 * @typedef {object} Reply
 * @property {View} view
 * @property {string} [notice]
 * @property {string} [unsent] The line that the notice refuses.
 * @property {string} [line] The line that the suggestions are for.
 * @property {Suggestion[]} [suggestions]
 *
 * @typedef {object} View What one person sees in one place.
 * @property {string} person
 * @property {string[]} people
 * @property {string} place
 * @property {Place[]} places
 * @property {string} language
 * @property {string[]} languages
 * @property {[id: string, html: string | null][]} messages Only a changed one has its HTML.
 * @property {{message: string} | null} answer The bot's, to their latest command or tap.
 *
 * @typedef {{id: string, key: string, name: string, kind: string, unread: boolean}} Place
 * @typedef {[label: string, detail: string, completed: string]} Suggestion
 */

const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
const opened = new Promise((resolve) => socket.addEventListener("open", resolve));

/** @param {object} request */
export function ask(request) {
  opened.then(() => socket.send(JSON.stringify(request)));
}

/**
 * @param {(reply: Reply) => Promise<void>} onReply
 * @param {() => void} onClose
 */
export function listen(onReply, onClose) {
  let shown = Promise.resolve();
  socket.addEventListener("message", ({ data }) => {
    shown = shown.then(() => onReply(JSON.parse(data))).catch(reportError);
  });
  socket.addEventListener("close", onClose);
}
