// The page's side of worker.js, and the line that shows what Python is doing.
(() => {
  const { make, button } = Work;
  const KEPT = "Your work is kept.";
  const FROM_DISK = "Browsers run Python only on a page that comes from a server. " +
    "Open the site with “make serve”, or download the notebook.";
  let worker;
  let waiting = []; // in the order asked, which is the order answered
  let doing = "";
  let running = "";

  function end(message) {
    worker?.terminate();
    const error = Object.assign(new Error(message), { running });
    for (const { reject } of waiting) reject(error);
    [worker, waiting, running] = [undefined, [], ""];
  }

  const unloaded = (reason) =>
    `Python could not be loaded (${reason}). ${KEPT} Check your connection, and try again. ` +
    "If your network blocks it, choose another network, or download the notebook.";

  function hear({ data }) {
    if ("broken" in data) end(unloaded(data.broken));
    if ("crashed" in data) end(`Python stopped with ${data.crashed}. ${KEPT} Try again.`);
    if (data.reply) waiting.shift().resolve(data.reply);
    if (!data.running) doing = data.doing ?? doing;
    running = data.running ?? "";
    for (const { show } of waiting) show(doing);
  }

  function start() {
    if (worker || location.protocol === "file:") return;
    doing = "Loading Python";
    worker = new Worker(Work.supply("worker.js"));
    worker.onmessage = hear;
    worker.onerror = (event) => end(unloaded(event.message ?? "no connection"));
    const [course, typesetting] = ["course.zip", "typesetting.zip"].map(Work.supply);
    worker.postMessage({ addresses: { pyodide: Work.pyodide, course, typesetting } });
  }

  const uploads = {};

  function ask(request, show) {
    if (location.protocol === "file:") return Promise.reject(new Error(FROM_DISK));
    start();
    show(doing);
    worker.postMessage({ request: { ...request, files: { ...uploads, ...request.files } } });
    return new Promise((resolve, reject) => waiting.push({ resolve, reject, show }));
  }

  // Does one job at a time. It shows progress with a Stop button, and then any failure.
  class Status {
    element = make("div", { className: "doing", role: "status" });
    isBusy = false;

    // `describe` names the cell with a key, for a message.
    constructor(describe = () => "") {
      this.describe = describe;
    }

    say(message, className = "") {
      this.element.replaceChildren(...(message ? [make("p", { className }, message)] : []));
    }

    // The job gets a function with which to ask Python.
    async run(job) {
      if (this.isBusy) return;
      this.isBusy = true;
      this.say("");
      const opener = document.activeElement;
      const words = make("span");
      const count = make("span", { "aria-hidden": true }); // too chatty to be read aloud
      const stop = button("Stop", () => {
        end(`Stopped. ${KEPT}`);
        opener.focus({ preventScroll: true });
      });
      const row = make("div", { className: "busy controls" }, make("progress", { "aria-label": "Progress" }), make("span", {}, words, count), stop);
      const show = (text) => {
        const [what, amount] = text.split(": ");
        if (words.textContent !== what) words.textContent = what;
        count.textContent = amount ? `: ${amount}` : "…";
        if (!row.isConnected) this.element.replaceChildren(row);
      };
      try {
        await job((request) => ask(request, show).finally(() => row.remove()));
      } catch (error) {
        const cell = error.running && this.describe(error.running);
        this.say(error.message + (cell ? ` Python was running ${cell}: look there for a loop that never ends.` : ""), "trouble");
      } finally {
        this.isBusy = false;
      }
    }
  }

  async function take(file) {
    const reader = new FileReader();
    await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }).readAsDataURL(file));
    uploads[file.name] = reader.result.split(",")[1] ?? "";
  }

  Work.python = { start, take, Status };
})();
