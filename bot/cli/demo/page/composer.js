// The line that people type in. Enter sends it as typed, unless an arrow key chose a suggestion.

/** @import { Suggestion } from "./socket.js" */
import { follow } from "./chat.js";
import { byId, make } from "./dom.js";
import { ask } from "./socket.js";

const line = /** @type {HTMLInputElement} */ (byId("line"));
const list = byId("suggestions");
let pause = 0;

/** @param {string} text */
export function compose(text) {
  line.value = text;
  line.focus();
  changed();
}

export function clear() {
  line.value = "";
  changed();
}

/** @param {string} text */
function send(text) {
  ask({ do: "send", line: text });
  follow();
}

/** @param {string} notice */
export function tell(notice, unsent = "") {
  byId("notice").textContent = notice;
  line.value ||= unsent;
}

/**
 * @param {string | undefined} typed
 * @param {Suggestion[]} suggestions
 */
export function suggest(typed, suggestions) {
  if (typed !== line.value || document.activeElement !== line) return;
  list.replaceChildren(
    ...suggestions.map(([label, detail, completed]) =>
      make(
        "div",
        { role: "option", onclick: () => compose(completed) },
        make("b", {}, label),
        make("span", {}, detail),
      ),
    ),
  );
}

function changed() {
  tell("");
  clearTimeout(pause);
  chosen()?.removeAttribute("aria-selected");
  if (line.value.startsWith("/")) pause = setTimeout(ask, 60, { do: "suggest", line: line.value });
  else list.replaceChildren();
}

function close() {
  clearTimeout(pause);
  list.replaceChildren();
}

const chosen = () => list.querySelector("[aria-selected]");

function take() {
  /** @type {HTMLElement} */ (chosen() ?? list.firstChild).click();
}

/** @param {boolean} down */
function step(down) {
  const old = chosen();
  old?.removeAttribute("aria-selected");
  const next = down
    ? (old?.nextElementSibling ?? list.firstElementChild)
    : (old?.previousElementSibling ?? list.lastElementChild);
  next?.setAttribute("aria-selected", "true");
  next?.scrollIntoView({ block: "nearest" });
}

line.addEventListener("input", changed);
line.addEventListener("blur", close);
line.addEventListener("keydown", (event) => {
  const { key } = event;
  if (!list.firstChild || event.isComposing) return;
  if (key === "ArrowDown" || key === "ArrowUp") step(key === "ArrowDown");
  else if (key === "Tab" || (key === "Enter" && chosen())) take();
  else if (key === "Escape") close();
  else return;
  event.preventDefault();
});
// Otherwise the line would lose the focus, and the list close, before a tap on it landed.
list.addEventListener("mousedown", (event) => event.preventDefault());
byId("notice").addEventListener("click", () => tell(""));
byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  send(line.value);
  clear();
});
