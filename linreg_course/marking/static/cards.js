// A card holds one answer, and a case for each submission that gave it.

export const hasMark = (one) => one.points !== null;
export const isOpen = (card) => !card.cases.every(hasMark);
export const lines = (comment) => comment.split("\n").map((line) => line.trim()).filter(Boolean);

/** Whom the next mark goes to. A late copy does not disturb those already marked. */
export function chosen(card) {
  return card.ticked ?? (isOpen(card) ? card.cases.filter((one) => !hasMark(one)) : card.cases);
}

export const inView = (card) => card.viewed ?? chosen(card)[0] ?? card.cases[0];
export const commentOn = (card) => card.draft ?? (chosen(card)[0] ?? card.cases[0]).comment;

/** Returns what is to be saved. `pointsFor` gives each case its points. */
export function decide(card, pointsFor, marker) {
  return chosen(card).map((one) => {
    const points = pointsFor(one), comment = card.draft ?? one.comment;
    const marks = points === null ? [] : [{ marker, points, comment }];
    Object.assign(one, { points, comment, marks, isDisputed: false });
    return { case: one.id, points, comment, replaces: one.replaces };
  });
}

/** The open cards from `place` on, going round. */
export function openFrom(pile, place) {
  return [...pile.cards.slice(place), ...pile.cards.slice(0, place)].filter(isOpen);
}

/** Each line of a comment, for any card on this question. A line keeps its place, and so its key. */
export function phrases(pile, question) {
  const known = (pile.phrases ??= new Map()).get(question) ?? new Set();
  for (const card of pile.cards.filter((each) => each.question === question)) {
    for (const one of card.cases) lines(one.comment).forEach((line) => known.add(line));
  }
  pile.phrases.set(question, known);
  return [...known];
}

/** The marks that get a button: every half point, where those are few. */
export function offered(outOf) {
  const step = outOf <= 5 ? 0.5 : 1, points = [];
  for (let each = 0; each < Math.min(outOf, 10); each += step) points.push(each);
  return [...points, outOf];
}
