// Marks what is done in the sidebar and on the front page, and says where to go on.
(() => {
  const { make, redraw, store } = Work;
  const pageOf = (link) => link.href.split("#")[0].replace(Work.address(""), "").replace(/\.html$/, "");
  const isSet = (link) => pageOf(link).startsWith("exercises/");

  // A lesson is an entry of the contents that has a set under it.
  const lessons = [...document.querySelectorAll(".bd-docs-nav .toctree-l1")].flatMap((entry) => {
    const [link, ...under] = entry.querySelectorAll("a");
    const set = under.find(isSet);
    const stop = (each) => ({ page: pageOf(each), title: each.textContent.trim(), link: each });
    return set ? [{ ...stop(link), set: stop(set) }] : [];
  });
  const stops = lessons.flatMap((lesson) => [lesson, lesson.set]);
  const progress = (page) => store.get("progress", page);

  function isDone({ page, set }) {
    if (set) return Boolean(store.get("read", page) || progress(set.page));
    return Boolean(progress(page)) && progress(page).done === progress(page).total;
  }

  // The first thing not done, from where the reader last was.
  function next() {
    const last = stops.findIndex(({ page }) => page === store.get("place"));
    const stop = last >= 0 && [...stops.slice(last), ...stops].find((each) => !isDone(each));
    const anchor = stop && progress(stop.page)?.anchor;
    return stop && { page: stop.page, title: stop.title, href: Work.address(`${stop.page}.html${anchor ? `#${anchor}` : ""}`) };
  }

  // A few characters for the eye, and words for a screen reader.
  function standing({ page, set }) {
    const { done, total } = progress(set?.page ?? page) ?? {};
    if (total) return { short: done === total ? "✓" : `${done}/${total}`, words: `${done} of ${total} questions done`, isDone: done === total };
    return store.get("read", page) && { short: "read", words: "read" };
  }

  function badge(link, stop) {
    const element = link.appendChild(make("span", { className: "standing" }));
    store.watch(() => {
      const now = standing(stop);
      element.classList.toggle("is-done", Boolean(now?.isDone));
      redraw(element, now, () => now ? [make("span", { "aria-hidden": true }, now.short), make("span", { className: "visually-hidden" }, `, ${now.words}`)] : []);
    });
  }

  function goOn(link, isWanted) {
    store.watch(() => {
      const stop = next();
      link.hidden = !stop || !isWanted(stop);
      if (stop) Object.assign(link, { href: stop.href, textContent: `Go on with ${stop.title.replace(/^(?=\d)/, "lesson ")}` });
    });
    return link;
  }

  const here = stops.find(({ page }) => page === Work.page);
  if (here) store.set(["place"], here.page);
  const end = here?.set && document.querySelector(".prev-next-area");
  if (end) new IntersectionObserver((seen) => seen.at(-1).isIntersecting && store.set(["read", here.page], true)).observe(end);

  for (const lesson of lessons) badge(lesson.link, lesson);
  document.querySelector(".bd-docs-nav")?.prepend(goOn(make("a", { className: "go-on" }), ({ page }) => page !== Work.page));

  const start = document.querySelector("article .start a");
  if (start) {
    const resume = goOn(make("a", { className: "resume" }), () => true);
    start.after(resume);
    store.watch(() => (start.hidden = !resume.hidden));
    for (const link of document.querySelectorAll("article table a")) {
      const lesson = lessons.find(({ page }) => page === pageOf(link));
      if (lesson) badge(link, lesson);
    }
  }

  Work.progress = { lessons, standing };
})();
