// Who is looking and where, and what each tap on the page does.
import * as chat from "./chat.js";
import * as composer from "./composer.js";
import { byId, make, patchChildren } from "./dom.js";
import { closeStaleMenu, openMenu } from "./menu.js";
import { ask, listen } from "./socket.js";

const here = { person: "", place: "", ...Object.fromEntries(new URLSearchParams(location.search)) };
let places = [];
let linkedMessage;

function look(change) {
  ask({ ...Object.assign(here, change), do: "look" });
  composer.clear();
  byId("drawer").hidePopover();
}

function showFrame(view) {
  places = view.places;
  const place = places.find(({ id }) => id === view.place);
  const { dataset } = document.body;
  const moved = dataset.viewer !== view.person || dataset.key !== place.key;
  if (moved) {
    Object.assign(dataset, { viewer: view.person, key: place.key, kind: place.kind });
    // A reload, or a second tab, then opens the same view.
    history.replaceState(null, "", `?person=${view.person}&place=${place.key}`);
    document.title = `${view.person} in ${place.name} · Satti demo`;
    byId("where").textContent = place.name;
    byId("whose").textContent = view.person;
    byId("line").placeholder = `Message ${place.name} as ${view.person}`;
  }
  byId("open-drawer").classList.toggle("unread", places.some(({ unread }) => unread));
  patchChildren(byId("places"), places.map((each) => placeButton(each, each === place)));
  patchChildren(byId("people"), view.people.map((name) => personButton(name, name === view.person)));
  patchChildren(byId("language"), view.languages.map(languageOption));
  byId("language").value = byId("messages").lang = view.language;
  return moved;
}

function placeButton({ id, name, kind, unread }, current) {
  const className = unread ? `${kind} unread` : kind;
  const button = make("button", { className, ariaCurrent: current }, name);
  button.dataset.place = id;
  return button;
}

function personButton(name, current) {
  const button = make("button", { className: "avatar", title: name, ariaLabel: name, ariaPressed: current });
  button.append(current ? name : name[0]);
  button.dataset.name = button.dataset.person = name;
  return button;
}

function languageOption(code) {
  return make("option", { value: code }, new Intl.DisplayNames(code, { type: "language" }).of(code));
}

async function onReply({ view, notice, unsent, line, suggestions }) {
  const built = await chat.prepare(view);
  const moved = showFrame(view);
  chat.show(view, built);
  if (moved) chat.follow(linkedMessage);
  closeStaleMenu();
  if (notice) composer.tell(notice, unsent);
  if (suggestions) composer.suggest(line, suggestions);
}

function goTo(id, message) {
  const { key } = places.find((place) => place.id === id);
  if (key === document.body.dataset.key) chat.follow(message);
  linkedMessage = message;
  look({ place: key });
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("a[href='#'], button");
  if (!target) return;
  if (target.matches("a")) event.preventDefault();
  const data = target.dataset;
  const message = target.closest("article")?.id.slice(1);
  const tap = (values) => {
    composer.tell("");
    ask({ do: "tap", message, control: data.control, values });
  };
  if (data.menu) openMenu(target, tap);
  else if (data.control) tap();
  else if (data.command) composer.compose(data.command);
  else if (data.place) goTo(data.place, data.message || undefined);
  else if ("dismiss" in data) ask({ do: "dismiss", message });
  else if (data.person) {
    linkedMessage = undefined;
    look({ person: data.person });
  }
});
byId("language").addEventListener("change", ({ target }) => ask({ do: "speak", language: target.value }));

listen(onReply, () => composer.tell("The demo has ended. Start it again with: satti demo"));
look({});
