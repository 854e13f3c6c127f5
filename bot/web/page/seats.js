// The players around the table, clockwise from the viewer, and the clock of the one to play.

/** @import { Seat, Table } from "./protocol.js" */
import { announce, chime } from "./alerts.js";
import { card, inlineCard } from "./cards.js";
import { isLive, now } from "./connection.js";
import { all, byId, classes, fill, make } from "./dom.js";
import { inline, spoken } from "./markup.js";
import { word } from "./words.js";

const HURRY_AT = 10;
const MOST_BACKS = 7;
// frame.css lays the page out by the same queries.
const wide = matchMedia("(min-aspect-ratio: 6/5)");
const short = matchMedia("(min-aspect-ratio: 6/5) and (max-height: 540px)");

/** @type {Table["clock"]} */
let clock = null;
let hurriedFor = 0;

/**
 * @param {Table} table
 * @param {number | null} own
 */
export function showSeats(table, own) {
  const count = table.seats.length;
  const order = table.seats.map((_, at) => (at + (own === null ? 0 : own + 1)) % count);
  const seats = order.map((at) => seat(table, at, at === own));
  fill(byId("own"), own === null ? null : seats.pop());
  const [left, right] = atEachSide(seats.length);
  const top = seats.length - left - right;
  fill(byId("left"), ...seats.slice(0, left));
  fill(byId("top"), ...seats.slice(left, left + top));
  fill(byId("right"), ...seats.slice(left + top));
  byId("top").style.setProperty("--across", String(top > 5 ? Math.ceil(top / 2) : top));
  byId("table").classList.toggle("crowded", seats.length > (wide.matches ? 6 : 3));
  clock = table.clock;
  tick();
}

/** @param {number} at */
export function seatElement(at) {
  return all(document, `.seat[data-seat="${at}"]`)[0];
}

/** @param {number} count */
function atEachSide(count) {
  if (short.matches) return [Math.ceil(count / 2), Math.floor(count / 2)];
  const each = !wide.matches || count < 2 ? 0 : Math.max(1, Math.floor(count / 3));
  return [each, each];
}

/**
 * @param {Table} table
 * @param {number} at
 * @param {boolean} own
 */
function seat(table, at, own) {
  const { name, count, total, away, hand } = table.seats[at];
  const toPlay = table.turn === at;
  const tabled = table.felt?.kind === "melds" ? table.felt.tabled[at] : 0;
  const [badge, rest] = badgeAndName(spoken(name));
  const kind = classes({ seat: true, "to-play": toPlay, away, own });
  return make(
    "li",
    { class: kind, "data-seat": at },
    make("span", { class: "avatar", "aria-hidden": "true" }, badge),
    make("b", { class: "name", title: rest }, own ? word("you") : rest),
    toPlay && make("span", { class: "spoken" }, word("toPlay")),
    make(
      "span",
      { class: "figures" },
      count !== null && held(count),
      total !== null && figure("total", String(total)),
      tabled > 0 && figure("tabled", `+${tabled}`),
    ),
    lastMove(table.seats[at]),
    toPlay && table.clock && make("span", { class: "clock", role: "timer" }),
    hand && !own && make("span", { class: "open-hand" }, ...hand.map(inlineCard)),
  );
}

/**
 * Takes the emoji that begins a computer's name for its badge. A person's is their initial.
 * @param {string} name
 */
function badgeAndName(name) {
  const [, emoji, rest] = /^(\p{Extended_Pictographic}\S*) (.+)/u.exec(name) ?? [];
  return emoji ? [emoji, rest] : [/[\p{L}\p{N}]/u.exec(name)?.[0].toUpperCase() ?? "•", name];
}

/** @param {number} count */
function held(count) {
  const backs = Array.from({ length: Math.min(count || 1, MOST_BACKS) }, () => card(null));
  const named = { class: "held", role: "img", "aria-label": word("cards", { count }) };
  return make("span", named, make("span", { class: "backs" }, ...backs), String(count));
}

/**
 * @param {string} what
 * @param {string} value
 */
function figure(what, value) {
  const name = make("span", { class: "what" }, `${word(what)} `);
  return make("span", { class: what, title: word(what) }, name, value);
}

/** @param {Seat} seat */
function lastMove({ last, brief, away }) {
  const [long, terse] = away ? [word("away"), word("away")] : [last, brief || last];
  return make(
    "span",
    { class: "last", title: spoken(long) },
    make("span", { class: "long" }, ...inline(long)),
    make("span", { class: "terse", "aria-hidden": "true" }, ...inline(terse)),
  );
}

function tick() {
  const [shown] = all(document, ".clock");
  if (!(clock && shown)) return;
  const left = Math.max(0, Math.ceil(clock.ends - now()));
  shown.textContent = asClock(left);
  shown.parentElement?.style.setProperty("--left", String(Math.min(1, left / clock.length)));
  shown.parentElement?.classList.toggle("hurry", left <= HURRY_AT);
  if (left <= HURRY_AT && shown.closest(".own") && isLive() && hurriedFor !== clock.ends) {
    hurriedFor = clock.ends;
    announce(word("hurry"));
    chime("hurry");
  }
}

/** @param {number} seconds */
function asClock(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, at) => String(part).padStart(at ? 2 : 1, "0")).join(":");
}

setInterval(tick, 250);
