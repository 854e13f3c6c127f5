// Knowing the second half of a double click, which lands on whatever took the first one's place.

const WITHIN_MS = 300;
const WITHIN_PIXELS = 30;

let last = { time: -Infinity, x: 0, y: 0 };
let touchedTwice = false;

/** @param {MouseEvent | null} click */
export function isRepeat(click) {
  return click !== null && (click.detail > 1 || (click.detail === 1 && touchedTwice));
}

// Not every browser counts a finger's taps.
addEventListener("pointerup", ({ pointerType, timeStamp: time, clientX: x, clientY: y }) => {
  const near = Math.hypot(x - last.x, y - last.y) < WITHIN_PIXELS;
  touchedTwice = pointerType === "touch" && near && time - last.time < WITHIN_MS;
  last = { time, x, y };
});
