// What is laid over the table when a deal or the match ends.

/** @import { Finisher, Result, ResultRow, Standings, Table } from "./protocol.js" */
import { actionButton, discordLink } from "./bar.js";
import { card, fitCards } from "./cards.js";
import { isOn } from "./device.js";
import { all, button, byId, classes, fill, make } from "./dom.js";
import { inline, paragraphs } from "./markup.js";
import { word } from "./words.js";

const LARGEST_CARD = 56;
const COUNT_AFTER = 700;
const COUNT_FOR = 900;

const panel = byId("panel");

/**
 * @param {Result} result
 * @param {string} onward What its button says.
 * @param {() => void} goOn
 */
export function showResult(result, onward, goOn) {
  const { title, text, points, rows, seats } = result;
  show(
    "result",
    make("h2", { id: "panel-title" }, ...inline(title)),
    make("div", { class: "story" }, ...paragraphs(text)),
    make(
      "table",
      {},
      headings(word("player"), "", points, word("total")),
      ...rows.map((row, at) => resultRow(row, seats[at].name)),
    ),
    make("div", { class: "buttons" }, button("onward", "button main", goOn, onward)),
  );
  if (!isOn("motion")) return;
  all(panel, "tr").forEach((row, at) => {
    all(row, ".card").forEach((each, nth) => {
      each.style.setProperty("--delay", `${at * 70 + Math.min(nth, 12) * 35}ms`);
      each.classList.add("turning");
    });
  });
  all(panel, ".score").forEach((cell, at) => void countUp(cell, 0, rows[at].score));
  all(panel, ".sum").forEach((cell, at) => {
    countUp(cell, rows[at].total - rows[at].score, rows[at].total);
  });
}

/**
 * @param {Standings} standings
 * @param {Table} table
 * @param {() => void} goToNext
 */
export function showStandings(standings, table, goToNext) {
  const { verdict, won, rows, text, invitation, buttons, next } = standings;
  show(
    classes({ standings: true, won }),
    make("h2", { id: "panel-title" }, ...inline(verdict.split("\n")[0])),
    make(
      "div",
      { class: "contents", tabindex: 0 },
      ...paragraphs(verdict.split("\n").slice(1).join("\n")),
      rows.length > 0 &&
        make(
          "table",
          {},
          headings(word("place"), word("player"), word("total")),
          ...rows.map(finisherRow),
        ),
      ...paragraphs(text),
    ),
    invitation !== "" && make("p", { class: "invitation" }, ...inline(invitation)),
    make(
      "div",
      { class: "buttons" },
      next && button("next", "button main", goToNext, word("myTable")),
      ...buttons.map(actionButton),
      !(next || buttons.some(({ main }) => main)) && discordLink(table),
    ),
  );
}

export function isPanelShown() {
  return !panel.hidden;
}

export function hidePanel() {
  panel.hidden = true;
  panel.replaceChildren();
}

export function fitPanel() {
  if (panel.matches(".result:not([hidden])")) fitCards(panel, LARGEST_CARD);
}

/**
 * @param {string} kind
 * @param {(HTMLElement | false)[]} parts
 */
function show(kind, ...parts) {
  panel.className = kind;
  panel.hidden = false;
  fill(panel, ...parts);
}

/** @param {string[]} names */
function headings(...names) {
  const cells = names.map((name) => (name ? make("th", { scope: "col" }, name) : make("td")));
  return make("tr", { class: "headings" }, ...cells);
}

/**
 * @param {ResultRow} row
 * @param {string} name
 */
function resultRow({ hand, outcome, score, total, best }, name) {
  const cards = make("span", { class: "fan" }, ...(hand ?? []).map((code) => card(code)));
  const how = make("small", {}, ...inline(outcome));
  return make(
    "tr",
    { class: classes({ best }) },
    make("th", { scope: "row" }, make("span", { class: "name" }, ...inline(name))),
    make("td", { class: "cards" }, make("div", {}, cards, how)),
    make("td", { class: "score" }, String(score)),
    make("td", { class: "sum" }, String(total)),
  );
}

/** @param {Finisher} finisher */
function finisherRow({ place, medal, name, note, total, mine }) {
  return make(
    "tr",
    { class: classes({ best: mine }) },
    make("td", { class: "rank" }, medal || String(place)),
    make("th", { scope: "row" }, ...inline(name), note && make("small", {}, ...inline(note))),
    make("td", { class: "sum" }, total === null ? "" : String(total)),
  );
}

/**
 * @param {HTMLElement} cell
 * @param {number} from
 * @param {number} to
 */
function countUp(cell, from, to) {
  const start = performance.now() + COUNT_AFTER;
  /** @param {number} now */
  const step = (now) => {
    const done = Math.min(1, Math.max(0, (now - start) / COUNT_FOR));
    cell.textContent = String(Math.round(from + (to - from) * done) || 0);
    if (done < 1 && cell.isConnected) requestAnimationFrame(step);
  };
  requestAnimationFrame(step);
}
