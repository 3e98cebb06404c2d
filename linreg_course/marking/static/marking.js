// Where the marker is, and what each key and button does.

import * as cards from "./cards.js";
import * as draw from "./draw.js";
import { $ } from "./draw.js";
import { ask, Details, Outbox } from "./server.js";

const AHEAD = 4; // cards whose details are fetched before they are shown

let work = { piles: [] }, pile, card, details;
let trail = []; // what has been marked, latest last
const outbox = new Outbox(() => draw.saving(outbox));

const say = (text) => $("#said").textContent = text;
const unfinished = () => work.piles.find((each) => each.cards.some(cards.isOpen));
const place = () => card ? pile.cards.indexOf(card) : pile.cards.length;

function begin(loaded) {
  [work, trail, details] = [loaded, [], new Details(showDetails)];
  document.title = `Marking ${work.set}`;
  $("#set").textContent = work.set;
  $("#marker").textContent = `as ${work.marker}${work.share && `, share ${work.share}`}`;
  draw.saving(outbox);
  if (unfinished()) open(unfinished());
  else show(work.piles[0], null);
}

function open(next) {
  show(next, next.cards.find(cards.isOpen) ?? next.cards[0]);
}

function show(nextPile, nextCard) {
  // A choice among copies lasts only while it is in sight.
  if (card && card !== nextCard) card.ticked = card.viewed = undefined;
  [pile, card] = [nextPile, nextCard];
  redraw();
  $("#reading").scrollTop = 0;
  if (!card) $("#onward").focus();
  else if (!document.activeElement.matches("#card button")) $("#reading").focus();
}

function redraw() {
  $("#card").hidden = $("#numbers").hidden = !card;
  $("#guide").hidden = !card?.question;
  $("#rest").hidden = Boolean(card);
  draw.progress(work.piles, pile, card, actions);
  if (!card) return draw.rest(pile, unfinished());
  draw.answer(pile, card, work.guides[card.question], actions);
  const ahead = [...cards.openFrom(pile, place() + 1).slice(0, AHEAD), pile.cards[place() + 1]];
  details.want([card, ...ahead].filter(Boolean).map((each) => cards.inView(each).id));
  showDetails();
}

function showDetails() {
  if (card) draw.details(details.known.get(cards.inView(card).id));
}

function save(pointsFor) {
  outbox.add(cards.decide(card, pointsFor, work.marker));
  card.draft = undefined;
}

function give(points) {
  if (!card || outbox.problem) return;
  if (points > card.outOf) return say(`This is out of ${card.outOf}.`);
  const given = cards.chosen(card);
  if (!given.length) return say("Tick at least one student.");
  if (card.text === null && !details.known.get(given[0].id)?.evidence) {
    return say("The reason is not on the page yet.");
  }
  save(() => points);
  const who = given.length > 1 ? `${given.length} copies` : given[0].who;
  say(`${who}: ${card.settling ? "settled" : `${points} of ${card.outOf}`}. Z goes back.`);
  trail.push([pile, card]);
  card.ticked = card.viewed = undefined;
  show(pile, cards.openFrom(pile, place())[0]);
}

function giveByDigit(points) {
  if (card?.settling) say("Press F to settle this, or → to leave it.");
  else give(points);
}

function takeBack() {
  if (!card || outbox.problem || !cards.chosen(card).some(cards.hasMark)) return;
  card.ticked = cards.chosen(card).filter(cards.hasMark);
  save(() => null);
  say("The mark is taken back.");
  redraw();
}

/** On a marked answer a comment is saved now. Otherwise it waits for the mark. */
function setComment(text) {
  card.draft = text.toWellFormed().trim();
  if (cards.chosen(card).length && cards.chosen(card).every(cards.hasMark)) {
    save((one) => one.points);
  }
}

function phrase(number) {
  const line = card && !card.settling && cards.phrases(pile, card.question)[number];
  if (!line) return;
  setComment(toggled(cards.lines(cards.commentOn(card)), line).join("\n"));
  redraw();
}

function toggled(list, item) {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
}

function tick(one) {
  card.ticked = toggled(cards.chosen(card), one);
  redraw();
}

function view(one) {
  card.viewed = one;
  redraw();
}

