// What this browser remembers: sound, motion, the theme, and how each hand is arranged.

/** @typedef {"sound" | "motion" | "dark"} Setting */

/** @type {Record<Setting, () => boolean>} */
const DEFAULTS = {
  sound: () => true,
  motion: () => !matchMedia("(prefers-reduced-motion: reduce)").matches,
  dark: () => matchMedia("(prefers-color-scheme: dark)").matches,
};
const HAND = "hand:";

/** @param {Setting} setting */
export function isOn(setting) {
  const chosen = localStorage.getItem(setting);
  return chosen ? chosen === "on" : DEFAULTS[setting]();
}

/** @param {Setting} setting */
export function toggle(setting) {
  localStorage.setItem(setting, isOn(setting) ? "off" : "on");
  applySettings();
}

export function applySettings() {
  const { classList } = document.documentElement;
  classList.toggle("still", !isOn("motion"));
  classList.toggle("dark", isOn("dark"));
  classList.toggle("light", !isOn("dark"));
  document.getElementById("sound")?.setAttribute("aria-pressed", String(isOn("sound")));
}

/**
 * @param {string} seat Names the table and the seat.
 * @param {number} deal
 * @returns {string[] | null}
 */
export function arrangement(seat, deal) {
  const kept = JSON.parse(localStorage.getItem(HAND + seat) ?? "null");
  return kept?.deal === deal ? kept.cards : null;
}

/**
 * @param {string} seat
 * @param {number} deal
 * @param {string[] | null} cards
 */
export function keepArrangement(seat, deal, cards) {
  if (cards) localStorage.setItem(HAND + seat, JSON.stringify({ deal, cards }));
  else localStorage.removeItem(HAND + seat);
}

export function forgetArrangements() {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(HAND)) localStorage.removeItem(key);
  }
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", applySettings);
matchMedia("(prefers-reduced-motion: reduce)").addEventListener("change", applySettings);
