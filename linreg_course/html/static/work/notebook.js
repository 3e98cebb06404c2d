// A sheet as the set's notebook, and back again.
(() => {
  const { set } = Work;
  const textOf = (cell) => [cell.source].flat().join("");

  // `reply` is Python's, from running every cell. Without it the notebook has no outputs.
  async function write(sheet, reply) {
    const book = structuredClone((await set.more()).notebook);
    const sources = reply?.sources ?? sheet.sources();
    book.cells.filter((cell) => cell.cell_type === "code").forEach((cell, index) => {
      const key = cell.metadata.linreg_cell;
      cell.source = sources.get(key);
      if (reply) Object.assign(cell, { execution_count: index + 1, outputs: reply.cells[key]?.outputs ?? [] });
    });
    book.metadata.linreg_page = { version: 1 };
    return JSON.stringify(book, null, 1);
  }

  // The inverse of the LITERALS in sheet.js. Each gives nothing for code that is not such a literal.
  const STRING = String.raw`"(?:[^"\\\n]|\\["\\bfnrt]|\\u[\da-f]{4})*"`;
  const quoted = (text) => (new RegExp(`^${STRING}$`).test(text) ? JSON.parse(text) : text.match(/^'([^'\\\n]*)'$/)?.[1]);
  const READERS = {
    hand(text, { size }) {
      const parts = text.replace(/^[[(](.*)[\])]$/s, "$1").match(new RegExp(`${STRING}|[^,\\s][^,]*`, "g")) ?? [];
      const items = parts.map((part) => (part.trim() === "..." ? "" : quoted(part) ?? (Work.numbers.read(part) && part.trim())));
      return items.length === size && !items.includes(null) ? items : undefined;
    },
    choice: (text, { options }) => options.find((option) => option === quoted(text)?.toLowerCase()),
    written: (text) => text.match(/^r?"""\n?(.*?)\n?"""$/s)?.[1] ?? quoted(text),
  };

  function answerIn(cell, source) {
    if (!(cell.kind in READERS)) return source;
    const value = source.trim().match(new RegExp(`^${cell.key}\\s*=\\s*(.*?)(\\s*#[^"'\\n]*)?$`, "s"))?.[1];
    return value && READERS[cell.kind](value, set.questions[cell.key]);
  }

  // The file's id and answers, and the number of edited cells that have no place on the page.
  async function read(file) {
    let theirs;
    try {
      theirs = JSON.parse(await file.text()).cells.filter((cell) => cell.cell_type === "code");
    } catch {
      throw new Error(`${file.name} is not a notebook. Choose the .ipynb file that this page gave you.`);
    }
    const call = new RegExp(String.raw`linreg_check\.start\("([^"]*)", student=(${STRING}|'[^'\\\n]*'|\d+)`);
    const start = theirs.find((cell) => call.test(textOf(cell)));
    const [, name, student] = start ? textOf(start).match(call) : [];
    if (name !== set.name) {
      throw new Error(name ? `${file.name} is for the set “${name}”. Open it on that set's page.` : `${file.name} is not a notebook of this set.`);
    }
    // A notebook that never came from the page still has the handout's cell ids.
    const keyById = new Map((await set.more()).notebook.cells.map((cell) => [cell.id, cell.metadata.linreg_cell]));
    const answers = new Map();
    let leftOut = 0;
    for (const each of theirs.filter((cell) => cell !== start)) {
      const cell = set.cells.find(({ key }) => key === (each.metadata?.linreg_cell ?? keyById.get(each.id)));
      const source = textOf(each);
      if (source === cell?.source || !source.trim()) continue;
      const answer = cell && cell.kind !== "hidden" && !answers.has(cell) ? answerIn(cell, source) : undefined;
      if (answer === undefined) leftOut += 1;
      else answers.set(cell, answer);
    }
    return { student: quoted(student) ?? student, answers, leftOut };
  }

  Work.notebook = { write, read };
})();
