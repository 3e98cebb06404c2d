// The files that a student keeps in the browser.
import { tell } from "./notices.js";

// The address of something in JupyterLite's folder, from any of its pages.
export const address = (path) => new URL(`../${path}`, location.href);

// Jupyter expects two things of a server that the browser's storage does not do: a 404 for a
// missing file, without which Save As fails, and text when it asks for text.
export function answerLikeAServer(contents) {
  const get = contents.get.bind(contents);
  contents.get = async (path, options) => {
    const file = await get(path, options).catch((error) => {
      if (error.message.startsWith("Could not find")) error.response = { status: 404 };
      throw error;
    });
    if (options?.format !== "text" || file.format !== "base64" || !file.content) return file;
    const bytes = Uint8Array.from(atob(file.content), (letter) => letter.charCodeAt(0));
    return { ...file, format: "text", content: new TextDecoder().decode(bytes) };
  };
}

// A stored file, or null if there is none.
export function find(contents, path, options) {
  return contents.get(path, options).catch((error) => {
    if (error.response?.status !== 404) throw error;
    return null;
  });
}

// Save what is on screen under a new name, and tell the student where it is.
export async function setAside(context, contents, reason) {
  const { type } = context.contentsModel;
  const [, stem, extension] = context.path.match(/^(.*?)(\.[^./]*)?$/);
  let path, number = 0;
  do path = `${stem}-copy${++number}${extension ?? ""}`; while (await find(contents, path));
  const [page, format, content] = type === "notebook"
    ? ["notebooks", "json", context.model.toJSON()]
    : ["edit", "text", context.model.toString()];
  await contents.save(path, { type, format, content });
  tell("copy", `${reason} is kept as ${path}.`, {
    "Open it": () => open(address(`${page}/index.html?path=${encodeURIComponent(path)}`)),
    OK() {},
  });
}

// File > Open uploads to the top folder, where a notebook's code does not look.
export function upload(folder, context) {
  const chooser = document.createElement("input");
  chooser.type = "file";
  chooser.multiple = true;
  chooser.onchange = async () => {
    try {
      await folder.cd(`/${context.path.replace(/[^/]*$/, "")}`);
      for (const file of chooser.files) await folder.upload(file);
      const names = Array.from(chooser.files, (file) => `"${file.name}"`).join(", ");
      tell("upload", `Uploaded beside this notebook: ${names}.`);
    } catch (error) {
      tell("upload", `The upload stopped: ${error.message ?? error}.`);
    }
  };
  chooser.oncancel = () => folder.dispose();
  chooser.click();
}
