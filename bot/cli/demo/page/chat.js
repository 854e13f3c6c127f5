// The messages, and which of them is kept in view.

/** @import { View } from "./socket.js" */
import { byId, make, patch } from "./dom.js";

const chat = byId("chat");
const list = byId("messages");
const END = "end";
/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const TIME_STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};

/** @type {string | null} The end, a message's id, or null once the reader has scrolled up. */
let following = END;
let scrolledTo = 0;
let lastAnswer = "";

export function follow(message = END) {
  following = message;
  keepInView();
}

/**
 * Builds the changed messages, and waits for their pictures so that none is seen half loaded.
 * @param {View} view
 */
export async function prepare({ messages, language }) {
  /** @type {Map<string, Element>} */
  const built = new Map();
  for (const [id, html] of messages) {
    if (html) built.set(id, make("div", { innerHTML: html }).children[0]);
  }
  const changed = [...built.values()];
  for (const time of changed.flatMap((each) => [...each.querySelectorAll("time")])) {
    const { moment, style = "f" } = time.dataset;
    const date = new Date(Number(moment) * 1000);
    time.textContent = date.toLocaleString(language, TIME_STYLES[style] ?? TIME_STYLES.f);
  }
  const images = changed.flatMap((each) => [...each.querySelectorAll("img")]);
  await Promise.allSettled(images.map((image) => image.decode()));
  return built;
}

/**
 * @param {View} view
 * @param {Map<string, Element>} built
 */
export function show({ messages, answer }, built) {
  noticeScrolling();
  const wanted = new Set(messages.map(([id]) => `m${id}`));
  for (const old of [...list.children]) if (!wanted.has(old.id)) old.remove();
  let previous = null;
  let added = false;
  for (const [id] of messages) {
    const [old, fresh] = [document.getElementById(`m${id}`), built.get(id)];
    if (old && fresh) {
      patch(old, fresh);
    } else if (fresh) {
      if (previous) previous.after(fresh);
      else list.prepend(fresh);
      added = true;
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
    const message = document.getElementById(`m${following}`);
    // Of a message that is too tall, the end matters most: its buttons are there.
    if (message?.nextSibling) {
      message.scrollIntoView({
        block: message.offsetHeight > chat.clientHeight ? "end" : "nearest",
      });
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
