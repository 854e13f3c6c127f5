// The page's own words, which the server sends in the reader's language.

/** @import { Code, Hello } from "./protocol.js" */
import { all } from "./dom.js";

/** @type {Record<string, string>} */
let words = {};
/** @type {Record<Code, string>} */
let cardNames = {};

/** @param {Hello} hello */
export function learnWords(hello) {
  words = hello.words;
  cardNames = hello.cards;
  document.documentElement.lang = hello.language;
  for (const each of all(document, "[data-word]")) each.textContent = word(each.dataset.word ?? "");
  for (const each of all(document, "[data-label]")) {
    each.ariaLabel = each.title = word(each.dataset.label ?? "");
  }
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function word(key, values = {}) {
  return (words[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Names a card as a screen reader should say it.
 * @param {Code} code
 * @returns {string}
 */
export function cardName(code) {
  const [card, standsFor] = code.split("=");
  return standsFor ? word("standsFor", { card: cardName(standsFor) }) : (cardNames[card] ?? card);
}
