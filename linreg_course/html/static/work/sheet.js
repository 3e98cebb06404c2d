// One student's work on this page's set: what they typed, and the verdicts that still stand.
(() => {
  const { store, numbers, feedback } = Work;
  const set = Work.embedded("work-set");
  const cells = new Map(set.cells.map((cell) => [cell.key, cell]));
  const cellOf = (name) => set.cells.find((cell) => cell.questions.includes(name));
  const more = () => Work.load(set.more);
  const title = (name) => `${set.questions[name].number}. ${set.questions[name].title}`;

  function describe(key) {
    const name = cells.get(key).questions[0] ?? key.match(/^check:(.*)/)?.[1];
    return name ? `the code of question ${set.questions[name].number}` : "one of the given cells";
  }

  // A field's answer as Python. What is not a number goes as text, so that nothing typed is lost.
  const LITERALS = {
    hand(texts) {
      const items = texts.map((text) => numbers.read(text)?.python ?? (text.trim() ? JSON.stringify(text) : "..."));
      return items.length > 1 ? `[${items.join(", ")}]` : items[0];
    },
    choice: JSON.stringify,
    written: (text) => (/"""|[^\P{C}\n\t]|[\u2028\u2029]/u.test(text) ? JSON.stringify(text) : `r"""\n${text}\n"""`),
  };

  class Sheet {
    constructor(student = store.get("set", set.name, "student") ?? "") {
      this.student = student;
      this.path = ["set", set.name, "work", student];
    }

    // A later release may change a question's kind, and with it the form of what is stored.
    typed(cell) {
      return store.get(...this.path, "typed", cell.key, cell.kind);
    }

    type(cell, value) {
      store.set([...this.path, "typed", cell.key, cell.kind], value);
    }

    source(cell) {
      if (cell.key === "start") return cell.source.replace('student=""', () => `student=${JSON.stringify(this.student)}`);
      const typed = this.typed(cell);
      if (typed === undefined) return cell.source;
      return cell.kind in LITERALS ? `${cell.key} = ${LITERALS[cell.kind](typed)}` : typed;
    }

    sources() {
      return new Map(set.cells.map((cell) => [cell.key, this.source(cell)]));
    }

    // The latest verdict. `isStale` says that something which it rests on has since changed.
    verdict(name) {
      const cell = cellOf(name);
      if (cell.kind === "written") return /[^\s.…]/.test(this.typed(cell) ?? "") ? { status: "recorded" } : undefined;
      const kept = store.get(...this.path, "verdict", name);
      const holds = ([key, source]) => cells.has(key) && this.source(cells.get(key)) === source;
      return kept && { ...kept, isStale: kept.edition !== set.questions[name].edition || !kept.basis.every(holds) };
    }

    status(name) {
      const verdict = this.verdict(name);
      if (verdict && !verdict.isStale) return verdict.status;
      if (this.typed(cellOf(name)) === undefined) return "blank";
      return verdict ? "changed" : "unchecked";
    }

    keep(name, verdict, sources, sections) {
      const basis = verdict.basis.filter((key) => cells.get(key).kind !== "hidden").map((key) => [key, sources.get(key)]);
      const linked = feedback.withSection(verdict, sections, name);
      store.set([...this.path, "verdict", name], { ...linked, basis, edition: set.questions[name].edition });
      const heading = document.querySelector("h1").firstChild.textContent;
      feedback.remember(linked, name, { title: `${heading}, ${title(name)}`, anchor: this.anchor(name) });
    }

    anchor(name) {
      const answer = document.getElementById(`answer-${cellOf(name).key}`);
      const section = answer.closest("section");
      return section.querySelector(".answer") === answer && section.matches("section section") ? section.id : answer.id;
    }

    // From the table, which is for the default data.
    async lookUp(name) {
      const { lookup, sections } = await more();
      const values = (each) => numbers.values(this.typed(cellOf(each)));
      const cell = cellOf(name);
      const given = cell.kind === "choice" ? this.typed(cell) : values(name);
      const verdict = given && numbers.lookUp(lookup, name, given, values);
      if (!verdict) return;
      const needs = verdict.status === "correct" ? [] : lookup.questions[name].needs ?? [];
      this.keep(name, { ...verdict, basis: [name, ...needs] }, this.sources(), sections);
    }

    // Runs these cells with what they need from above, and keeps the verdicts.
    async run(ask, targets, sources = this.sources()) {
      const { keyFile, files, sections } = await more();
      const alts = Object.fromEntries(set.cells.map((cell) => [cell.key, cell.alt]));
      const reply = await ask({ paper: [set.name, keyFile, this.student], files, cells: [...sources], targets, alts });
      for (const [name, verdict] of Object.entries(reply.verdicts)) this.keep(name, verdict, sources, sections);
      return { ...reply, sources };
    }

    // What the given cells show for this student, unless a new release has changed them.
    get shown() {
      const dealt = store.get(...this.path, "dealt");
      return dealt?.edition === set.edition ? dealt.shown : undefined;
    }

    // The sheet of a typed id, with its data dealt. Python decides which spellings are one id.
    static async deal(ask, typedId) {
      const given = set.cells.filter((cell) => cell.kind === "given").map((cell) => cell.key);
      const reply = await new Sheet(typedId).run(ask, given, new Map(set.cells.map((cell) => [cell.key, cell.source])));
      const sheet = new Sheet(reply.student);
      const shown = Object.fromEntries(given.map((key) => [key, reply.cells[key].html]));
      store.set([...sheet.path, "dealt"], { edition: set.edition, shown });
      return sheet;
    }

    get isEmpty() {
      return !store.paths(...this.path, "typed").length;
    }

    use() {
      store.set(["set", set.name, "student"], this.student || undefined);
      if (this.student) store.set(["student"], this.student);
    }
  }

  Object.assign(Work, { set: { ...set, cellOf, more, title, describe }, Sheet });
})();
