// A saved notebook hides the published one of the same name, so say when that has changed.
import { address, setAside } from "./files.js";
import { tell } from "./notices.js";

export async function offerNewEdition(context, contents) {
  await context.ready;
  const response = await fetch(address(`files/${context.path}`), { cache: "no-cache" });
  if (!response.ok) return; // the student's own notebook
  const published = await response.json();
  if (!isOutOfDate(context.model.toJSON(), published)) return;
  tell("edition", "The course has changed this notebook since you saved your copy.", {
    async "Get the new one, and keep mine too"() {
      await context.save();
      await setAside(context, contents, "This is the new notebook. Your earlier one");
      context.model.fromJSON(published);
      await context.save();
    },
    "Not now"() {},
  });
}

function isOutOfDate(saved, published) {
  const [mine, theirs] = [saved.metadata, published.metadata];
  if (mine.linreg_edition) return mine.linreg_edition.digest !== theirs.linreg_edition.digest;
  // An instructor's handout, uploaded over the course's set, is not an old copy of it.
  if (mine.linreg?.generated !== theirs.linreg?.generated) return false;
  // Release 1.0.0 marked no edition, but a cell's id comes from its text as it was published.
  const ids = new Set(saved.cells.map((cell) => cell.id));
  return published.cells.some((cell) => !ids.has(cell.id));
}
