// An open menu. It is built afresh each time, from what the bot last sent.
import { byId, make } from "./dom.js";

const sheet = byId("sheet");
const confirm = byId("confirm");
let opener = null;

export function openMenu(button, onPick) {
  const { title, options, least, most } = JSON.parse(button.dataset.menu);
  const several = most > 1 || least === 0;
  const picked = new Set(options.filter((option) => option.chosen).map((option) => option.value));

  function finish(values) {
    sheet.close();
    onPick(values);
  }

  function mark() {
    options.forEach(({ value }, index) => (rows[index].ariaSelected = picked.has(value)));
    confirm.disabled = picked.size < least || picked.size > most;
  }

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
  byId("options").ariaMultiSelectable = several;
  byId("options").replaceChildren(...rows);
  sheet.showModal();
}

export function closeStaleMenu() {
  if (!opener?.isConnected) sheet.close();
}

sheet.addEventListener("click", ({ target }) => target === sheet && sheet.close());
