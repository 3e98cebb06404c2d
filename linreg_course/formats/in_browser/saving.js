// Saving that never overwrites what was typed in another tab.
//
// Jupyter compares the times of saves, which differ when nothing was typed, and then asks in a
// dialog that a stray key can answer. This compares the typing itself, and keeps both versions.
import { find, setAside } from "./files.js";
import { tell } from "./notices.js";

export function guardSaves(context, contents) {
  const { model } = context;
  const [save, revert] = [context.save.bind(context), context.revert.bind(context)];
  const otherTabs = new BroadcastChannel("linreg-course:saved");
  const onScreen = () => typing(model.cells ? model.toJSON() : model.toString());
  let agreed; // the typing as this tab last loaded or saved it
  let changes = 0;
  let queue = context.ready.then(() => (agreed = onScreen()));

  function inTurn(step) {
    const done = queue.then(step);
    queue = done.catch(() => {});
    return done;
  }

  async function load() {
    await revert();
    agreed = onScreen();
  }

  async function catchUp() {
    const format = model.cells ? "json" : "text";
    const file = await find(contents, context.path, { content: true, format });
    if (!file) return;
    const stored = typing(file.content);
    if (stored === onScreen()) agreed = stored;
    if (stored === agreed) return;
    if (onScreen() === agreed) {
      tell("tabs", "This file was changed in another tab. You now see those changes.");
    } else {
      await setAside(context, contents, "You now see work from another tab. What you typed here");
    }
    await load();
  }

  context.revert = () => inTurn(load);
  context.save = () =>
    inTurn(async () => {
      await catchUp();
      context.lastModifiedCheckMargin = Infinity;
      const [saving, changesBefore] = [onScreen(), changes];
      await save();
      if (saving !== agreed) otherTabs.postMessage(context.path);
      agreed = saving;
      // Jupyter takes a key pressed during a save to have been saved.
      if (changes > changesBefore) model.dirty = true;
    });

  function onVisibilityChange() {
    if (!document.hidden) inTurn(catchUp);
    else if (model.dirty) context.save();
  }

  model.contentChanged.connect(() => changes++);
  otherTabs.onmessage = ({ data }) => data === context.path && !document.hidden && inTurn(catchUp);
  document.addEventListener("visibilitychange", onVisibilityChange);
  context.disposed.connect(() => {
    otherTabs.close();
    document.removeEventListener("visibilitychange", onVisibilityChange);
  });
}

// What a person wrote in a notebook or a text file, without outputs and settings.
function typing(content) {
  const parts = content.cells?.map((cell) => [cell.source].flat().join("")) ?? [content];
  return JSON.stringify(parts.filter(Boolean).map((part) => part.replace(/\r\n?/g, "\n")));
}
