// Reads numbers as people type them, and finds their verdict in the table that lookup.py made.
(() => {
  const MORE_DECIMALS = 2;

  function decimal(text) {
    const grouped = text.match(/^([+-]?[1-9]\d{0,2}([,.' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/);
    // A lone point or comma is the decimal mark, even before three digits.
    if (grouped && !/^[^.,' ]*[.,]\d{3}$/.test(text)) {
      text = `${grouped[1].replaceAll(grouped[2], "")}.${grouped[3] ?? ""}`;
    }
    text = text.replace(",", ".");
    return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
  }

  // The number's value and how Python would write it, or null.
  function read(typed) {
    const tidy = typed.normalize("NFKC").replace(/[−–—‐]/g, "-").replace(/[⁄÷]/g, "/").replace("’", "'");
    const parts = tidy.split("/").map((part) => decimal(part.trim().replace(/^([+-])\s+/, "$1")));
    const value = parts.length === 2 ? parts[0] / parts[1] : parts[0];
    // "1½" would come through as 11/2.
    if (parts.length > 2 || /\d\s*[¼-¾⅐-⅞]|[²³¹⁰-⁹]/.test(typed)) return null;
    return [value, ...parts].every(Number.isFinite) ? { value, python: parts.join("/") } : null;
  }

  // The values of a field's texts, if each is a number.
  const values = (texts) => (texts?.every(read) ? texts.map((text) => read(text).value) : undefined);

  // The items of a list that was typed or pasted whole, if it has as many as it should.
  function items(typed, count) {
    const inside = typed.trim().replace(/^[[(]|[\])]$/g, "").trim();
    const ways = [/\s*;\s*/, /,\s+/, /\s+/, /\s*,\s*/].map((between) => inside.split(between));
    return ways.find((parts) => parts.length === count && parts.every(read));
  }

  // As NumPy rounds: a half goes to the even neighbour.
  function units(value, decimals) {
    const scaled = value * 10 ** decimals;
    return Math.abs(scaled % 1) === 0.5 ? 2 * Math.round(scaled / 2) : Math.round(scaled);
  }

  // The twin of compare.close, for answers that have more decimals than the table's rows.
  function isClose(given, right, decimals) {
    const miss = Math.min(Math.abs(given - right), Math.abs(units(given, decimals) / 10 ** decimals - right));
    return miss <= 0.5 * 10 ** -decimals + 1e-12 * (1 + Math.abs(right));
  }

  // `given` is an option or a list of numbers, and `earlier` gives another question's numbers.
  function lookUp({ verdicts, questions }, name, given, earlier) {
    const { rows, accepted, decimals, needs, correct, otherwise } = questions[name];
    if (!accepted) return verdicts[rows[given]];
    if (accepted.some((fair) => given.every((value, i) => isClose(value, fair[i], decimals)))) return verdicts[correct];
    const [right] = accepted;
    const key = (list, places) => list.map((value) => units(value, places)).join();
    const own = key(given, decimals);
    const carried = needs.filter(earlier).map((each) =>
      `${each}=${key(earlier(each), questions[each].decimals + MORE_DECIMALS)}|${own}`
    );
    const starred = right.map((value, i) => (isClose(given[i], value, decimals) ? units(value, decimals) : "*")).join();
    const found = [...carried, own, starred].find((each) => each in rows);
    // The table cannot hold every list, or every step from an earlier answer. Python can.
    if (!found) return { ...verdicts[otherwise], isPartial: right.length > 1 || needs.some(earlier) };
    return verdicts[rows[found]];
  }

  Work.numbers = { read, values, items, lookUp };
})();
