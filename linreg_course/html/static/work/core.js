// What the other scripts here share: the site's address, lazy loading, and the stored work.
(() => {
  const settings = document.currentScript.dataset;
  const root = new URL(document.documentElement.dataset.content_root ?? "./", location);

  function make(tag, properties = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(properties)) {
      if (name.includes("-") || name === "role") element.setAttribute(name, value);
      else element[name] = value;
    }
    element.append(...children.filter(Boolean));
    return element;
  }

  const button = (label, onclick, className = "") =>
    make("button", { type: "button", className, onclick }, label);

  function upload(label, accept, take) {
    const input = make("input", { type: "file", accept, hidden: true });
    input.addEventListener("change", async () => {
      if (input.files.length) await take(input.files[0]);
      input.value = "";
    });
    return make("span", {}, button(label, () => input.click(), "quiet"), input);
  }

  // Writing the same thing again would drop the focus, and make a screen reader repeat it.
  const drawn = new WeakMap();
  function redraw(element, state, draw) {
    const text = JSON.stringify(state ?? null);
    if (drawn.get(element) === text) return;
    drawn.set(element, text);
    element.replaceChildren(...draw().filter(Boolean));
  }

  // Runs a script once, and gives whatever data it holds. A failed load can be tried again.
  const loads = new Map();
  function load(address) {
    const fetchIt = (resolve, reject) => {
      const script = make("script", { src: new URL(address, root) });
      script.onload = () => resolve(script.data);
      script.onerror = () => {
        loads.delete(address);
        reject(new Error("Part of this page did not load. Check your connection, and try again."));
      };
      document.head.append(script);
    };
    if (!loads.has(address)) loads.set(address, new Promise(fetchIt));
    return loads.get(address);
  }

  // Each answer is an item of its own, so that two tabs never overwrite each other's. The 1 is the
  // format's version, and the path keeps apart courses that share a host.
  const PREFIX = `linreg-work-1 ${root.pathname} `;
  const unsaved = new Map();
  const watchers = [];
  const nameOf = (path) => PREFIX + JSON.stringify(path);

  function attempt(action, otherwise) {
    try {
      return action();
    } catch {
      return otherwise; // storage is blocked or full, or an item is damaged
    }
  }

  let isTelling = false;
  function tell() {
    if (isTelling) return;
    isTelling = true;
    queueMicrotask(() => {
      isTelling = false;
      for (const watcher of watchers) watcher();
    });
  }

  const store = {
    get(...path) {
      const name = nameOf(path);
      if (unsaved.has(name)) return unsaved.get(name);
      return attempt(() => JSON.parse(localStorage.getItem(name))) ?? undefined;
    },
    // A value of undefined removes the item.
    set(path, value) {
      const [name, text] = [nameOf(path), JSON.stringify(value)];
      if (text === JSON.stringify(store.get(...path))) return;
      const save = () => (text ? localStorage.setItem(name, text) : localStorage.removeItem(name));
      if (attempt(save, "failed")) unsaved.set(name, value);
      else unsaved.delete(name);
      tell();
    },
    paths(...start) {
      const names = new Set([...attempt(() => Object.keys(localStorage), []), ...unsaved.keys()]);
      return [...names]
        .filter((name) => name.startsWith(PREFIX))
        .map((name) => JSON.parse(name.slice(PREFIX.length)))
        .filter((path) => start.every((part, i) => path[i] === part) && store.get(...path) !== undefined);
    },
    clear(...start) {
      for (const path of store.paths(...start)) store.set(path, undefined);
    },
    get isFailing() {
      return [...unsaved.values()].some((value) => value !== undefined);
    },
    // Calls the watcher now, and after any change here or in another tab.
    watch(watcher) {
      watchers.push(watcher);
      watcher();
    },
  };
  addEventListener("storage", tell);
  addEventListener("pageshow", tell);

  globalThis.Work = {
    page: settings.page,
    pyodide: new URL(settings.pyodide, root).href,
    address: (path) => new URL(path, root).href,
    supply: (file) => new URL(`_static/work/${file}?v=${settings.release}`, root).href,
    embedded: (id) => JSON.parse(document.getElementById(id).textContent),
    make,
    button,
    upload,
    redraw,
    load,
    store,
  };
})();
