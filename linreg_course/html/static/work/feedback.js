// How verdicts and hints look, and the list of mistakes that they leave behind.
(() => {
  const { make, store } = Work;

  // The checker's plain text, with its `code`, and a link on the section that it names.
  function prose(message, section) {
    const quoted = section && `“${section.title}”`;
    const [before, after] = quoted && message.includes(quoted) ? message.split(quoted) : [message];
    const withCode = (text) => text.split("`").map((part, i) => (i % 2 ? make("code", {}, part) : part));
    if (after === undefined) return withCode(before);
    return [...withCode(before), make("a", { href: Work.address(section.address) }, quoted), ...withCode(after)];
  }

  function box(looks, look, message, { section, subject } = {}) {
    const [mark, heading] = looks[look];
    return make(
      "div",
      { className: `verdict is-${look}` },
      make("strong", {}, make("span", { "aria-hidden": true }, mark), ` ${heading}`, subject),
      message && make("p", {}, ...prose(message, section)),
    );
  }

  // `sections` is what reading.py made.
  const withSection = (verdict, sections, name) => ({
    ...verdict,
    section: sections[name]?.[verdict.cause] ?? sections[""][verdict.cause],
  });

  // `where` has the question's title and anchor. A step that only follows from a mistake is none.
  function remember(verdict, name, where) {
    const { status, cause, message, section, follows } = verdict;
    if (["mistake", "wrong"].includes(status) && cause !== "unrecognised" && !follows) {
      store.set(["mistake", Work.page, name, cause], { ...where, message, section, time: Date.now() });
    }
    for (const path of status === "correct" ? store.paths("mistake", Work.page, name) : []) {
      store.set(path, { ...store.get(...path), isMended: true });
    }
  }

  Work.feedback = { prose, box, withSection, remember };
})();
