// Lists the results for the query in the search page's address.
(() => {
  const MOST = 40;
  const EXCERPT = 240; // characters
  const query = new URLSearchParams(location.search).get("q")?.trim();
  if (!query) return;
  const { wanted, found } = CourseSearch.find(query);
  const matches = (text) => CourseSearch.wordsOf(text).filter(({ stem }) => wanted.includes(stem));

  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  function marked(text) {
    let done = 0;
    const pieces = matches(text).flatMap(({ word, start }) => {
      const before = text.slice(done, start);
      done = start + word.length;
      return [before, element("mark", {}, word)];
    });
    return [...pieces, text.slice(done)];
  }

  // The sentences that hold the most of the query's words.
  function excerpt({ text, taughtAt }) {
    if (taughtAt) return text;
    const starts = [0, ...[...text.matchAll(/[.?!] /g)].map(({ index }) => index + 2)];
    const variety = starts.map((start, i) => new Set(matches(text.slice(start, starts[i + 1])).map(({ stem }) => stem)).size);
    const rest = text.slice(starts[variety.indexOf(Math.max(...variety))]);
    return rest.length > EXCERPT ? rest.slice(0, EXCERPT).replace(/ \S*$/, " …") : rest;
  }

  // The page lights up these words wherever their letters occur, so short ones are left out.
  function address({ url, text, taughtAt }) {
    const words = new Set(matches(text).map(({ word }) => word.toLowerCase()).filter((word) => /^\S{3,}$/.test(word)));
    if (taughtAt || !words.size) return url;
    return url.replace("#", `?${new URLSearchParams({ highlight: [...words].join(" ") })}#`);
  }

  const results = found.slice(0, MOST).map((passage) =>
    element(
      "li",
      {},
      element("a", { href: address(passage) }, ...marked(passage.title)),
      element("small", {}, passage.page === passage.title ? "" : passage.page),
      element("p", { className: "context" }, ...marked(excerpt(passage))),
    )
  );
  const count = found.length > MOST ? `The best ${MOST} of ${found.length} results` : `${found.length} result${found.length > 1 ? "s" : ""}`;
  const summary = found.length ? `${count} for “${query}”.` : `Nothing was found for “${query}”. Try fewer words, or other ones.`;
  document.querySelector(".bd-search-container input").value = query;
  document.querySelector("#search-results").append(
    element("p", { className: "search-summary", role: "status" }, summary),
    element("ul", { className: "search" }, ...results),
  );
})();
