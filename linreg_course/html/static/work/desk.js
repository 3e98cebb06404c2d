// The two ends of a set's page: whose data it shows, where each question stands, and handing in.
(() => {
  const { make, button, redraw, store, notebook, set, Sheet } = Work;
  const names = Object.keys(set.questions);
  const isDone = (status) => status === "correct" || status === "recorded";
  const [top, bottom] = ["work-start", "work-end"].map((id) => document.getElementById(id));

  function identity() {
    const status = new Work.python.Status();
    const input = make("input", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false });
    const summary = make("summary");
    const back = button("Use the default data", () => new Sheet("").use(), "quiet");

    function onsubmit(event) {
      event.preventDefault();
      if (!input.value.trim()) return status.say("Type your id first.", "trouble");
      status.run(async (ask) => {
        const [before, sheet] = [new Sheet(), await Sheet.deal(ask, input.value)];
        // Numbers worked by hand belong to the old data. Everything else is a head start.
        const carried = sheet.isEmpty ? set.cells.filter((cell) => cell.kind !== "hand") : [];
        for (const cell of carried) sheet.type(cell, before.typed(cell));
        sheet.use();
        status.say("The tables below are now yours. Your work on any other data is kept.");
      });
    }

    const row = make("div", { className: "controls" }, make("label", {}, "Student id ", input), make("button", { className: "main" }, "Deal my data"), back);
    const advice = make("p", { className: "note" }, "Your id gives you your own numbers, the same on every device. Dealing them loads Python, which is about 15 MB.");
    const element = make("details", { className: "identity" }, summary, make("form", { onsubmit }, row, advice), status.element);
    store.watch(() => {
      const sheet = new Sheet();
      const usual = store.get("student") ?? "";
      const isUndealt = Boolean(sheet.student) && !sheet.shown;
      redraw(summary, [sheet.student, isUndealt], () => {
        input.value = sheet.student || usual;
        back.hidden = !sheet.student;
        element.open ||= isUndealt || Boolean(usual && !sheet.student);
        return sheet.student ? ["This is the data for the id ", make("strong", {}, sheet.student)] : ["This is the default data. For a class, enter your id"];
      });
    });
    return element;
  }

  function score(sheet) {
    const checked = names.filter((name) => !set.questions[name].isWritten);
    const sum = (some) => Number(some.reduce((total, name) => total + set.questions[name].points, 0).toFixed(6));
    return `${sum(checked.filter((name) => sheet.status(name) === "correct"))} of ${sum(checked)} points`;
  }

  // `entry` gives the content of a question's link.
  function overview(className, entry) {
    const [list, total] = [make("ol"), make("p", { className: "score" })];
    store.watch(() => {
      const sheet = new Sheet();
      const statuses = names.map((name) => sheet.status(name));
      redraw(total, score(sheet), () => [score(sheet)]);
      redraw(list, statuses, () =>
        names.map((name, i) => {
          const link = make("a", { href: `#${sheet.anchor(name)}`, className: `is-${statuses[i]}` }, ...entry(name, ...set.looks[statuses[i]]));
          return make("li", {}, link);
        }));
    });
    return make("div", { className }, list, total);
  }

  const chip = (name, mark, words) => [
    make("span", { "aria-hidden": true }, set.questions[name].number, make("small", {}, mark === set.looks.blank[0] ? "" : mark)),
    make("span", { className: "visually-hidden" }, `${set.title(name)}: ${words}`),
  ];
  const line = (name, mark, words) => [
    make("span", { className: "mark", "aria-hidden": true }, mark),
    make("span", {}, set.title(name)),
    make("span", { className: "note" }, words),
  ];

  function download(sheet, text) {
    const name = `${[set.name, sheet.student.replace(/[^\p{L}\p{N}@.-]+/gu, "_")].filter(Boolean).join("-")}.ipynb`;
    const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
    make("a", { href, download: name }).click();
    return name;
  }

  function files() {
    const status = new Work.python.Status(set.describe);
    const everything = set.cells.map((cell) => cell.key);
    const mistakes = document.querySelector('.bd-docs-nav a[href$="book/progress.html"]');

    const handIn = () =>
      status.run(async (ask) => {
        const sheet = new Sheet();
        const reply = await sheet.run(ask, everything);
        if (everything.some((key) => reply.sources.get(key) !== sheet.sources().get(key))) {
          throw new Error("An answer changed while they were being checked. Choose Hand in again.");
        }
        const name = download(sheet, await notebook.write(sheet, reply));
        const whose = sheet.student ? `the id ${sheet.student}` : "the default data, with no id";
        status.say(`${name} is in your downloads, with ${score(sheet)} on ${whose}. Nothing has been sent: give that file to your instructor.`);
      });

    const saveCopy = () =>
      status.run(async () => {
        const name = download(new Sheet(), await notebook.write(new Sheet()));
        status.say(`${name} is in your downloads. Open it on this page on any device, or in Jupyter.`);
      });

    const open = (file) =>
      status.run(async (ask) => {
        const { student, answers, leftOut } = await notebook.read(file);
        const known = new Sheet(student);
        const sheet = !student || known.shown ? known : await Sheet.deal(ask, student);
        const differs = ([cell, answer]) => sheet.typed(cell) !== undefined && JSON.stringify(sheet.typed(cell)) !== JSON.stringify(answer);
        const clashes = [...answers].filter(differs).length;
        if (clashes && !confirm(`${clashes} of your answers here will be replaced by those in ${file.name}. Go on?`)) return;
        for (const [cell, answer] of answers) sheet.type(cell, answer);
        sheet.use();
        const tabled = [...answers.keys()].filter(({ kind }) => !sheet.student && ["hand", "choice"].includes(kind));
        for (const { key } of tabled) await sheet.lookUp(key);
        const rest = leftOut ? ` ${leftOut} of its cells had no place on this page, and can be opened only in Jupyter.` : "";
        status.say(`Opened ${file.name}.${rest}`, leftOut ? "trouble" : "");
      });

    return [
      make(
        "div",
        { className: "controls" },
        button("Hand in", handIn, "main"),
        button("Check all", () => status.run((ask) => new Sheet().run(ask, everything))),
        button("Save a copy", saveCopy, "quiet"),
        Work.upload("Open a file", "", open),
      ),
      status.element,
      make("p", { className: "note" }, "Hand in checks every answer, and downloads a notebook for your instructor. Until then, your work is in this browser alone."),
      mistakes && make("p", { className: "note" }, make("a", { href: mistakes.href }, "Look back at your mistakes")),
    ];
  }

  const warning = make("div", { className: "unsaved", role: "alert" });
  document.body.append(warning);
  top.append(overview("chips", chip), identity());
  bottom.append(overview("lines", line), ...files().filter(Boolean));

  let reported;
  store.watch(() => {
    redraw(warning, store.isFailing, () => [store.isFailing && "This browser is not saving your work. Before you leave, choose Save a copy at the end of the page."]);
    const sheet = new Sheet();
    const left = names.filter((name) => !isDone(sheet.status(name)));
    const progress = { done: names.length - left.length, total: names.length, anchor: left[0] && sheet.anchor(left[0]) };
    const isBegun = names.some((name) => sheet.status(name) !== "blank");
    // Only news is written, or two releases open side by side would correct each other for ever.
    const news = JSON.stringify([isBegun, progress]);
    if (news !== reported) store.set(["progress", Work.page], isBegun ? progress : undefined);
    reported = news;
  });
})();
