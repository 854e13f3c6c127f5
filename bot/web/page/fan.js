// Where each card of a hand goes, in rows that overlap, so that the cards are as large as can be.

import { HEIGHT, STRIP } from "./cards.js";

const LARGEST = 124;
const MOST_ROWS = 4;
/** For a card's width of 1: room to raise one, the step to the next row, and the widest step. */
const RAISE = 0.2;
const ROW = 0.94;
const WIDEST = 0.86;
/** In pixels, the narrowest part of a card that a finger can be sure of. */
const FINGER = 26;

/**
 * @param {number} count How many cards there are.
 * @param {number} most How many to leave room for, so that a shrinking hand keeps its size.
 * @param {number} boxWidth
 * @param {number} boxHeight
 */
export function fan(count, most, boxWidth, boxHeight) {
  const { width, across } = Array.from({ length: MOST_ROWS }, (_, at) => {
    const across = Math.ceil(most / (at + 1));
    const width = Math.min(
      LARGEST,
      boxWidth / (1 + (across - 1) * STRIP),
      boxHeight / (RAISE + HEIGHT + at * ROW),
    );
    const step = (boxWidth - width) / Math.max(1, across - 1);
    return { width, across, merit: width * Math.min(1, step / FINGER) };
  }).reduce((best, each) => (each.merit > best.merit ? each : best));
  const rows = Math.ceil(count / across);
  const inRow = Math.ceil(count / rows);
  const step = Math.min(width * WIDEST, (boxWidth - width) / Math.max(1, inRow - 1));
  const top = (boxHeight - width * (HEIGHT - RAISE + (rows - 1) * ROW)) / 2;
  const spots = Array.from({ length: count }, (_, at) => {
    const [row, nth] = [Math.floor(at / inRow), at % inRow];
    const last = Math.min(inRow, count - row * inRow) - 1;
    return {
      x: (boxWidth - width - last * step) / 2 + nth * step,
      y: top + row * ROW * width,
      widthInView: nth < last ? step : width,
      heightInView: width * (row < rows - 1 ? ROW : HEIGHT),
    };
  });
  return { width, spots };
}
