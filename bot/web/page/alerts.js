// Getting the player's attention: by sound, by the tab's title, and through a screen reader.

import { isOn } from "./device.js";
import { byId, make } from "./dom.js";
import { spoken } from "./markup.js";

/** The notes of each, in hertz. */
const TUNES = { turn: [659, 988], hurry: [880, 880, 880], won: [523, 659, 784, 1047] };
const LINES_KEPT = 30;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} tune */
export function chime(tune) {
  if (!isOn("sound")) return;
  audio ??= new AudioContext();
  // A browser is silent until the page is touched. Notes set before then would all sound at once.
  if (audio.state !== "running") return;
  for (const [at, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + at * 0.13;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.18, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.5);
  }
}

/**
 * Has a screen reader say this.
 * @param {string} text
 */
export function announce(text) {
  const log = byId("said");
  if (text) log.append(make("p", {}, spoken(text)));
  while (log.children.length > LINES_KEPT) log.firstChild?.remove();
}

/** @param {string[]} parts */
export function setTitle(...parts) {
  document.title = spoken(parts.filter(Boolean).join(" · "));
}

function allowSound() {
  audio ??= new AudioContext();
  audio.resume();
}

addEventListener("click", allowSound);
addEventListener("keydown", allowSound);
