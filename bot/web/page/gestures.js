// Handling the cards in the hand: tapping, dragging, and the same by keyboard.

import { announce } from "./alerts.js";
import { HEIGHT } from "./cards.js";
import { all, byId } from "./dom.js";
import * as hand from "./hand.js";
import { isPanelShown } from "./panels.js";
import * as turn from "./turn.js";
import { cardName, word } from "./words.js";

/** Pixels that a press must move to become a drag. */
const DRAG_AFTER = 10;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const box = byId("hand");

/** @type {{card: HTMLButtonElement, from: PointerEvent, x: number, y: number, undo: () => void} | null} */
let press = null;
let wasDragged = false;

/** @param {Event} event */
function cardAt({ target }) {
  return hand.heldCards().find((card) => card.contains(/** @type {Node} */ (target)));
}

/** @param {PointerEvent} event */
function begin(event) {
  const card = cardAt(event);
  if (!event.isPrimary || event.button) return;
  wasDragged = false;
  if (!card || card.disabled) return;
  const [at, arranged] = [hand.heldCards().indexOf(card), hand.isArranged()];
  const undo = () => {
    hand.moveCard(card, at);
    if (!arranged) hand.forgetArrangement();
  };
  press = { card, from: event, x: card.offsetLeft, y: card.offsetTop, undo };
}

/** @param {PointerEvent} event */
function drag(event) {
  if (event.pointerId !== press?.from.pointerId) return;
  const { card, from } = press;
  const [dx, dy] = [event.clientX - from.clientX, event.clientY - from.clientY];
  if (!wasDragged && Math.hypot(dx, dy) < DRAG_AFTER) return;
  wasDragged = true;
  const [x, y] = [press.x + dx, press.y + dy];
  card.classList.add("dragged");
  Object.assign(card.style, { left: `${x}px`, top: `${y}px` });
  turn.markTargets(card, placeAt(event));
  const { width, spots } = hand.layout();
  if (hand.isFree() && y > (-width * HEIGHT) / 3) {
    const distances = spots.map((spot) => Math.hypot(spot.x - x, spot.y - y));
    hand.moveCard(card, distances.indexOf(Math.min(...distances)));
  }
}

/** @param {PointerEvent} event */
function end(event) {
  if (event.pointerId !== press?.from.pointerId) return;
  const { card, undo } = press;
  press = null;
  if (!wasDragged) return;
  const place = event.type === "pointerup" && placeAt(event);
  card.classList.remove("dragged");
  if (place) {
    // It may have passed other cards on its way to the table.
    undo();
    turn.drop(card, place);
  }
  // A card that has been played waits where it was let go, and flies on from there.
  card.classList.toggle("dropped", card.matches(".sent"));
  turn.markTargets();
  hand.settle();
}

/**
 * Returns the innermost place on the table that is under the pointer.
 * @param {PointerEvent} event
 */
function placeAt({ clientX: x, clientY: y }) {
  if (isPanelShown()) return undefined;
  /** @param {HTMLElement} element */
  const isUnder = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return x >= left && x <= right && y >= top && y <= bottom;
  };
  const place = all(byId("felt"), "[data-at]").findLast(isUnder)?.dataset.at;
  return place ?? (isUnder(byId("table")) ? "felt" : undefined);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const card = cardAt(event);
  const cards = hand.heldCards().filter((each) => !each.disabled);
  if (!card) return;
  const at = cards.indexOf(card);
  const to = { Home: 0, End: cards.length - 1 }[event.key] ?? at + ARROWS[event.key];
  if (Number.isNaN(to) || event.altKey || event.metaKey) return;
  event.preventDefault();
  if (!(event.shiftKey && hand.isFree())) {
    cards.at(to % cards.length)?.focus();
  } else if (cards[to]) {
    hand.moveCard(card, to);
    hand.settle();
    const name = cardName(hand.codeOf(card));
    announce(word("moved", { card: name, place: to + 1, places: cards.length }));
  }
}

box.addEventListener("click", (event) => {
  const card = cardAt(event);
  // A click by the keyboard has no count, and follows no drag.
  if (card && !(wasDragged && event.detail)) turn.tapCard(card, event);
});
box.addEventListener("focusin", (event) => hand.setTabStop(cardAt(event)));
box.addEventListener("keydown", onKey);
box.addEventListener("pointerdown", begin);
addEventListener("pointermove", drag);
addEventListener("pointerup", end);
addEventListener("pointercancel", end);
