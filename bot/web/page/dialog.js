// The one dialog, for the menu, a sheet, or more moves than fit in the bar.

/** @import { Child } from "./dom.js" */
import { button, byId, fill, make } from "./dom.js";
import { inline } from "./markup.js";
import { isRepeat } from "./repeats.js";
import { word } from "./words.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/**
 * Opens it, or changes what it shows.
 * @param {string} title
 * @param {Child[]} contents
 */
export function openDialog(title, ...contents) {
  const close = button("close", "button", closeDialog, word("close"));
  fill(
    dialog,
    make("div", { class: "top" }, make("h2", { id: "dialog-title" }, ...inline(title)), close),
    // It can scroll, so the keyboard must be able to reach it.
    make("div", { class: "contents", tabindex: 0 }, ...contents),
  );
  if (!dialog.open) dialog.showModal();
  else if (!dialog.contains(document.activeElement)) dialog.querySelector("button")?.focus();
}

export function closeDialog() {
  dialog.close();
  dialog.replaceChildren();
}

dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());
dialog.addEventListener(
  "click",
  (event) => event.target === dialog && !isRepeat(event) && closeDialog(),
);
