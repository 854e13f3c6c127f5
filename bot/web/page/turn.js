// Making a move: what is offered for the cards that are picked, and sending the one chosen.

/** @import { Choice, Offer, Place, Scene } from "./protocol.js" */
import { announce } from "./alerts.js";
import { actionButton, discordLink, showBar } from "./bar.js";
import { isLive, now, send } from "./connection.js";
import { all, button, byId, classes } from "./dom.js";
import { dismiss } from "./ending.js";
import * as hand from "./hand.js";
import { inline } from "./markup.js";
import { isRepeat } from "./repeats.js";
import { word } from "./words.js";

/** @type {Scene} */
let scene;
/** @type {Choice | null} What the picked cards or a dig would do, or a question before a move. */
let choice = null;
/** @type {Offer | null} */
let dig = null;
/** Counts what has been asked, so that an answer that comes too late is known. */
let question = 0;
let unanswered = false;
/** A hint or a refusal, which is shown until they do something else. */
let note = "";
let sent = false;

/** @param {Scene} next */
export function update(next) {
  const before = /** @type {Scene | undefined} */ (scene);
  const { stamp, turn, status } = next.you;
  const moved = before?.you.stamp !== stamp || Boolean(before.you.turn) !== Boolean(turn);
  scene = next;
  if (before?.you.status !== status || before.table.notice !== next.table.notice) note = "";
  if (moved) {
    // One card left picked after a draw would be a single tap from the pile.
    if (before?.you.turn?.digs && hand.picked().length === 1) hand.pickOnly([]);
    withdraw();
  }
  if (moved || (unanswered && isLive())) reconsider();
  show();
}

/** Forgets a move that has been sent, as it has been made, refused or lost. */
export function withdraw() {
  sent = false;
  for (const card of hand.heldCards()) card.classList.remove("sent", "dropped");
  hand.place();
}

/** @param {string} text */
export function showNote(text) {
  note = text;
  announce(text);
  show();
}

/** @param {Choice & {question: number}} answer */
export function showAnswer(answer) {
  if (answer.question === question) put(answer);
}

/**
 * @param {HTMLButtonElement} card
 * @param {MouseEvent} event
 */
export function tapCard(card, event) {
  if (!hand.isFree()) return choose(offersFor(card)[0], event, [card]);
  const picked = hand.picked();
  hand.pickOnly(picked.includes(card) ? picked.filter((c) => c !== card) : [...picked, card]);
  reconsider();
  show();
}

/**
 * @param {HTMLButtonElement} card
 * @param {Place} place
 */
export function drop(card, place) {
  const offers = offersFor(card).filter((offer) => reaches(offer, place));
  const kept = place === "pile" && scene.you.turn?.kept?.[hand.codeOf(card)];
  if (kept) showNote(kept);
  if (!offers.length) return;
  if (!hand.picked().includes(card)) hand.pickOnly([card]);
  if (hand.picked().length === 1) reconsider();
  if (offers.length === 1) choose(offers[0], null, hand.isFree() ? hand.picked() : [card]);
  else put({ prompt: choice?.prompt ?? scene.you.turn?.prompt ?? "", offers });
}

/**
 * Makes a move, or first asks its question or shows what it would bring.
 * @param {Offer | undefined} offer
 * @param {MouseEvent | null} event
 * @param {HTMLElement[]} cards Those of the hand that it plays.
 */
export function choose(offer, event, cards = hand.picked()) {
  if (!offer || sent || !isLive() || isRepeat(event)) return;
  if (offer.ask) {
    put({ prompt: offer.ask, offers: [{ ...offer, ask: undefined, danger: true }] });
  } else if (offer.place !== undefined) {
    dig = offer;
    send({ do: "preview", question: ++question, move: offer.move });
  } else {
    sent = true;
    for (const card of scene.you.turn?.digs ? [] : cards) card.classList.add("sent");
    send({ do: "move", stamp: scene.you.stamp, move: offer.move, at: now() });
    dismiss();
  }
}

