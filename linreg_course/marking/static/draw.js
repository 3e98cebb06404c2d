// Draws the page. Students' words go in as text; only the server's own templates go in as HTML.

import { chosen, commentOn, hasMark, inView, isOpen, lines, offered, phrases } from "./cards.js";

export const PHRASE_KEYS = "qwertyuiop";
// A long line that a student broke in mid-sentence, to suit a code cell.
const WRAPPED = /(?<=[^\n]{60}[\p{L},]) ?\r?\n *(?=\p{Ll})/gu;
export const $ = (selector) => document.querySelector(selector);
export const count = (n, thing) => `${n} ${thing}${n === 1 ? "" : "s"}`;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function button(key, label, isPressed, onclick) {
  const element = make("button", { onclick }, make("span", {}, label));
  if (key) element.append(make("kbd", {}, key));
  element.setAttribute("aria-pressed", isPressed);
  return element;
}

/** Replaces the children, and leaves the keyboard on the control that takes its one's place. */
function refill(parent, children) {
  const controls = () => [...parent.querySelectorAll("button, input")];
  const focused = controls().indexOf(document.activeElement);
  parent.replaceChildren(...children);
  controls()[focused]?.focus();
}

const drawn = new WeakMap();

function setHtml(element, html) {
  if (drawn.get(element) !== html) element.innerHTML = html;
  drawn.set(element, html);
}

export function progress(piles, current, card, actions) {
  refill($("#piles"), piles.map((pile) => {
    const left = pile.cards.filter(isOpen).length;
    const tab = make(
      "button",
      { onclick: () => actions.open(pile) },
      make("span", { innerHTML: pile.title }),
      make("small", {}, left ? `${left} left` : "done"),
    );
    tab.setAttribute("aria-current", pile === current);
    return tab;
  }));
  const strip = $("#strip"), cards = current?.cards ?? [];
  if (drawn.get(strip) !== cards) {
    drawn.set(strip, cards);
    strip.replaceChildren(...cards.map((each) => {
      return make("i", { title: each.cases[0].who, onclick: () => actions.show(current, each) });
    }));
    const names = cards.flatMap((each) => each.cases.map((one) => one.who));
    $("#students").replaceChildren(...[...new Set(names)].map((value) => make("option", { value })));
  }
  cards.forEach((each, place) => {
    const look = each === card ? "here" : isOpen(each) ? "" : "done";
    if (strip.children[place].className !== look) strip.children[place].className = look;
  });
}

export function answer(pile, card, guide, actions) {
  const isCopied = card.cases.length > 1;
  setHtml($("#guide"), guide ?? "");
  $("#who").textContent = isCopied ? `${card.cases.length} copies, word for word` : inView(card).who;
  $("#place").textContent = `${pile.cards.indexOf(card) + 1} of ${pile.cards.length}`;
  $("#answer").hidden = card.text === null;
  $("#answer").textContent = card.text?.replace(WRAPPED, " ");
  $("#notices").replaceChildren(...card.cases.flatMap((one) => notice(one, isCopied, card)));
  $("#copies").hidden = !isCopied;
  refill($("#copies ul"), isCopied ? card.cases.map((one) => copy(card, one, actions)) : []);
  marks(card, actions);
  comment(pile, card, actions);
}

function notice(one, isCopied, card) {
  if (!one.marks.length || (hasMark(one) && isCopied)) return [];
  if (hasMark(one)) {
    const what = card.settling ? "Settled" : `Marked ${one.points} of ${card.outOf}`;
    return make("p", { className: "given" }, `${what} by ${one.marks.map((m) => m.marker).join(" and ")}`);
  }
  const why = one.isDisputed
    ? "Markers differ. Give the mark that stands."
    : "This answer changed after it was marked. Mark it again.";
  const given = one.marks.map(({ marker, points, comment }) => {
    return make("li", {}, `${marker} gave ${points}${comment && `: ${comment}`}`);
  });
  const heading = make("strong", {}, isCopied ? `${one.who}: ${why}` : why);
  return make("div", { className: "reason" }, heading, make("ul", {}, ...given));
}

function copy(card, one, actions) {
  const tick = make("input", {
    type: "checkbox",
    checked: chosen(card).includes(one),
    onchange: () => actions.tick(one),
  });
  tick.setAttribute("aria-label", `Mark ${one.who}`);
  const name = button("", one.who, one === inView(card), () => actions.view(one));
  const given = hasMark(one) ? `${one.points} of ${card.outOf}. ${one.comment}` : "";
  return make("li", {}, tick, name, make("small", {}, given));
}

function marks(card, actions) {
  const cases = chosen(card);
  refill($("#marks"), (card.settling ? [1] : offered(card.outOf)).map((points) => {
    const whole = Math.floor(points), isHalf = points - whole === 0.5;
    const hasDigit = whole <= 9 && (isHalf || points === whole) && !card.settling;
    const key = hasDigit ? `${isHalf ? "⇧" : ""}${whole}` : "F";
    const label = card.settling || (isHalf ? `${whole || ""}½` : `${points}`);
    const isGiven = cases.length > 0 && cases.every((one) => one.points === points);
    // The second click of a double click would fall on the next answer.
    return button(key, label, isGiven, ({ detail }) => detail < 2 && actions.give(points));
  }));
  $("#typing").hidden = $("#commenting").hidden = Boolean(card.settling);
  Object.assign($("#other"), { max: card.outOf, value: "" });
  $("#clear").disabled = !cases.some(hasMark);
}

function comment(pile, card, actions) {
  const text = commentOn(card);
  if ($("#comment").value !== text) $("#comment").value = text;
  $("#draft").textContent = card.draft ? "is saved with the mark" : "";
  refill($("#phrases"), phrases(pile, card.question).map((phrase, place) => {
    const key = PHRASE_KEYS[place]?.toUpperCase();
    return button(key, phrase, lines(text).includes(phrase), () => actions.phrase(place));
  }));
}

export function details(known) {
  const waiting = known?.problem ? make("p", { className: "reason" }, known.problem).outerHTML : "";
  setHtml($("#numbers"), known?.numbers ?? waiting);
  setHtml($("#evidence"), known?.evidence ?? "");
}

/** Between piles, so that a key meant for one question never lands on the next. */
export function rest(pile, following) {
  const blanks = pile?.blanks ? ` Blank answers (${pile.blanks}) count as 0.` : "";
  $("#rest h2").textContent = !following
    ? "Nothing is left to mark"
    : pile.question
    ? "This question is marked"
    : "The review list is settled";
  $("#rest p").textContent = following
    ? blanks
    : `Finish puts the marks into the gradebook, the report and the feedback.${blanks}`;
  $("#back").hidden = !pile;
  $("#onward").innerHTML = `${following ? `On to ${following.title}` : "Finish"} <kbd>Enter</kbd>`;
  setHtml($("#guide"), "");
  details();
}

export function saving({ waiting, problem }) {
  $("#saving").textContent = problem ? "Not saved" : waiting.length ? "Saving…" : "All saved";
  const text = `${count(waiting.length, "mark")} not saved, so marking is paused. ${problem}`;
  alarm(problem && text);
}

export function alarm(text) {
  $("#problem").hidden = !text;
  if ($("#problem span").textContent !== text) $("#problem span").textContent = text;
}

export function news(title, text) {
  $("#news h2").textContent = title;
  $("#news pre").textContent = text;
  $("#news").showModal();
}
