// Deals a practice set, takes the student's number at each step, and then shows that step's working.
(() => {
  const { make, button, redraw, store, fields, feedback, numbers } = Work;
  const { edition, steps, looks, more } = Work.embedded("work-practice");
  const sets = [...document.querySelectorAll(".practice-set")];
  const asked = steps.filter(Boolean);
  const path = ["practice", edition];
  // `typed` holds each step's answer, `right` names those that were, and `verdict` is the last try's.
  const begin = (problem) => ({ problem, step: 0, typed: {}, right: [] });
  const state = () => store.get(...path);
  const change = (changes) => store.set(path, { ...state(), ...changes });
  const working = (problem) => [...sets[problem].querySelectorAll(".practice-step")];

  const [heading, slot, said] = [make("p", { "aria-live": "polite" }), make("div"), make("div", { "aria-live": "polite" })];
  const trouble = make("div", { role: "status" });
  const whileAsking = [
    make("button", { className: "main" }, "Check"),
    button("Hint", () => change({ isHinted: true })),
    button("Show this step", () => advance(), "quiet"),
  ];
  const dealer = button("Deal new points", deal, "quiet");
  const controls = make("div", { className: "controls" }, ...whileAsking, dealer);
  const bar = make("form", { className: "practice-bar", onsubmit: check }, heading, slot, controls, trouble, said);
  let field;

  const complain = (text) => trouble.replaceChildren(...(text ? [make("p", { className: "trouble" }, text)] : []));

  function advance(changes) {
    let step = state().step + 1;
    while (steps[step] === null) step += 1; // the t value is supplied
    change({ step, verdict: undefined, isHinted: false, ...changes });
    render();
    (step < steps.length ? field.inputs[0] : dealer).focus({ preventScroll: true });
    bar.scrollIntoView({ block: "nearest" });
  }

  function deal() {
    store.set(path, begin((state().problem + 1) % sets.length));
    render();
    field.inputs[0].focus({ preventScroll: true });
    sets[state().problem].scrollIntoView({ block: "center" });
  }

  async function check(event) {
    event.preventDefault();
    field.tidy();
    const before = state();
    const { name, size } = steps[before.step];
    const problem = fields.unreadable(before.typed[name], size);
    complain(problem);
    const loaded = !problem && (await Work.load(more[before.problem]).catch((error) => complain(error.message)));
    if (!loaded || JSON.stringify(state()) !== JSON.stringify(before)) return;
    const values = (each) => numbers.values(before.typed[each]);
    const verdict = feedback.withSection(numbers.lookUp(loaded.lookup, name, values(name), values), loaded.sections, name);
    feedback.remember(verdict, name, { title: `Practice by hand, ${name.replaceAll("_", " ")}`, anchor: "" });
    if (verdict.status === "correct") advance({ right: [...before.right, name] });
    else change({ verdict });
  }

  function makeField(question, shown) {
    const label = shown.querySelector(".practice-symbol math").cloneNode(true);
    field = fields.numberField({ ...question, label, name: question.name.replaceAll("_", " ") }, (texts) => {
      complain("");
      change({ typed: { ...state().typed, [question.name]: texts }, verdict: undefined });
    });
    field.element.addEventListener("focusin", () => Work.load(more[state().problem]).catch(() => {}));
    return field.element;
  }

  function render() {
    if (!state()) store.set(path, begin(Math.floor(Math.random() * sets.length)));
    const { problem, step, typed, right, verdict, isHinted } = state();
    const [question, shown] = [steps[step], working(problem)];
    sets.forEach((set, index) => (set.hidden = index !== problem));
    if (bar.parentNode !== sets[problem]) sets[problem].append(bar);
    shown.forEach((each, index) => {
      each.hidden = index >= step;
      each.classList.toggle("is-done", right.includes(steps[index]?.name));
    });
    for (const control of whileAsking) control.hidden = !question;
    redraw(slot, [problem, step], () => [question && makeField(question, shown[step])]);
    redraw(heading, [problem, step], () => {
      const wasRight = right.includes(steps.slice(0, step).findLast(Boolean)?.name) && "✓ That was right. ";
      if (!question) return [wasRight, `That is the whole calculation. You found ${right.length} of its ${asked.length} results yourself.`];
      return [wasRight, `Step ${asked.indexOf(question) + 1} of ${asked.length}. `, shown[step].querySelector("strong").cloneNode(true)];
    });
    redraw(said, [verdict, isHinted], () => [
      verdict && feedback.box(looks, verdict.status, verdict.message, verdict),
      isHinted && feedback.box(looks, "hint", question.hint),
    ]);
    if (question) field.show(typed[question.name]);
  }

  for (const fold of document.querySelectorAll(".practice-set > details")) {
    fold.replaceWith(...fold.querySelectorAll(".practice-step"));
  }
  store.watch(render);
})();