/**
 * Marks where the dragged or picked cards can go, and the place that they are over.
 * @param {HTMLButtonElement} card
 * @param {Place} [over]
 */
export function markTargets(card = hand.picked()[0], over = undefined) {
  const offers = card ? offersFor(card) : [];
  for (const element of all(byId("felt"), "[data-at]")) {
    const place = element.dataset.at ?? "";
    const target = offers.some((offer) => offer.at === place);
    element.classList.toggle("target", target);
    element.classList.toggle("over", target && place === over);
  }
  all(byId("felt"), ".pile .card").forEach((discard, at) => {
    discard.classList.toggle("dug", at >= (dig?.place ?? Infinity));
  });
}

export function show() {
  const { turn, status, buttons } = scene.you;
  const live = isLive() ? turn : null;
  const picked = hand.picked();
  const prompt = choice?.prompt ?? (turn ? `**${word("yourTurn")}** · ${turn.prompt}` : "");
  const cancellable = choice || note || picked.length > 0;
  hand.enable(live && Object.keys(live.cards));
  byId("bar").classList.toggle("on-turn", Boolean(live));
  showBar(note || `${status}\n${prompt}`, live ? offered().map(offerButton) : [], [
    ...buttons.map(actionButton),
    ...(scene.table.deal || scene.over ? [] : [discordLink(scene.table)]),
    ...(cancellable ? [cancelButton()] : []),
  ]);
  markTargets();
}

function offered() {
  const { turn } = scene.you;
  const picked = hand.picked();
  if (!turn || choice?.offers.length) return choice?.offers ?? [];
  return turn.digs || !picked.length ? turn.offers : offersFor(picked[0]);
}

/**
 * Returns the moves of a card: alone, or with the others if it is one of several picked.
 * @param {HTMLButtonElement} card
 */
function offersFor(card) {
  const picked = hand.picked();
  if (picked.length > 1 && picked.includes(card)) return dig ? [] : (choice?.offers ?? []);
  return scene.you.turn?.cards[hand.codeOf(card)] ?? [];
}

/**
 * Returns whether a drop there makes this move. A new meld can be put anywhere but the pile.
 * @param {Offer} offer
 * @param {Place} place
 */
function reaches({ at }, place) {
  return !at || at === place || (at === "melds" && place !== "pile");
}

/** @param {Offer} offer */
function offerButton(offer) {
  const { danger, at } = offer;
  const discard = at === "pile" && !scene.you.turn?.digs;
  const kind = classes({ button: true, main: !danger && !discard, discard, danger });
  const key = [offer.move, offer.ask].filter(Boolean).join(" ");
  return button(key, kind, (event) => choose(offer, event), ...inline(offer.label));
}

/** @param {Choice} next */
function put(next) {
  [choice, note, unanswered] = [next, "", false];
  announce(next.prompt);
  show();
}

/** Asks what the picked cards would do, as nothing said before still holds. */
function reconsider() {
  const cards = hand.picked().map(hand.codeOf);
  question++;
  [choice, dig] = [null, null];
  note = (cards.length === 1 && scene.you.turn?.kept?.[cards[0]]) || "";
  unanswered = cards.length > 1;
  if (unanswered) send({ do: "pick", question, cards });
}

function cancelButton() {
  const label = choice || hand.picked().length ? "cancel" : "close";
  return button("cancel", "button", cancel, word(label));
}

function cancel() {
  hand.pickOnly([]);
  reconsider();
  show();
}

byId("felt").addEventListener("click", ({ target }) => {
  // Not the pile: a discard takes its button, or a drag.
  const place = /** @type {Element} */ (target).closest(".meld.target, .melds.target");
  if (place instanceof HTMLElement) drop(hand.picked()[0], place.dataset.at ?? "");
});
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !scene || byId("dialog").hasAttribute("open")) return;
  cancel();
  dismiss();
});
