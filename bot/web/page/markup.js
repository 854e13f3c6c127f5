// Chat's markup as elements, or as words to be spoken. No text is ever read as HTML.

import { inlineCard } from "./cards.js";
import { make } from "./dom.js";
import { cardName, word } from "./words.js";

const MARKUP = new RegExp(
  [
    /\\(?<escaped>.)/,
    /\*\*(?<strong>(?:\\.|[^\\])+?)\*\*(?!\*)/,
    /\*(?<em>(?:\\.|\*\*|[^*\\])+?)\*(?!\*)/,
    /`(?<code>[^`]+)`/,
    /<\/(?<command>[^:>]+):\d+>/,
    /<t:(?<moment>\d+):(?<style>\w)>/,
    /\[(?<label>(?:\\.|[^\\\]])+)\]\([^)]+\)/,
    /(?<channel><#\d+>)/,
    /(?<card>(?:🃏=)?(?:10|[2-9AJQK])[♠♥♣♦]|🃏(?:=(?:10|[2-9AJQK]))?)/u,
  ]
    .map((part) => part.source)
    .join("|"),
  "gu",
);
/** @type {Record<string, string>} */
const IN_A_CODE = { "♠": "S", "♥": "H", "♣": "C", "♦": "D", "🃏": "JK" };
/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const TIME_STYLES = { t: { timeStyle: "short" }, T: { timeStyle: "medium" } };

/**
 * Renders one line.
 * @param {string} text
 * @param {(code: string) => Node | string} card
 * @returns {(Node | string)[]}
 */
export function inline(text, card = inlineCard) {
  const parts = [];
  let end = 0;
  for (const found of text.matchAll(MARKUP)) {
    parts.push(text.slice(end, found.index), part(found.groups ?? {}, card));
    end = found.index + found[0].length;
  }
  return [...parts, text.slice(end)].filter(Boolean);
}

/**
 * Renders text as paragraphs.
 * @param {string} text
 */
export function paragraphs(text) {
  return text
    .split("\n\n")
    .filter(Boolean)
    .map((paragraph) => make("p", {}, ...paragraph.split("\n").map(line)));
}

/**
 * Returns the words alone, with each card named.
 * @param {string} text
 */
export function spoken(text) {
  return make("p", {}, ...inline(text.replaceAll("\n", " "), cardName)).textContent ?? "";
}

/** @param {string} text */
function line(text) {
  const [, marker = "", rest] = /^(- |-# |> |#+ )?(.*)$/s.exec(text) ?? [];
  return make("span", { class: marker === "- " ? "line item" : "line" }, ...inline(rest));
}

/**
 * @param {Record<string, string | undefined>} found
 * @param {(code: string) => Node | string} card
 */
function part(found, card) {
  const { strong, em, label, code, command, moment, style = "" } = found;
  if (strong) return make("strong", {}, ...inline(strong, card));
  if (em) return make("em", {}, ...inline(em, card));
  if (label) return make("span", {}, ...inline(label, card));
  if (code || command) return make("code", {}, code ?? `/${command}`);
  if (found.card) return card(found.card.replace(/[♠♥♣♦🃏]/gu, (symbol) => IN_A_CODE[symbol]));
  if (found.channel) return word("discord");
  if (moment) {
    const format = TIME_STYLES[style] ?? { dateStyle: "medium", timeStyle: "short" };
    return new Date(Number(moment) * 1000).toLocaleString(document.documentElement.lang, format);
  }
  return found.escaped ?? "";
}
