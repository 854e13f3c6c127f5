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
/** @type {Scene} The last one of the deal that has ended. */
let before;
/** @type {() => void} */
let redraw;
/** The last deal whose result has been shown, or that was over when the page opened. */
let seen = -1;
let celebrate = false;
let timer = 0;

/** Returns the scene to draw. While a deal's last card lands, that is still the finished deal. */
export function inView() {
  if (!shown || isPanelShown()) return scene;
  const { deal, felt, seats, rows } = shown;
  const { table, you } = before;
  const hand = you.hand && { cards: rows[you.seat ?? 0].hand ?? [], marked: [] };
  return {
    ...before,
    table: { ...table, deal, felt, seats, turn: null, clock: null },
    you: { ...you, hand, turn: null, status: "", buttons: [], tools: [] },
  };
}

/**
 * @param {Scene} next
 * @param {() => void} changed Called when `inView` changes later.
 */
export function update(next, changed) {
  const { result, results, over, table, you } = next;
  if (result && seen >= 0 && result.deal > seen) {
    // Where others may be kept waiting, or nobody touches the page, it goes by itself.
    const brief = over || you.seat === null || table.chat !== null;
    [shown, before, celebrate] = [result, scene, over];
    hidePanel();
    after(isOn("motion") ? LAST_CARD_STAYS : 0, () => {
      open(result, over ? "standings" : "nextDeal");
      if (brief) after(RESULT_STAYS, close);
    });
  }
  [scene, redraw, seen] = [next, changed, results];
}

/**
 * Shows a deal's result until it is dismissed.
 * @param {Result} result
 * @param {string} onward The word on its button.
 */
export function open(result, onward = "close") {
  shown = result;
  showResult(result, word(onward), close);
  const rows = result.rows.map(({ score, total }, at) => {
    return `${result.seats[at].name}: ${score}, ${word("total")} ${total}.`;
  });
  announce([`${result.title}.`, result.text, ...rows].join(" "));
  clearTimeout(timer);
  redraw();
}

/** Takes away a deal's result, if one is shown. */
export function dismiss() {
  if (shown) close();
}

/** @param {Standings} next */
export function updateStandings(next) {
  if (next.verdict !== standings?.verdict) announce(next.verdict);
  if (next.invitation && next.invitation !== standings?.invitation) {
    // Chat does not ping someone who is on the page.
    announce(next.invitation);
    chime("turn");
  }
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
    showStandings(standings, scene.table, () => goTo(next ?? ""));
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
