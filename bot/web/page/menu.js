// The menu, and the sheets that it leads to: the rules, the scores and a tournament's standings.

/** @import { Hello, Scene, Sheet } from "./protocol.js" */
import { actionButton, discordLink } from "./bar.js";
import { tap } from "./connection.js";
import { isOn, toggle } from "./device.js";
import { openDialog } from "./dialog.js";
import { all, button, byId, make } from "./dom.js";
import { inline, paragraphs, spoken } from "./markup.js";
import { signOut } from "./session.js";
import { word } from "./words.js";

/**
 * @param {Hello} hello
 * @param {Scene} scene
 */
export function showMenu(hello, scene) {
  const { table, you } = scene;
  /** @param {"sound" | "motion" | "dark"} setting */
  const ofDevice = (setting) =>
    switchFor(setting, isOn(setting), ({ currentTarget }) => {
      toggle(setting);
      /** @type {HTMLElement} */ (currentTarget).ariaChecked = String(isOn(setting));
    });
  /** @param {string} key @param {"auto_play" | "four_colour"} name @param {string} [detail] */
  const ofPerson = (key, name, detail) => {
    const on = hello.preferences[name];
    return switchFor(key, on, () => tap(`prefer:${name}:${!on}`), detail);
  };
  openDialog(
    word("menu"),
    table.terms && make("p", { class: "faint" }, ...inline(table.terms)),
    make("div", { class: "buttons menu" }, ...you.menu.map(actionButton)),
    you.autoPlay && ofPerson("autoPlay", "auto_play", word("autoPlayIs")),
    ofDevice("sound"),
    ofDevice("motion"),
    ofDevice("dark"),
    ofPerson("fourColour", "four_colour"),
    languages(hello),
    make("p", { class: "faint keys" }, byId("keys").textContent),
    make("p", { class: "faint" }, ...inline(word("signedInAs", { name: hello.name }))),
    make(
      "div",
      { class: "buttons" },
      discordLink(table),
      button("sign out", "button", signOut, word("signOut")),
    ),
  );
}

export function isMenuOpen() {
  return all(byId("dialog"), ".menu").length > 0;
}

/** @param {Sheet} sheet */
export function showSheet({ title, text, grid, footer, buttons }) {
  openDialog(
    title || word("menu"),
    grid && gridOf(grid),
    ...paragraphs(text),
    footer && make("p", { class: "faint" }, ...inline(footer)),
    make("div", { class: "buttons" }, ...buttons.map(actionButton)),
  );
}

/**
 * @param {string} key
 * @param {boolean} on
 * @param {(event: MouseEvent) => void} flip
 * @param {string} [detail]
 */
function switchFor(key, on, flip, detail) {
  const label = make("span", {}, word(key), detail && make("small", {}, detail));
  const element = button(key, "setting switch", flip, label);
  element.role = "switch";
  element.ariaChecked = String(on);
  return element;
}

/** @param {Hello} hello */
function languages({ language, languages }) {
  const choices = languages.map((code) => {
    const name = new Intl.DisplayNames(code, { type: "language" }).of(code);
    const choice = button(code, "button", () => tap(`prefer:language:${code}`), name);
    choice.lang = code;
    choice.ariaPressed = String(code === language);
    return choice;
  });
  const named = { class: "setting", role: "group", "aria-label": word("language") };
  return make("div", named, make("span", {}, word("language")), ...choices);
}

/** @param {string[][]} grid */
function gridOf([headings, ...rows]) {
  /** @param {string[]} row */
  const cells = ([name, ...scores]) => [
    make("th", { scope: "row" }, spoken(name)),
    ...scores.map((score) => make("td", {}, score)),
  ];
  return make(
    "table",
    { class: "grid" },
    make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading))),
    ...rows.map((row) => make("tr", {}, ...cells(row))),
  );
}
