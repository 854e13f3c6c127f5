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
/** @type {Scene | undefined} It is behind `scene` for a moment at the end of a deal. */
let drawn;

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
      showSplash(message.text);
      break;
  }
  refocus();
}

/** @param {Scene} next */
function showScene(next) {
  const { table, you, played } = next;
  scene = next;
  byId("room").hidden = false;
  byId("splash").hidden = true;
  if (byId("offline").textContent) announce(word("reconnected"));
  byId("offline").textContent = "";
  for (const { seat, did } of played) {
    announce(word(seat === you.seat ? "youDid" : "said", { name: table.seats[seat].name, did }));
  }
  ending.update(next, redraw);
  const inView = played.filter(({ deal }) => deal === ending.inView().table.deal);
  const fly = prepareFlights(inView, you.seat);
  draw(played.some(({ seat }) => seat !== you.seat));
  fly();
  if (isMenuOpen()) showMenu(hello, next);
}

/** @param {boolean} othersMoved */
function draw(othersMoved) {
  const before = drawn;
  drawn = ending.inView();
  const { table, you, over } = drawn;
  const { felt } = table;
  const box = byId("felt");
  document.body.classList.toggle("no-hand", over || !you.hand);
  box.className = felt ? `of-${felt.kind}` : "";
  fill(byId("title"), ...inline(table.title));
  fill(byId("terms"), ...inline(table.terms));
  fill(byId("notice"), ...inline(table.notice));
  showSeats(table, you.seat);
  hand.showHand(drawn);
  fill(byId("tools"), hand.isFree() && you.hand && sortButton(), ...you.tools.map(actionButton));
  turn.update(drawn);
  if (felt?.kind === "lanes") showLanes(box, felt);
  else if (felt) showMelds(box, felt, you.turn, turn.choose);
  turn.markTargets();
  fitPanel();
  tell(drawn, before, othersMoved);
}

function redraw() {
  if (scene) draw(false);
  refocus();
}

function refocus() {
  rescueFocus(Boolean(drawn?.you.turn?.digs));
}

/** Sorts a hand that they have arranged, and otherwise changes between suit and rank. */
function sortButton() {
  const sort = () => {
    if (!hand.isArranged())
      tap(`prefer:sort:${hello.preferences.sort === "suit" ? "rank" : "suit"}`);
    hand.forgetArrangement();
    redraw();
  };
  return button("sort", "button", sort, word("sort"));
}

/**
 * Tells the player what has happened, in ways that need no looking.
 * @param {Scene} now
 * @param {Scene | undefined} before
 * @param {boolean} othersMoved
 */
function tell({ table, you }, before, othersMoved) {
  if (table.notice !== before?.table.notice) announce(table.notice);
  // Quick computers can bring the turn round again within one scene.
  const begun = !before?.you.turn || othersMoved;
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
function showSplash(text, ...buttons) {
  stop();
  closeDialog();
  scene = undefined;
  byId("room").hidden = true;
  byId("hand").replaceChildren();
  byId("splash").hidden = false;
  byId("offline").textContent = "";
  fill(byId("splash-text"), ...paragraphs(text), ...buttons);
  setTitle("Satti");
}

/**
 * Refuses a link. A browser that is signed in can carry on, but only when told as whom: on a
 * shared device, the link may have been someone else's.
 * @param {string} refusal
 */
function refuseLink(refusal) {
  showSplash(refusal);
  connect((message) => {
    if (message.type !== "hello") return stop();
    learnWords(message);
    const label = inline(word("continueAs", { name: message.name }));
    showSplash(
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
