// For someone who plays by keyboard or screen reader, putting the focus on the next thing to do.

import { all, byId } from "./dom.js";

let byKeyboard = false;

/**
 * Moves the focus if what had it is gone.
 * @param {boolean} fromTheBar Whether the next thing to do is in the bar, and not in the hand.
 */
export function rescueFocus(fromTheBar) {
  const lost = document.activeElement?.matches("body, :disabled") ?? true;
  if (!(byKeyboard && lost)) return;
  const [card] = all(byId("hand"), '[tabindex="0"]');
  const [offer] = all(byId("offers"), "button");
  const [onward] = all(byId("panel"), "button");
  (onward ?? (fromTheBar ? (offer ?? card) : (card ?? offer)))?.focus();
}

addEventListener("keydown", (event) => {
  byKeyboard = true;
  // A key that is held down would go on to make whichever move took the focus next.
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
// A screen reader's click, like the keyboard's, has no count.
addEventListener("click", (event) => {
  if (event.isTrusted) byKeyboard = !event.detail;
});
