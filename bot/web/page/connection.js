// The socket, which notices when it is lost and connects again. Nothing is queued or sent twice.

/** @import { Message, Request } from "./protocol.js" */

const PING_EVERY = 5000;
const ANSWER_WITHIN = 4000;
const OPEN_WITHIN = 10000;
const LONGEST_RETRY = 5000;
const UNREAD_AFTER = 10 * 60 * 1000;
const HERE_EVERY = 3000;

/** @type {WebSocket | undefined} */
let socket;
/** @type {(message: Message) => void} */
let onMessage;
/** @type {() => void} */
let onLost;
/** Where to carry on from after a break. */
let since = "";
let live = false;
let stopped = true;
let failures = 0;
/** For the next attempt, or for giving up on an answer. */
let timer = 0;
/** @type {number[]} How far the server's clock was ahead, less each message's time on the way. */
let leads = [];
let usedAt = Date.now();
let toldAt = 0;

/**
 * @param {(message: Message) => void} heard
 * @param {() => void} lost
 */
export function connect(heard, lost) {
  [onMessage, onLost, stopped] = [heard, lost, false];
  open();
}

export function stop() {
  stopped = true;
  drop();
}

/** Whether the page shows the table as it is now. */
export function isLive() {
  return live;
}

/** Returns the server's time, in seconds. */
export function now() {
  return Date.now() / 1000 + (leads.length ? Math.max(...leads) : 0);
}

/** @param {Request} request */
export function send(request) {
  if (!(live && socket)) return;
  socket.send(JSON.stringify(request));
  if (request.do === "move") ping();
}

/** @param {string} action */
export function tap(action) {
  send({ do: "tap", action });
}

function open() {
  drop();
  const table = location.pathname.split("/")[2] ?? "0";
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?table=${table}${since}`);
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = lose;
  timer = setTimeout(lose, OPEN_WITHIN);
}

/** @param {Message} message */
function hear(message) {
  if ("now" in message) leads = [...leads.slice(-2), message.now - Date.now() / 1000];
  const arrived = message.type === "scene" && !live;
  if (message.type === "scene") since = `&version=${message.version}&results=${message.results}`;
  if (arrived) [live, failures, toldAt] = [true, 0, 0];
  if (live) {
    clearTimeout(timer);
    timer = 0;
  }
  if (arrived) sayHere();
  onMessage(message);
}

function ping() {
  if (!live) return;
  send({ do: "ping", reading: isRead() });
  timer ||= setTimeout(lose, ANSWER_WITHIN);
}

function lose() {
  if (stopped) return;
  drop();
  // At random, so that a restart is not met by every page at once.
  timer = setTimeout(open, Math.min(300 * 2 ** failures++, LONGEST_RETRY) * (0.5 + Math.random()));
  onLost();
}

function drop() {
  clearTimeout(timer);
  if (socket) socket.onmessage = socket.onclose = null;
  socket?.close();
  [socket, live, timer] = [undefined, false, 0];
}

function isRead() {
  return !document.hidden && Date.now() - usedAt < UNREAD_AFTER;
}

/** Tells the server that they are reading this, so that chat leaves them alone. */
function sayHere() {
  if (!(live && isRead()) || Date.now() - toldAt < HERE_EVERY) return;
  toldAt = Date.now();
  send({ do: "here" });
}

function noteUse() {
  usedAt = Date.now();
  sayHere();
}

function check() {
  if (stopped || document.hidden) return;
  noteUse();
  if (socket) ping();
  else open();
}

setInterval(ping, PING_EVERY);
addEventListener("pointerdown", noteUse);
addEventListener("keydown", noteUse);
addEventListener("online", check);
addEventListener("offline", lose);
document.addEventListener("visibilitychange", check);
