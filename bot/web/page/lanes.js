// Satti's felt: a lane for each suit, with the places that are open marked.

/** @import { Lane, Lanes } from "./protocol.js" */
import { card, HEIGHT, isCovered, parts, pip, STRIP } from "./cards.js";
import { fill, make } from "./dom.js";
import { cardName, word } from "./words.js";

const LARGEST = 104;
/** Between lanes, and between cards that need not overlap, for a card's width of 1. */
const GAP = 0.12;

/**
 * @param {HTMLElement} felt
 * @param {Lanes} shown
 */
export function showLanes(felt, { lanes, latest }) {
  const steps = lanes[0].places.length - 1;
  const overlapping = Math.min(
    LARGEST,
    felt.clientWidth / (1 + steps * STRIP),
    felt.clientHeight / (lanes.length * (HEIGHT + GAP)),
  );
  // Whole cards look better, if they are not much smaller.
  const whole = felt.clientWidth / (1 + steps * (1 + GAP / 2));
  const width = whole > overlapping * 0.8 ? Math.min(whole, overlapping) : overlapping;
  const step = Math.min(width * (1 + GAP), (felt.clientWidth - width) / steps);
  felt.style.setProperty("--card", `${width}px`);
  felt.style.setProperty("--step", `${step}px`);
  felt.classList.toggle("tight", isCovered(step, width));
  fill(felt, ...lanes.map((each) => lane(each, latest)));
}

/**
 * @param {Lane} shown
 * @param {string | null} latest
 */
function lane({ places, laid, open }, latest) {
  const [low, high] = laid ?? [places.length, -1];
  const cards = places.map((code, at) => {
    if (at >= low && at <= high) return card(code, code === latest ? "latest" : "");
    const { rank, suit } = parts(code);
    if (!open.includes(code)) return make("span", { class: "place" }, rank === "7" && pip(suit));
    // Its name goes in the part that its neighbour leaves in view.
    const side = !laid ? "" : at < low ? "below" : "above";
    return make("span", { class: `place open ${side}` }, make("span", {}, rank, pip(suit)));
  });
  const [first, last] = (laid ?? []).map((at) => cardName(places[at]));
  const span = first === last ? first : word("span", { low: first, high: last });
  const next = open.length && word("next", { cards: open.map(cardName).join(", ") });
  const name = [span, next].filter(Boolean).join(". ");
  const named = name ? { role: "img", "aria-label": name } : {};
  return make("div", { class: "lane", ...named }, ...cards);
}
