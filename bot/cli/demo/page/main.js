// Who is looking and where, and what each tap on the page does.

/** @import { Place, Reply, View } from "./socket.js" */
import * as chat from "./chat.js";
import * as composer from "./composer.js";
import { byId, make, patchChildren } from "./dom.js";
import { closeStaleMenu, openMenu } from "./menu.js";
import { ask, listen } from "./socket.js";

const here = { person: "", place: "", ...Object.fromEntries(new URLSearchParams(location.search)) };
const languages = /** @type {HTMLSelectElement} */ (byId("language"));
/** @type {Place[]} */
let places = [];
/** @type {string | undefined} */
let linkedMessage;

/** @param {Partial<typeof here>} change */
function look(change) {
  ask({ ...Object.assign(here, change), do: "look" });
  composer.clear();
  byId("drawer").hidePopover();
}

/** @param {View} view */
function showFrame(view) {
  places = view.places;
  const place = placeWith(view.place);
  const { dataset } = document.body;
  const moved = dataset.viewer !== view.person || dataset.key !== place.key;
  if (moved) {
    Object.assign(dataset, { viewer: view.person, key: place.key, kind: place.kind });
    // A reload, or a second tab, then opens the same view.
    history.replaceState(null, "", `?person=${view.person}&place=${place.key}`);
    document.title = `${view.person} in ${place.name} · Satti demo`;
    byId("where").textContent = place.name;
    byId("whose").textContent = view.person;
    byId("line").setAttribute("placeholder", `Message ${place.name} as ${view.person}`);
  }
  byId("open-drawer").classList.toggle(
    "unread",
    places.some(({ unread }) => unread),
  );
  patchChildren(
    byId("places"),
    places.map((each) => placeButton(each, each === place)),
  );
  patchChildren(
    byId("people"),
    view.people.map((name) => personButton(name, name === view.person)),
  );
  patchChildren(languages, view.languages.map(languageOption));
  languages.value = byId("messages").lang = view.language;
  return moved;
}

/** @param {string} id */
function placeWith(id) {
  return /** @type {Place} */ (places.find((place) => place.id === id));
}

/**
 * @param {Place} place
 * @param {boolean} current
 */
function placeButton({ id, name, kind, unread }, current) {
  const className = unread ? `${kind} unread` : kind;
  const button = make("button", { className, ariaCurrent: String(current) }, name);
  button.dataset.place = id;
  return button;
}

/**
 * @param {string} name
 * @param {boolean} current
 */
function personButton(name, current) {
  const button = make("button", {
    className: "avatar",
    title: name,
    ariaLabel: name,
    ariaPressed: String(current),
  });
  button.append(current ? name : name[0]);
  button.dataset.name = button.dataset.person = name;
  return button;
}

/** @param {string} code */
function languageOption(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code);
  return make("option", { value: code }, name ?? code);
}

/** @param {Reply} reply */
async function onReply({ view, notice, unsent, line, suggestions }) {
  const built = await chat.prepare(view);
  const moved = showFrame(view);
  chat.show(view, built);
  if (moved) chat.follow(linkedMessage);
  closeStaleMenu();
  if (notice) composer.tell(notice, unsent);
  if (suggestions) composer.suggest(line, suggestions);
}

/**
 * @param {string} id
 * @param {string} [message]
 */
function goTo(id, message) {
  const { key } = placeWith(id);
  if (key === document.body.dataset.key) chat.follow(message);
  linkedMessage = message;
  look({ place: key });
}

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target).closest("a[href='#'], button");
  if (!(target instanceof HTMLElement)) return;
  if (target.matches("a")) event.preventDefault();
  const data = target.dataset;
  const message = target.closest("article")?.id.slice(1);
  /** @param {string[]} [values] */
  const tap = (values) => {
    composer.tell("");
    ask({ do: "tap", message, control: data.control, values });
  };
  if (data.menu) openMenu(target, JSON.parse(data.menu), tap);
  else if (data.control) tap();
  else if (data.command) composer.compose(data.command);
  else if (data.place) goTo(data.place, data.message || undefined);
  else if ("dismiss" in data) ask({ do: "dismiss", message });
  else if (data.person) {
    linkedMessage = undefined;
    look({ person: data.person });
  }
});
languages.addEventListener("change", () => ask({ do: "speak", language: languages.value }));

listen(onReply, () => composer.tell("The demo has ended. Start it again with: satti demo"));
look({});
