// Finds the passages that answer a query: a term's definition, then where it is taught, then the rest.
globalThis.CourseSearch = (() => {
  // A letter and its power are one word, so that R², R^2 and "r squared" are all R2.
  const SQUARED = /^([b-hj-z])(?:\s?\^\s?2|[-_ ]?squared?)$/i;
  const WORD = /[b-hj-z](?:\s?\^\s?2|[-_ ]?squared?)\b|[\p{L}\p{N}][\p{L}\p{N}\p{M}'’]*/giu;
  const FILLERS = new Set("a an and are for how in is of on the to what why".split(" "));
  const stemmer = new PorterStemmer();
  const stems = new Map();

  function stemOf(word) {
    if (!stems.has(word)) {
      const plain = word.replace(SQUARED, "$1²").normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "");
      const british = plain.replace(/(..[iy])z(?=[aei])/, "$1s");
      stems.set(word, FILLERS.has(plain) ? "" : plain.length > 2 ? stemmer.stemWord(british) : plain);
    }
    return stems.get(word);
  }

  // Each word that matters, with its place in the text.
  const wordsOf = (text) =>
    [...text.matchAll(WORD)]
      .map(({ 0: word, index: start }) => ({ word, start, stem: stemOf(word) }))
      .filter(({ stem }) => stem);
  const stemsOf = (text) => wordsOf(text).map(({ stem }) => stem);

  const passages = PASSAGES.map((passage) => ({
    ...passage,
    inTitle: stemsOf(passage.title),
    inText: stemsOf(passage.text),
  }));
  const usualLength = passages.reduce((total, { inText }) => total + inText.length, 0) / passages.length;
  const holds = ({ inTitle, inText }, stem) => inTitle.includes(stem) || inText.includes(stem);
  const hasPhrase = (within, wanted) => ` ${within.join(" ")} `.includes(` ${wanted.join(" ")} `);

  // A word that is nowhere in the course may be the start of one that is.
  function completed(stem) {
    const known = passages.flatMap(({ inTitle, inText }) => [...inTitle, ...inText]);
    return known.includes(stem) ? stem : known.find((other) => other.startsWith(stem)) ?? stem;
  }

  // "Mean squared error (MSE)" is named best in full, and also without its brackets, or as MSE.
  function naming({ title }, wanted) {
    const names = (name = "") => stemsOf(name).join("") === wanted.join("");
    if (names(title)) return 2;
    return names(title.replace(/\(.*\)/, "")) || names(title.match(/\(([A-Z]+)\)/)?.[1]) ? 1 : 0;
  }

  // BM25, with more for the title, and for the words in the order asked.
  function relevance(passage, wanted, rarities) {
    const { inTitle, inText } = passage;
    if (!wanted.every((stem) => holds(passage, stem))) return 0;
    const damping = 1.5 * (0.7 + (0.3 * inText.length) / usualLength);
    const score = wanted.reduce((total, stem, i) => {
      const count = inText.filter((other) => other === stem).length;
      return total + rarities[i] * (count / (count + damping) + (inTitle.includes(stem) ? 0.5 : 0));
    }, 0);
    const together = hasPhrase(inTitle, wanted) || hasPhrase(inText, wanted);
    const teaches = passage.url.startsWith("book/") && !passage.taughtAt;
    return score * (together ? 2 : 1) * (teaches ? 2 : 1);
  }

  function find(query) {
    const wanted = stemsOf(query).map(completed);
    if (!wanted.length) return { wanted, found: [] };
    const rarities = wanted.map((stem) =>
      Math.log(1 + passages.length / (1 + passages.filter((passage) => holds(passage, stem)).length))
    );
    const entries = passages.filter((passage) => passage.taughtAt && naming(passage, wanted));
    const taughtAt = entries.flatMap((entry) => entry.taughtAt);
    const found = passages
      .map((passage) => ({
        ...passage,
        named: entries.includes(passage) ? naming(passage, wanted) : 0,
        cited: taughtAt.includes(passage.url) ? 1 : 0,
        score: relevance(passage, wanted, rarities) * (taughtAt.includes(passage.url.split("#")[0]) ? 2 : 1),
      }))
      .filter(({ named, cited, score }) => named || cited || score)
      .sort((a, b) => b.named - a.named || b.cited - a.cited || b.score - a.score);
    return { wanted, found };
  }

  return { find, wordsOf };
})();