function step(by) {
  if (pile?.cards[place() + by]) show(pile, pile.cards[place() + by]);
}

function goBack() {
  if (trail.length) show(...trail.pop());
  else step(-1);
}

function find(text) {
  const fits = (one) => one.who.toLowerCase().includes(text.trim().toLowerCase());
  const found = [...pile.cards.slice(place() + 1), ...pile.cards].find((c) => c.cases.some(fits));
  if (!found) return say(`Nobody here is called ${text}.`);
  found.viewed = found.cases.find(fits);
  show(pile, found);
}

const hasDrafts = () => work.piles.some((each) => each.cards.some((one) => one.draft));

async function finish() {
  if (hasDrafts() && !confirm("A comment on an answer with no mark will be lost. Finish?")) return;
  document.body.inert = true;
  $("#finish").textContent = "Updating…";
  let news;
  try {
    await outbox.flush();
    if (outbox.problem) return;
    begin(await ask("finish", {}));
    news = ["The grades are up to date", work.news.join("\n")];
  } catch (error) {
    news = ["Your marks are saved, but the grades are not updated", error.message];
  } finally {
    document.body.inert = false;
    $("#finish").textContent = "Finish";
  }
  draw.news(...news);
}

const actions = { open, show, give, phrase, tick, view };
const KEYS = {
  arrowleft: () => step(-1),
  arrowright: () => step(1),
  z: goBack,
  n: () => pile && show(pile, cards.openFrom(pile, place() + 1)[0]),
  f: () => give(card?.outOf),
  x: takeBack,
  c: () => $("#comment").focus(),
  m: () => $("#other").focus(),
  s: () => $("#find").focus(),
  "?": () => $("#keys").showModal(),
};
[...draw.PHRASE_KEYS].forEach((key, number) => KEYS[key] = () => phrase(number));

function actionFor({ key, code }) {
  if (/^\d$/.test(key)) return () => giveByDigit(Number(key));
  // By its place on the keyboard, since what Shift makes of a digit differs between layouts.
  if (/^Digit\d$/.test(code)) return () => giveByDigit(Number(code.at(-1)) + 0.5);
  return KEYS[key.toLowerCase()];
}

function inField(event) {
  const field = event.target, isEnter = event.key === "Enter" && !event.shiftKey;
  if (event.isComposing || !(isEnter || event.key === "Escape")) return;
  event.preventDefault();
  const isMark = isEnter && field.id === "other", points = field.valueAsNumber;
  if (isMark && !field.reportValidity()) return;
  $("#reading").focus();
  if (isMark) give(points);
  else if (card) redraw();
}

document.addEventListener("keydown", (event) => {
  if (document.body.inert || $("dialog[open]")) return;
  if (event.target.matches("textarea, input:not([type=checkbox])")) return inField(event);
  const action = !(event.ctrlKey || event.metaKey || event.altKey) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  // A key held down may leaf through the cards, but never marks them.
  if (!event.repeat || event.key.startsWith("Arrow")) action();
});

$("#comment").oninput = (event) => card.draft = event.target.value;
$("#comment").onblur = () => card?.draft !== undefined && setComment(card.draft);
$("#find").onchange = ({ target }) => {
  const text = target.value;
  target.value = "";
  $("#reading").focus();
  if (text) find(text);
};
// After a click, Space must scroll the next answer and not mark it.
$("#marks").onclick = ({ detail }) => detail && card && $("#reading").focus();
$("#previous").onclick = KEYS.arrowleft;
$("#next").onclick = KEYS.arrowright;
$("#help").onclick = KEYS["?"];
$("#clear").onclick = takeBack;
$("#back").onclick = goBack;
$("#finish").onclick = finish;
$("#onward").onclick = () => unfinished() ? open(unfinished()) : finish();
$("#retry").onclick = () => outbox.waiting.length ? outbox.flush() : location.reload();
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector("button").onclick = () => dialog.close();
  dialog.onclose = () => $(card ? "#reading" : "#onward").focus();
}
addEventListener("beforeunload", (event) => {
  if (outbox.waiting.length || hasDrafts()) event.preventDefault();
});

ask("piles").then(begin, (error) => draw.alarm(error.message));
