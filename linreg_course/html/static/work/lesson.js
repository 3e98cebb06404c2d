// Lets a lesson's code be edited and run. What it needs from hidden cells comes from its notebook.
(() => {
  const { store } = Work;
  const address = Work.address(`${Work.page.replace(/^book/, "notebooks")}.ipynb`);
  const roots = [...document.querySelectorAll("article div.cell")].filter((root) => root.querySelector(".cell_input pre"));
  const originals = roots.map((root) => root.querySelector(".cell_input pre").textContent.trim());
  // An edit is stored under the code that it replaces, so a mended cell starts afresh.
  const path = (i) => ["lesson", Work.page, originals[i], originals.slice(0, i).filter((each) => each === originals[i]).length];
  let notebook;

  // Each code cell as a key and its text. A cell that is on the page has its place there as its key.
  async function sources() {
    if (!notebook && location.protocol !== "file:") {
      notebook = await fetch(address, { cache: "no-cache" }).then((response) => response.json()).catch(() => {
        throw new Error("This lesson's code did not load. Check your connection, and try again.");
      });
    }
    let next = 0;
    return (notebook?.cells ?? []).filter((cell) => cell.cell_type === "code").map((cell, index) => {
      const source = [cell.source].flat().join("").trim();
      const place = originals.indexOf(source, next);
      if (place < 0) return [`hidden ${index}`, source];
      next = place + 1;
      return [`${place}`, store.get(...path(place)) ?? source];
    });
  }

  roots.forEach((root, place) => {
    const key = `${place}`;
    const cell = new Work.Cell(root, {
      label: "Code",
      original: originals[place],
      read: () => store.get(...path(place)),
      write: (text) => store.set(path(place), text),
      async run(ask) {
        const cells = await sources();
        if (notebook && !new Map(cells).has(key)) throw new Error("The lesson has changed since this page was made. Reload the page.");
        // The first cell sets the figures' style, which no name reveals.
        const { cells: shown, failed } = await ask({ cells, targets: [cells[0]?.[0], key] });
        const isOthers = shown[key].failure && failed.some((each) => each !== key);
        return { ...shown[key], note: isOthers ? "A cell above, which this one uses, has an error too. Reset any that you edited." : "" };
      },
    });
    store.watch(() => cell.render());
  });
})();
