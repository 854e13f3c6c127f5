// The messages, and which of them is kept in view.
import { byId, make, patch } from "./dom.js";

const chat = byId("chat");
const list = byId("messages");
const END = "end";
const TIME_STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};

let following = END; // Or a message's id, or null once the reader has scrolled up.
let scrolledTo = 0;
let lastAnswer = "";

export function follow(message = END) {
  following = message;
  keepInView();
}

// Builds the changed messages, and waits for their pictures so that none is seen half loaded.
export async function prepare({ messages, language }) {
  const built = new Map();
  for (const [id, html] of messages) {
    if (html) built.set(id, make("div", { innerHTML: html }).firstChild);
  }
  const all = (selector) => [...built.values()].flatMap((each) => [...each.querySelectorAll(selector)]);
  for (const time of all("time")) {
    const style = TIME_STYLES[time.dataset.style] ?? TIME_STYLES.f;
    time.textContent = new Date(time.dataset.moment * 1000).toLocaleString(language, style);
  }
  await Promise.allSettled(all("img").map((image) => image.decode()));
  return built;
}

export function show({ messages, answer }, built) {
  noticeScrolling();
  const wanted = new Set(messages.map(([id]) => `m${id}`));
  for (const old of [...list.children]) if (!wanted.has(old.id)) old.remove();
  let previous = null;
  let added = false;
  for (const [id] of messages) {
    const old = byId(`m${id}`);
    if (!old) {
      previous ? previous.after(built.get(id)) : list.prepend(built.get(id));
      added = true;
    } else if (built.has(id)) {
      patch(old, built.get(id));
    }
    previous = byId(`m${id}`);
  }
  byId("empty").hidden = messages.length > 0;
  const answered = answer && JSON.stringify(answer) !== lastAnswer;
  if (added && (following || answered)) follow();
  if (answered) {
    lastAnswer = JSON.stringify(answer);
    following = answer.message;
  }
  keepInView();
}

function keepInView() {
  if (following) {
    const message = byId(`m${following}`);
    // Of a message that is too tall, the end matters most: its buttons are there.
    if (message?.nextSibling) {
      message.scrollIntoView({ block: message.offsetHeight > chat.clientHeight ? "end" : "nearest" });
    } else {
      chat.scrollTop = list.children.length ? chat.scrollHeight : 0;
    }
  }
  scrolledTo = chat.scrollTop;
}

function noticeScrolling() {
  if (chat.scrollTop === scrolledTo) return;
  scrolledTo = chat.scrollTop;
  following = chat.scrollHeight - chat.clientHeight - scrolledTo < 24 ? END : null;
}

chat.addEventListener("scroll", noticeScrolling);
new ResizeObserver(keepInView).observe(chat);
