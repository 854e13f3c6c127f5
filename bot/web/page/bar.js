// The bar above the hand: what to do now, and the buttons that do it.

/** @import { Button, Table } from "./protocol.js" */
import { tap } from "./connection.js";
import { closeDialog, openDialog } from "./dialog.js";
import { all, button, byId, fill, make, overflows } from "./dom.js";
import { inline } from "./markup.js";
import { isRepeat } from "./repeats.js";
import { word } from "./words.js";

/** @type {HTMLElement[]} All of them, as More outlasts the offers that it first stood for. */
let offered = [];

/**
 * @param {string} prompt
 * @param {HTMLElement[]} offers Those that do not fit go behind More.
 * @param {HTMLElement[]} always
 */
export function showBar(prompt, offers, always) {
  offered = offers;
  const lines = prompt.split("\n").filter(Boolean);
  fill(byId("prompt"), make("p", {}, ...inline(lines.reduce(joinLines, ""))));
  const row = byId("offers");
  const more = button("more", "button", showMore, word("more"));
  // Measured on copies, so that the buttons that stay are not disturbed.
  const trial = make("div", { class: "trial" });
  row.after(trial);
  let shown = [...offers, ...always];
  for (let count = offers.length; count >= 1; count--) {
    shown = [...offers.slice(0, count), ...(count < offers.length ? [more] : []), ...always];
    trial.replaceChildren(...shown.map((each) => each.cloneNode(true)));
    if (!overflows(trial)) break;
  }
  trial.remove();
  fill(row, ...shown);
  if (all(byId("dialog"), ".more").length) showMore();
}

/**
 * Makes a button that does what it would do in chat.
 * @param {Button} offered
 */
export function actionButton({ label, action, main }) {
  const press = () => {
    // A hint can take seconds.
    element.ariaBusy = "true";
    tap(action);
  };
  const element = button(action, main ? "button main" : "button", press, ...inline(label));
  return element;
}

/** @param {Table} table */
export function discordLink({ chat }) {
  const link = { href: `https://discord.com/channels/${chat ?? "@me"}`, target: "_blank" };
  return make("a", { class: "button", rel: "noreferrer", ...link }, word("inDiscord"));
}

/** Shows that what was asked for by a button has been answered. */
export function endWaiting() {
  for (const each of all(document, "[aria-busy]")) each.ariaBusy = null;
}

/**
 * @param {string} text
 * @param {string} line
 */
function joinLines(text, line) {
  return text && !/[.?।]$/.test(text) ? `${text} · ${line}` : `${text} ${line}`.trim();
}

function showMore() {
  if (!offered.length) return closeDialog();
  const copies = offered.map((offer) => {
    const copy = /** @type {HTMLElement} */ (offer.cloneNode(true));
    copy.addEventListener("click", (event) => {
      if (isRepeat(event)) return;
      closeDialog();
      offer.click();
    });
    return copy;
  });
  openDialog(word("yourTurn"), make("div", { class: "more" }, ...copies));
}
