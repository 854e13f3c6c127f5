// The player's own cards: showing them, and keeping them picked and arranged as the hand changes.

/** @import { Code, Scene } from "./protocol.js" */
import { card as drawCard, isCovered } from "./cards.js";
import { arrangement, isOn, keepArrangement } from "./device.js";
import { byId, make } from "./dom.js";
import { fan } from "./fan.js";
import { cardName, word } from "./words.js";

const USUAL_MOST = 13;

const box = byId("hand");

/** @type {HTMLButtonElement[]} In the order in which they are shown. */
let cards = [];
let seat = "";
let deal = 0;
let most = 0;
let arranged = false;
let free = false;

export function heldCards() {
  return cards;
}

/** Whether cards are picked and arranged, as in the rummy, rather than played by a tap. */
export function isFree() {
  return free;
}

export function isArranged() {
  return arranged;
}

/** @param {HTMLElement} card */
export function codeOf(card) {
  return card.dataset.card ?? "";
}

export function picked() {
  return cards.filter((card) => card.ariaPressed === "true");
}

/** @param {HTMLElement[]} chosen */
export function pickOnly(chosen) {
  for (const card of free ? cards : []) card.ariaPressed = String(chosen.includes(card));
}

/** @param {Scene} scene */
export function showHand({ table, you, over }) {
  const held = over ? [] : (you.hand?.cards ?? []);
  const [sitting, redealt] = [`${table.id}:${you.seat}`, table.deal !== deal];
  if (sitting !== seat || redealt) [cards, most] = [[], 0];
  [seat, deal, free] = [sitting, table.deal, table.felt?.kind === "melds"];
  // The cards keep their size as the hand shrinks, unless a large dig had made them small.
  most = Math.min(Math.max(most, held.length), Math.max(held.length + 4, USUAL_MOST));
  const kept = held.length ? arrangement(seat, deal) : null;
  const before = cards;
  arranged = Boolean(kept);
  cards = elementsFor(kept ? inOrderOf(kept, held) : held);
  const unmarked = [...(you.hand?.marked ?? [])];
  for (const card of cards.toReversed()) {
    card.classList.toggle("marked", take(unmarked, (code) => code === codeOf(card)) !== undefined);
    card.ariaLabel = cardName(codeOf(card));
  }
  byId("keys").textContent = word(free ? "meldKeys" : "laneKeys");
  settle();
  if (!before.length && isOn("motion")) cards.forEach(dealIn);
}

/**
 * Lets only these cards be played. In the rummy any card can be picked, at any time.
 * @param {Code[] | null} playable Null if it is not their turn.
 */
export function enable(playable) {
  box.classList.toggle("on-turn", !free && playable !== null);
  for (const card of cards) card.disabled = !free && !playable?.includes(codeOf(card));
  const enabled = cards.filter((card) => !card.disabled);
  setTabStop(enabled.find((card) => card.tabIndex === 0) ?? enabled[0]);
}

/**
 * Makes one card the hand's only stop for the Tab key.
 * @param {HTMLElement | undefined} stop
 */
export function setTabStop(stop) {
  for (const card of cards) card.tabIndex = card === stop ? 0 : -1;
}

/**
 * Moves a card to another place in the hand. Call `settle` once it is to stay there.
 * @param {HTMLButtonElement} card
 * @param {number} to
 */
export function moveCard(card, to) {
  if (!cards.includes(card) || cards.indexOf(card) === to) return;
  cards = cards.filter((each) => each !== card).toSpliced(to, 0, card);
  arranged = true;
  keepArrangement(seat, deal, cards.map(codeOf));
  place();
}

/** Goes back to the server's order, when the hand is next shown. */
export function forgetArrangement() {
  arranged = false;
  keepArrangement(seat, deal, null);
}

/** Puts the elements in the order in which they are shown, and remembers it. */
export function settle() {
  const focused = cards.find((card) => card === document.activeElement);
  for (const old of [...box.children]) if (!cards.some((card) => card === old)) old.remove();
  cards.forEach((card, at) => {
    if (box.children[at] !== card) box.insertBefore(card, box.children[at] ?? null);
  });
  focused?.focus();
  keepArrangement(seat, deal, arranged ? cards.map(codeOf) : null);
  place();
}

/** Returns a card's width, and where each goes in the box. */
export function layout() {
  return fan(cards.length, most, box.clientWidth, box.clientHeight);
}

export function place() {
  if (!cards.length) return;
  const { width, spots } = layout();
  box.style.setProperty("--card", `${width}px`);
  cards.forEach((card, at) => {
    if (card.matches(".dragged, .dropped")) return;
    // A button is the part of its card that is in view, as voice control taps its middle.
    const { x, y, widthInView, heightInView } = spots[at];
    const size = { width: `${widthInView}px`, height: `${heightInView}px` };
    Object.assign(card.style, { left: `${x}px`, top: `${y}px`, zIndex: at }, size);
    card.classList.toggle("covered", isCovered(widthInView, width));
  });
}

/**
 * Puts the cards that are held in a remembered order, with any new ones last.
 * @param {Code[]} order
 * @param {Code[]} held
 */
function inOrderOf(order, held) {
  const left = [...held];
  const leaving = cards.filter((card) => card.matches(".sent"));
  // Of two cards that are alike, it is the one that was played which goes.
  const known = leaving.length
    ? cards.filter((card) => !leaving.includes(card)).map(codeOf)
    : order;
  const staying = held.length < order.length ? known : order;
  return [...staying.filter((code) => take(left, (each) => each === code)), ...left];
}

/**
 * Reuses the elements that there are, so that each card stays picked and slides to its place.
 * @param {Code[]} codes
 */
function elementsFor(codes) {
  const unused = cards.toSorted((a, b) => Number(a.matches(".sent")) - Number(b.matches(".sent")));
  return codes.map((code) => take(unused, (card) => codeOf(card) === code) ?? newCard(code));
}

/** @param {Code} code */
function newCard(code) {
  const state = { "data-card": code, "aria-pressed": free && "false", tabindex: -1 };
  return make("button", { type: "button", ...state }, drawCard(code));
}

/**
 * @param {HTMLElement} card
 * @param {number} at
 */
function dealIn(card, at) {
  const from = { transform: "translateY(-30px)", opacity: 0, offset: 0 };
  card.animate([from], { duration: 200, delay: at * 15, easing: "ease-out", fill: "backwards" });
}

/**
 * Removes the first item that is wanted, and returns it.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => boolean} wanted
 */
function take(items, wanted) {
  const at = items.findIndex(wanted);
  return at < 0 ? undefined : items.splice(at, 1)[0];
}
