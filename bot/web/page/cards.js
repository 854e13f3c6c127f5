// Drawing a card. All that tells it apart is in its left strip, which a fan leaves in view.

/** @import { Code } from "./protocol.js" */
import { make, overflows } from "./dom.js";
import { cardName } from "./words.js";

/** A card's height, and the width of its strip, for a width of 1. cards.css has the same. */
export const HEIGHT = 1.4;
export const STRIP = 0.47;

const SMALLEST_WHOLE = 36;
const SMALLEST_STRIP = 14;

/**
 * Draws a card. With no code, it is face down.
 * @param {Code | null} code
 * @param {string} kind More classes.
 */
export function card(code, kind = "") {
  if (!code) return make("span", { class: `card back ${kind}` });
  const named = { role: "img", "aria-label": cardName(code), "data-code": code.split("=")[0] };
  return make("span", { class: `card ${suitClass(code)} ${kind}`, ...named }, face(code));
}

/**
 * Draws a card in a line of text.
 * @param {Code} code
 */
export function inlineCard(code) {
  const { rank, suit, joker } = parts(code);
  const named = { class: `inline ${suitClass(code)}`, role: "img", "aria-label": cardName(code) };
  return make("span", named, joker && pip("star"), rank, suit && pip(suit));
}

/** @param {Code} code */
function face(code) {
  const { rank, suit, joker } = parts(code);
  // A 10 is squeezed, so that it fits the strip in any font.
  const fitted = rank === "10" ? { textLength: 20, lengthAdjust: "spacingAndGlyphs" } : {};
  const corner = shape(
    "g",
    { class: "corner" },
    rank ? shape("text", { x: 12, y: 20, ...fitted }, rank) : use("star", 2.5, 3, 19),
    rank ? use(suit || "star", 4, 23.5, 16) : use("cap", 4, 23.5, 16),
  );
  const court = !joker && ["J", "Q", "K"].includes(rank);
  return shape(
    "svg",
    { viewBox: "0 0 50 70", "aria-hidden": "true" },
    corner,
    shape("g", { class: "large" }, use(joker ? "cap" : suit, 23.5, 42.5, 23.5)),
    ...(court ? [shape("g", { class: "court" }, use(rank, 25.5, 4.5, 20))] : []),
  );
}

/** @param {Code} code */
function suitClass(code) {
  const { suit, joker } = parts(code);
  return joker ? "joker" : `suit-${suit}`;
}

/** @param {Code} code */
export function parts(code) {
  const [, joker, rank = "", suit = ""] = /^(JK=?)?(10|[2-9AJQK])?([SHCD])?$/.exec(code) ?? [];
  return { rank, suit, joker: Boolean(joker) };
}

/** @param {string} name A suit's letter, or "star". */
export function pip(name) {
  return shape("svg", { class: "pip", "aria-hidden": "true" }, use(name, 0, 0, "100%"));
}

/**
 * Returns whether too little of a card is in view for its large pip to be worth showing.
 * @param {number} inView
 * @param {number} width
 */
export function isCovered(inView, width) {
  return inView < width * 0.75;
}

/**
 * Makes the cards in a box as large as fit. Once whole ones would be too small to read, only
 * their strips are shown.
 * @param {HTMLElement} box
 * @param {number} largest A card's width, in pixels.
 */
export function fitCards(box, largest) {
  /** @param {number} from @param {number} to */
  const shrink = (from, to) => {
    for (let width = from; width >= to; width -= Math.ceil(width / 20)) {
      box.style.setProperty("--card", `${width}px`);
      if (!overflows(box)) return true;
    }
    return false;
  };
  box.classList.remove("strips");
  if (shrink(Math.max(Math.floor(largest), SMALLEST_WHOLE), SMALLEST_WHOLE)) return;
  box.classList.add("strips");
  shrink(SMALLEST_WHOLE + 6, SMALLEST_STRIP);
}

/**
 * @param {string} name
 * @param {number} x
 * @param {number} y
 * @param {number | string} size
 */
function use(name, x, y, size) {
  return shape("use", { href: `#shape-${name}`, x, y, width: size, height: size });
}

/**
 * @param {string} tag
 * @param {Record<string, string | number | undefined>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
