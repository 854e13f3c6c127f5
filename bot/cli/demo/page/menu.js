// An open menu. It is built afresh each time, from what the bot last sent.
import { byId, make } from "./dom.js";

/**
 * @typedef {{value: string, label: string, detail: string, chosen: boolean}} Choice
 * @typedef {{title: string, options: Choice[], least: number, most: number}} Menu
 */

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
const confirm = /** @type {HTMLButtonElement} */ (byId("confirm"));
/** @type {HTMLElement | null} */
let opener = null;

/**
 * @param {HTMLElement} button
 * @param {Menu} menu
 * @param {(values: string[]) => void} onPick
 */
export function openMenu(button, { title, options, least, most }, onPick) {
  const several = most > 1 || least === 0;
  const picked = new Set(options.filter((option) => option.chosen).map((option) => option.value));

  /** @param {string[]} values */
  function finish(values) {
    sheet.close();
    onPick(values);
  }

  function mark() {
    for (const [index, { value }] of options.entries()) {
      rows[index].ariaSelected = String(picked.has(value));
    }
    confirm.disabled = picked.size < least || picked.size > most;
  }

  /** @param {string} value */
  function toggle(value) {
    if (!picked.delete(value)) picked.add(value);
    mark();
  }

  const rows = options.map(({ value, label, detail }) =>
    make(
      "button",
      { role: "option", onclick: () => (several ? toggle(value) : finish([value])) },
      make("b", { innerHTML: label }),
      make("span", {}, detail),
    ),
  );
  mark();
  opener = button;
  confirm.hidden = !several;
  confirm.onclick = () => finish([...picked]);
  byId("sheet-title").textContent = title;
  byId("options").ariaMultiSelectable = String(several);
  byId("options").replaceChildren(...rows);
  sheet.showModal();
}

export function closeStaleMenu() {
  if (!opener?.isConnected) sheet.close();
}

sheet.addEventListener("click", ({ target }) => target === sheet && sheet.close());
