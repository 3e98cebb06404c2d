// Puts a set's fields, editors, verdicts and hints in their places.
(() => {
  const { make, button, redraw, store, fields, feedback, set, Sheet } = Work;
  const looks = { ...set.looks, unchecked: ["•", "Not checked yet"] };
  const label = (cell) => `Answer to question ${set.questions[cell.questions[0]].number}`;
  const checks = (cell) => cell.questions.map((name) => `check:${name}`);

  function verdictView(cell, name, lookCloser) {
    const element = make("div", { "aria-live": "polite" });
    const subject = cell.questions.length > 1 ? `: ${name}` : "";
    const box = ({ status, message, section }) => feedback.box(looks, status, message, { section, subject });
    store.watch(() => {
      const sheet = new Sheet();
      const [verdict, status] = [sheet.verdict(name), sheet.status(name)];
      element.closest(".answer")?.setAttribute("data-status", status);
      redraw(element, [verdict, status], () => {
        if (status === "recorded" && !verdict.message) return [make("p", { className: "note" }, "Kept as you type. A person marks this answer.")];
        if (status === "changed") {
          const said = make("details", {}, make("summary", {}, "What your last try was told"), make("p", {}, ...feedback.prose(verdict.message, verdict.section)));
          const changed = box({ status });
          if (["mistake", "wrong", "error"].includes(verdict.status)) changed.append(said);
          return [changed];
        }
        if (!verdict || verdict.isStale) return [];
        const shown = box(verdict);
        if (verdict.isPartial && location.protocol !== "file:") {
          shown.append(make("div", { className: "controls" }, button("Look closer", lookCloser), make("span", { className: "note" }, "This loads Python, which can follow your own numbers.")));
        }
        return [shown];
      });
    });
    return element;
  }

  function hintView(cell) {
    const hints = cell.questions.flatMap((name) => set.questions[name].hints);
    const path = ["set", set.name, "hints", cell.key];
    const list = make("div", { "aria-live": "polite" });
    const given = () => Math.min(store.get(...path) ?? 0, hints.length);
    const opener = button("Hint", () => store.set(path, given() < hints.length ? given() + 1 : undefined));
    opener.hidden = !hints.length;
    store.watch(() => {
      opener.textContent = !given() ? "Hint" : given() < hints.length ? "Next hint" : `Hide the hint${given() > 1 ? "s" : ""}`;
      while (list.children.length > given()) list.lastChild.remove();
      for (let i = list.children.length; i < given(); i += 1) {
        list.append(feedback.box(looks, "hint", hints[i], { subject: hints.length > 1 ? ` ${i + 1} of ${hints.length}` : "" }));
      }
    });
    return { opener, list };
  }

  // Why a cell's failure may not be its own fault.
  function trouble(cell, { failed, blank, cells, verdicts }) {
    if (!cells[cell.key].failure && !cell.questions.some((name) => verdicts[name].status === "error")) return "";
    const [unanswered, broken] = [blank, failed].map((keys) => keys.find((key) => key !== cell.key));
    if (unanswered) return `This uses your answer to question ${set.questions[unanswered].number}, which is still blank.`;
    return broken ? `This uses ${set.describe(broken)}, which has an error too.` : "";
  }

  function codeCell(root, cell) {
    const isAnswer = cell.kind === "code";
    const view = new Work.Cell(root, {
      isAnswer,
      label: isAnswer ? label(cell) : "Code",
      original: cell.source,
      describe: set.describe,
      owner: () => new Sheet().student,
      read: () => new Sheet().typed(cell),
      write: (text) => new Sheet().type(cell, text),
      async run(ask) {
        const reply = await new Sheet().run(ask, [cell.key, ...checks(cell)]);
        return { ...reply.cells[cell.key], note: trouble(cell, reply) };
      },
      instead() {
        const sheet = new Sheet();
        if (isAnswer || !sheet.student) return;
        return sheet.shown?.[cell.key] ?? '<p class="trouble">This set has changed. Deal your data again, at the top of the page.</p>';
      },
    });
    store.watch(() => view.render());
    return view;
  }

  function codeAnswer(root, cell, hints) {
    const view = codeCell(root.querySelector(".cell"), cell);
    view.controls.firstChild.after(hints.opener);
    const { note } = root.dataset;
    if (!cell.source.includes(note)) view.controls.append(make("span", { className: "note" }, note));
    root.append(...cell.questions.map((name) => verdictView(cell, name)));
  }

  function fieldAnswer(root, cell, hints) {
    const [name, note] = [cell.key, root.dataset.note];
    const { size, options } = set.questions[name];
    const status = new Work.python.Status();
    const onChange = (value) => {
      status.say("");
      const sheet = new Sheet();
      sheet.type(cell, value);
      if (sheet.student && cell.kind !== "written") Work.python.start(); // the table is not for their data
    };
    const makers = { hand: fields.numberField, choice: fields.choiceField, written: fields.textField };
    const field = makers[cell.kind]({ label: make("code", {}, name), name: label(cell), size, note, options, after: root }, onChange);
    const byPython = () => status.run((ask) => new Sheet().run(ask, checks(cell)));

    function onsubmit(event) {
      event.preventDefault();
      field.tidy?.();
      const sheet = new Sheet();
      const typed = sheet.typed(cell);
      const problem = cell.kind === "hand" ? fields.unreadable(typed, size) : !typed && "Choose an option first.";
      if (problem) status.say(problem, "trouble");
      else if (sheet.student) byPython();
      else status.run(() => sheet.lookUp(name));
    }

    const controls = make(
      "div",
      { className: "controls" },
      cell.kind !== "written" && make("button", { className: "main" }, "Check"),
      hints.opener,
      cell.kind !== "hand" && note && make("span", { className: "note" }, note),
    );
    root.append(make("form", { onsubmit }, field.element, controls), status.element, verdictView(cell, name, byPython));
    store.watch(() => field.show(new Sheet().typed(cell)));
  }

  for (const cell of set.cells.filter(({ kind }) => kind !== "hidden")) {
    const root = document.querySelector(`[data-cell="${cell.key}"]`);
    if (cell.kind === "given") {
      codeCell(root, cell);
      continue;
    }
    const hints = hintView(cell);
    (cell.kind === "code" ? codeAnswer : fieldAnswer)(root, cell, hints);
    root.append(hints.list);
    // So that it is here by the time they check. If it fails, checking says so.
    root.addEventListener("focusin", () => set.more().catch(() => {}));
  }

  Work.set.looks = looks;
})();
