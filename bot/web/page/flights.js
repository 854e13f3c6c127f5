// Cards flying from place to place. The table is already drawn as it ends up, so no tap waits.

/** @import { Code, Place, Played } from "./protocol.js" */
import { card } from "./cards.js";
import { isOn } from "./device.js";
import { all, byId } from "./dom.js";
import { isPanelShown } from "./panels.js";
import { seatElement } from "./seats.js";

const FLIGHT = 280;
const BETWEEN_CARDS = 40;
const MOST_MOVES = 4;
/** A card's width at another player's seat. */
const AT_A_SEAT = 26;

/**
 * Notes where the cards of these moves lie now. Call what it returns once they are drawn anew.
 * @param {Played[]} moves
 * @param {number | null} own
 */
export function prepareFlights(moves, own) {
  if (!isOn("motion") || document.hidden || isPanelShown()) return () => {};
  const flights = moves.slice(-MOST_MOVES).flatMap(({ seat, flights }, move) =>
    flights.map(({ card: code, from, to }, nth) => ({
      code,
      start: boxOf(find(from, code, seat, own)),
      end: () => find(to, code, seat, own),
      delay: move * FLIGHT + Math.min(nth, 6) * BETWEEN_CARDS,
    })),
  );
  return () => {
    for (const { code, start, end, delay } of flights) fly(code, start, end(), delay);
  };
}

/**
 * Finds a card in a place or, failing that, the place.
 * @param {Place} place
 * @param {Code | null} code
 * @param {number} seat
 * @param {number | null} own
 * @returns {HTMLElement | undefined}
 */
function find(place, code, seat, own) {
  if (place === "seat") {
    const held = seat === own ? all(byId("hand"), code ? `[data-card="${code}"]` : ".marked") : [];
    const played = held.find((each) => each.matches(".sent")) ?? held.at(-1);
    return played ? all(played, ".card")[0] : seatElement(seat);
  }
  const area = place === "felt" ? byId("felt") : all(byId("felt"), `[data-at="${place}"]`)[0];
  return area && (all(area, code ? `[data-code="${code}"]` : ".card").at(-1) ?? area);
}

/** @param {HTMLElement | undefined} element */
function boxOf(element) {
  const box = element?.getBoundingClientRect();
  if (!(element && box?.width)) return null;
  if (element.matches(".card")) {
    return { x: box.x, y: box.y, width: element.firstElementChild?.clientWidth || box.width };
  }
  return { x: box.x + (box.width - AT_A_SEAT) / 2, y: box.y + 4, width: AT_A_SEAT };
}

/**
 * @param {Code | null} code
 * @param {ReturnType<typeof boxOf>} start
 * @param {HTMLElement | undefined} target
 * @param {number} delay
 */
function fly(code, start, target, delay) {
  const end = boxOf(target);
  if (!(start && end && target)) return;
  const flying = card(code);
  const width = Math.max(start.width, end.width);
  const frames = [start, end].map((at) => ({
    translate: `${at.x}px ${at.y}px`,
    scale: at.width / width,
    visibility: "visible",
  }));
  flying.style.setProperty("--card", `${width}px`);
  byId("flights").append(flying);
  const timing = { duration: FLIGHT, delay, easing: "cubic-bezier(.3, .1, .2, 1)" };
  flying.animate(frames, timing).onfinish = () => flying.remove();
  if (target.matches(".card")) target.animate({ opacity: [0, 0] }, delay + FLIGHT);
}
