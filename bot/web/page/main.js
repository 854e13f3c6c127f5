// Takes each message from the server to the part of the page that shows it.

/** @import { Hello, Message, Scene } from "./protocol.js" */
import { announce, chime, setTitle } from "./alerts.js";
import { actionButton, endWaiting } from "./bar.js";
import { connect, stop, tap } from "./connection.js";
import { applySettings, forgetArrangements, toggle } from "./device.js";
import { closeDialog } from "./dialog.js";
import { button, byId, fill } from "./dom.js";
import * as ending from "./ending.js";
import { prepareFlights } from "./flights.js";
import { rescueFocus } from "./focus.js";
import "./gestures.js";
import * as hand from "./hand.js";
import { showLanes } from "./lanes.js";
import { inline, paragraphs } from "./markup.js";
import { showMelds } from "./melds.js";
import { isMenuOpen, showMenu, showSheet } from "./menu.js";
import { fitPanel } from "./panels.js";
import { showSeats } from "./seats.js";
import { linkRefusal } from "./session.js";
import * as turn from "./turn.js";
import { learnWords, word } from "./words.js";

/** @type {Hello} */
let hello;
/** @type {Scene | undefined} */
let scene;

/** @param {Message} message */
function hear(message) {
  if (message.type === "pong") return;
  endWaiting();
  switch (message.type) {
    case "hello":
      hello = message;
      learnWords(hello);
      document.documentElement.classList.toggle("four-colour", hello.preferences.four_colour);
      break;
    case "scene":
      showScene(message);
      break;
    case "standings":
      ending.updateStandings(message);
      break;
    case "result":
      closeDialog();
      ending.open(message);
      break;
    case "sheet":
      showSheet(message);
      break;
    case "considered":
      turn.showAnswer(message);
      break;
    case "hint":
      if (message.stamp === scene?.you.stamp) turn.showNote(message.text);
      break;
    case "refused":
      if (message.do === "move") turn.withdraw();
      if (message.do === "tap") closeDialog();
      turn.showNote(message.text);
      break;
    case "go":
      ending.goTo(message.table);
      break;
    case "shut":
      document.documentElement.lang = message.language;
      forgetArrangements();
      showDoor(message.text);
      break;
  }
  refocus();
}

/** @param {Scene} next */
function showScene(next) {
  const { table, you, played } = next;
  const before = scene;
  scene = next;
  byId("room").hidden = false;
  byId("door").hidden = true;
  if (byId("offline").textContent) announce(word("reconnected"));
  byId("offline").textContent = "";
  ending.update(next, redraw);
  const inView = ending.lingering()?.deal ?? table.deal;
  const moves = played.filter(({ deal }) => deal === inView);
  const fly = prepareFlights(moves, you.seat);
  document.body.classList.toggle("no-hand", next.over || !you.hand);
  hand.showHand(next);
  turn.update(next);
  draw(next);
  fly();
  tell(next, before);
  if (isMenuOpen()) showMenu(hello, next);
}

/** @param {Scene} shown */
function draw({ table, you }) {
  const past = ending.lingering();
  const felt = past?.felt ?? table.felt;
  const box = byId("felt");
  fill(byId("title"), ...inline(table.title));
  fill(byId("terms"), ...inline(table.terms));
  fill(byId("notice"), ...inline(table.notice));
  fill(byId("tools"), hand.isFree() && you.hand && sortButton(), ...you.tools.map(actionButton));
  showSeats(past ? { ...table, felt, seats: past.seats } : table, you.seat);
  box.className = felt ? `of-${felt.kind}` : "";
  if (felt?.kind === "lanes") showLanes(box, felt);
  else if (felt) showMelds(box, felt, past ? null : you.turn, turn.choose);
  hand.place();
  turn.show();
  fitPanel();
}

function redraw() {
  if (scene) draw(scene);
  refocus();
}

function refocus() {
  rescueFocus(Boolean(scene?.you.turn?.digs));
}

/** Sorts a hand that they have arranged, and otherwise changes between suit and rank. */
function sortButton() {
  const sort = () => {
    if (!hand.isArranged())
      tap(`prefer:sort:${hello.preferences.sort === "suit" ? "rank" : "suit"}`);
    hand.forgetArrangement();
    if (scene) hand.showHand(scene);
  };
  return button("sort", "button", sort, word("sort"));
}

/**
 * Tells the player what has happened, in ways that need no looking.
 * @param {Scene} now
 * @param {Scene | undefined} before
 */
function tell({ table, you, played }, before) {
  for (const { seat, did } of played) {
    announce(word(seat === you.seat ? "youDid" : "said", { name: table.seats[seat].name, did }));
  }
  if (table.notice !== before?.table.notice) announce(table.notice);
  // Quick computers can bring the turn round again within one scene.
  const begun = !before?.you.turn || played.some(({ seat }) => seat !== you.seat);
  if (you.turn && begun) chime("turn");
  if (you.turn && (begun || you.stamp !== before?.you.stamp)) {
    announce(`${begun ? `${word("yourTurn")}.` : ""} ${you.status} ${you.turn.prompt}`);
  } else if (you.buttons.length && you.status !== before?.you.status) {
    announce(you.status);
  }
  setTitle(you.turn ? `🔔 ${word("yourTurn")}` : "", table.title);
}

function showLoss() {
  if (!scene) return;
  byId("offline").textContent = word("reconnecting");
  turn.withdraw();
  turn.show();
}

/**
 * Takes the table away for good, and says why.
 * @param {string} text
 * @param {HTMLElement[]} buttons
 */
function showDoor(text, ...buttons) {
  stop();
  closeDialog();
  scene = undefined;
  byId("room").hidden = true;
  byId("hand").replaceChildren();
  byId("door").hidden = false;
  byId("offline").textContent = "";
  fill(byId("door-text"), ...paragraphs(text), ...buttons);
  setTitle("Satti");
}

/**
 * Refuses a link. A browser that is signed in can carry on, but only when told as whom: on a
 * shared device, the link may have been someone else's.
 * @param {string} refusal
 */
function refuseLink(refusal) {
  showDoor(refusal);
  connect((message) => {
    if (message.type !== "hello") return stop();
    learnWords(message);
    const label = inline(word("continueAs", { name: message.name }));
    showDoor(
      refusal,
      button("continue", "button main", () => location.reload(), ...label),
    );
  }, stop);
}

applySettings();
byId("sound").addEventListener("click", () => toggle("sound"));
byId("open-menu").addEventListener("click", () => scene && showMenu(hello, scene));
addEventListener("resize", redraw);
addEventListener("click", refocus);

const refusal = await linkRefusal;
if (refusal) refuseLink(refusal);
else connect(hear, showLoss);
