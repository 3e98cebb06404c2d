// The page that lists a student's progress and mistakes, and clears them.
(() => {
  const { make, button, redraw, store, feedback } = Work;
  const { lessons, standing } = Work.progress;
  const link = (address, text) => make("a", { href: Work.address(address) }, text);
  const [begun, mistakes, clearing] = ["work-progress", "work-mistakes", "work-clear"].map((id) => document.getElementById(id));

  function lessonLine(lesson) {
    const page = store.get("progress", lesson.set.page) ? lesson.set.page : lesson.page;
    return make("li", {}, link(`${page}.html`, lesson.title), `: ${standing(lesson).words}`);
  }

  // One mistake, with every place where it was made, the latest first.
  function entry(cause, times) {
    const { message, page } = times[0];
    const section = times.find((each) => each.section)?.section;
    const lesson = lessons.find(({ set }) => set.page === page);
    const reading = section ? link(section.address, section.title) : lesson && link(`${lesson.page}.html`, lesson.title);
    const places = times.map(({ page, anchor, title, isMended }) => make("li", {}, link(`${page}.html#${anchor}`, title), isMended && " (since put right)"));
    return make(
      "div",
      { className: `verdict ${times.every((each) => each.isMended) ? "is-correct" : "is-mistake"}` },
      make("strong", {}, cause[0].toUpperCase() + cause.slice(1)),
      make("p", {}, ...feedback.prose(message)),
      make("ul", {}, ...places),
      reading && make("p", {}, "Read again: ", reading),
    );
  }

  store.watch(() => {
    const some = lessons.filter(standing);
    redraw(begun, some.map((lesson) => [lesson.page, standing(lesson)]), () => [
      some.length ? make("ul", {}, ...some.map(lessonLine)) : make("p", {}, "Nothing yet."),
    ]);
    const made = store.paths("mistake").map((path) => ({ page: path[1], cause: path[3], ...store.get(...path) }));
    made.sort((a, b) => Boolean(a.isMended) - Boolean(b.isMended) || b.time - a.time);
    const causes = [...new Set(made.map(({ cause }) => cause))];
    redraw(mistakes, made, () =>
      made.length ? causes.map((cause) => entry(cause, made.filter((each) => each.cause === cause))) : [make("p", {}, "None so far.")]);
  });

  const said = make("p", { role: "status", className: "note" });
  const clearer = (label, question, ...start) =>
    button(label, () => {
      if (!confirm(question)) return;
      store.clear(...start);
      said.textContent = "Cleared.";
    });
  clearing.append(
    make(
      "div",
      { className: "controls" },
      clearer("Clear the mistakes", "Clear the list of mistakes? Your answers are kept.", "mistake"),
      clearer("Clear everything", "Clear all your answers, edits, ids and progress from this browser? This cannot be undone."),
    ),
    said,
  );
})();
