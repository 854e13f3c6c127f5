// The line that people type in. Enter sends it as typed, unless an arrow key chose a suggestion.
import { follow } from "./chat.js";
import { byId, make } from "./dom.js";
import { ask } from "./socket.js";

const line = byId("line");
const list = byId("suggestions");
let pause;

export function compose(text) {
  line.value = text;
  line.focus();
  changed();
}

export function clear() {
  line.value = "";
  changed();
}

function send(text) {
  ask({ do: "send", line: text });
  follow();
}

export function tell(notice, unsent = "") {
  byId("notice").textContent = notice;
  line.value ||= unsent;
}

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

function step(down) {
  const old = chosen();
  old?.removeAttribute("aria-selected");
  const next = down ? (old?.nextSibling ?? list.firstChild) : (old?.previousSibling ?? list.lastChild);
  next.ariaSelected = "true";
  next.scrollIntoView({ block: "nearest" });
}

line.addEventListener("input", changed);
line.addEventListener("blur", close);
line.addEventListener("keydown", (event) => {
  const { key } = event;
  if (!list.firstChild || event.isComposing) return;
  if (key === "ArrowDown" || key === "ArrowUp") step(key === "ArrowDown");
  else if (key === "Tab" || (key === "Enter" && chosen())) (chosen() ?? list.firstChild).click();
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
