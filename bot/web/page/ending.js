// The order of things when a deal ends: its last card lands, its result, then play or standings.

/** @import { Result, Scene, Standings } from "./protocol.js" */
import { announce, chime } from "./alerts.js";
import { isOn } from "./device.js";
import { hidePanel, isPanelShown, showResult, showStandings } from "./panels.js";
import { word } from "./words.js";

const LAST_CARD_STAYS = 1000;
const RESULT_STAYS = 10000;
const STANDINGS_STAY = 5000;

/** @type {Result | null} The deal whose felt or result is in view. */
let shown = null;
/** @type {Standings | null} */
let standings = null;
/** @type {Scene} */
let scene;
/** @type {() => void} */
let redraw;
/** The last deal whose result has been shown, or that was over when the page opened. */
let seen = -1;
let celebrate = false;
let timer = 0;

/** Returns the deal that has just ended, while the felt should still show its last card. */
export function lingering() {
  return isPanelShown() ? null : shown;
}

/**
 * @param {Scene} next
 * @param {() => void} changed Called when `lingering` changes later.
 */
export function update(next, changed) {
  [scene, redraw] = [next, changed];
  const { result, results, over, table, you } = next;
  if (result && seen >= 0 && result.deal > seen) {
    // Nobody's clock runs down behind a result, and a watcher need not touch the page.
    const brief = over || you.seat === null || table.clock !== null;
    [shown, celebrate] = [result, over];
    hidePanel();
    after(isOn("motion") ? LAST_CARD_STAYS : 0, () => open(result, brief));
  }
  seen = results;
}

/**
 * Shows a deal's result until it is dismissed or, if `brief`, for a few seconds.
 * @param {Result} result
 * @param {boolean} brief
 */
export function open(result, brief = false) {
  const latest = result.deal === scene.results && !scene.played.length;
  shown = result;
  showResult(result, word(scene.over ? "standings" : latest ? "close" : "nextDeal"), close);
  const rows = result.rows.map(({ score, total }, at) => {
    return `${result.seats[at].name}: ${score}, ${word("total")} ${total}.`;
  });
  announce([`${result.title}.`, result.text, ...rows].join(" "));
  clearTimeout(timer);
  if (brief) after(RESULT_STAYS, close);
  redraw();
}

/** @param {Standings} next */
export function updateStandings(next) {
  if (next.verdict !== standings?.verdict) announce(next.verdict);
  standings = next;
  if (!shown) close();
}

/** @param {string} table */
export function goTo(table) {
  location.assign(`/table/${table}`);
}

function close() {
  clearTimeout(timer);
  shown = null;
  if (standings) {
    const { next, won } = standings;
    showStandings(standings, () => goTo(next ?? ""));
    if (celebrate && won) chime("won");
    celebrate = false;
    if (next) after(STANDINGS_STAY, () => goTo(next));
  } else {
    hidePanel();
  }
  redraw();
}

/**
 * @param {number} delay
 * @param {() => void} step
 */
function after(delay, step) {
  clearTimeout(timer);
  timer = setTimeout(step, delay);
}

addEventListener("moved", () => shown && close());
