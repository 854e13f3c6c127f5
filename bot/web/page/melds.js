// The rummy's felt: the stock, the discards and the melds.

/** @import { Melds, Offer, Turn } from "./protocol.js" */
import { card, fitCards } from "./cards.js";
import { button, fill, make } from "./dom.js";
import { spoken } from "./markup.js";
import { word } from "./words.js";

const LARGEST = 96;

/**
 * @param {HTMLElement} felt
 * @param {Melds} shown
 * @param {Turn | null} turn
 * @param {(offer: Offer, event: MouseEvent) => void} choose
 */
export function showMelds(felt, { stock, pile, melds }, turn, choose) {
  /** Makes a card a button, if there is a draw that starts from it.
   * @param {HTMLElement} shown @param {Offer | undefined} offer */
  const drawable = (shown, offer) => {
    if (!offer) return shown;
    const drawing = button(offer.move, "draw", (event) => choose(offer, event), shown);
    drawing.ariaLabel = spoken(offer.label);
    return drawing;
  };
  /** @param {string} place */
  const drawAt = (place) => turn?.offers.find((offer) => offer.at === place);
  const discards = pile.map((code, at) => {
    const dig = turn?.digs?.find((offer) => offer.place === at);
    return drawable(card(code), at === pile.length - 1 ? drawAt("pile") : dig);
  });
  const back = stock ? card(null) : make("span", { class: "place" });
  back.append(make("span", { class: "left" }, String(stock)));
  fill(
    felt,
    make(
      "div",
      { class: "piles" },
      group("stock", word("stock"), word("stock"), [drawable(back, drawAt("stock"))]),
      group("pile", word("discards"), word("discards"), discards),
    ),
    make(
      "div",
      { class: "melds", "data-at": "melds" },
      ...melds.map(({ cards }, at) => {
        const [number, faces] = [at + 1, cards.map((code) => card(code))];
        return group(`meld ${number}`, word("meld", { number }), String(number), faces);
      }),
      !melds.length && make("p", {}, word("noMelds")),
    ),
  );
  fitCards(felt, Math.min(LARGEST, felt.clientWidth / 5.5, felt.clientHeight / 3.8));
}

/**
 * @param {string} place
 * @param {string} name
 * @param {string} caption
 * @param {HTMLElement[]} cards
 */
function group(place, name, caption, cards) {
  return make(
    "div",
    { class: place.split(" ")[0], "data-at": place, role: "group", "aria-label": name },
    make("span", { class: "caption", "aria-hidden": "true" }, caption),
    make("span", { class: "fan" }, ...(cards.length ? cards : [make("span", { class: "place" })])),
  );
}
