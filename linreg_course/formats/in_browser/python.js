// Holds cells back until Python is ready, and says what it is doing meanwhile.
import { tell, withdraw } from "./notices.js";

const SLOW_LOAD = 60_000; // milliseconds
const SLOW_CELL = 10_000;
// If either is refused, Pyodide waits for ever and tells nobody.
const AWAITED_IN_SILENCE = ["pyodide.asm.wasm", "pyodide-lock.json"];
const NO_SCRIPTS = "its scripts did not arrive";
const PREPARE = "__import__('linreg_kernel').prepare(get_ipython())";

export class Python {
  #context;
  #session;
  #pyodideUrl;
  #state; // "loading", "ready", "failed" or "off"
  #waiting = []; // for each cell that is held back, a function that lets it run or drops it
  #timer;

  constructor({ context, sessionContext }, kernels, logs, pyodideUrl) {
    this.#context = context;
    this.#session = sessionContext;
    this.#pyodideUrl = new URL(pyodideUrl, location.href);
    this.#onLoading();
    sessionContext.kernelChanged.connect((_, { newValue }) => newValue && this.#prepare(newValue));
    sessionContext.statusChanged.connect((_, status) => this.#onStatus(status));
    sessionContext.ready.then(() => {
      if (sessionContext.hasNoKernel) this.#onFailure(NO_SCRIPTS);
    });
    // The kernel reports a failure only to a log: its notebook's, or a nameless one if it is early.
    for (const log of [logs.getLogger(sessionContext.path), logs.getLogger("")]) {
      log.contentChanged.connect(() => this.#onLog(log.outputAreaModel));
    }
    // Nothing at all listens for a worker that cannot start.
    kernels.changed.connect((_, { newValue }) => {
      newValue?._worker.addEventListener("error", ({ message }) => {
        if (this.#state === "loading") this.#onFailure(message ?? NO_SCRIPTS);
      });
    });
    kernels.interrupt = () => this.#stop(); // JupyterLite's own does nothing
  }

  // Whether the cell may run. Until then it shows as busy, and keeps its outputs.
  async waitToRun(cell) {
    if (this.#state === "ready") return true;
    if (this.#state === "failed") return false;
    if (this.#state === "off") {
      this.#onLoading();
      this.#session.startKernel();
    }
    cell.model.executionState = "running";
    const mayRun = await new Promise((resolve) => this.#waiting.push(resolve));
    if (cell.isDisposed) return false;
    cell.model.executionState = "idle";
    return mayRun;
  }

  // JupyterLite starts without an extension that it could not fetch.
  neverArrived() {
    // Otherwise it asks for a kernel, from an empty list.
    this.#session.kernelPreference = { ...this.#session.kernelPreference, shouldStart: false };
    this.#onFailure(NO_SCRIPTS);
  }

  #enter(state) {
    clearTimeout(this.#timer);
    withdraw("python");
    this.#state = document.body.dataset.python = state;
    if (state !== "loading") this.#release(state === "ready");
  }

  #release(mayRun) {
    for (const resolve of this.#waiting.splice(0)) resolve(mayRun);
  }

  async #prepare(kernel) {
    if (this.#state === "failed") return;
    this.#onLoading();
    for (const name of AWAITED_IN_SILENCE) this.#probe(name);
    const request = kernel.requestExecute({ code: PREPARE, silent: true, store_history: false });
    const reply = await request.done.catch(() => null); // a restart cancels it
    if (reply?.content.status === "ok") this.#enter("ready");
    else if (reply) this.#onFailure(reply.content.evalue);
  }

  async #probe(name) {
    const address = new URL(name, this.#pyodideUrl);
    const response = await fetch(address, { method: "HEAD" }).catch(() => null);
    if (!response?.ok && this.#state === "loading") this.#onFailure(`${name} did not arrive`);
  }

  #onLoading() {
    this.#enter("loading");
    tell("python", "Python is loading. Cells that you run will start when it is ready.", {});
    this.#timer = setTimeout(() => {
      const text = "Python is still loading. It is about 50 MB the first time. " +
        "If your connection has dropped, reload: your work is kept.";
      tell("python", text, { Reload: () => this.#reload() });
    }, SLOW_LOAD);
  }

  #onFailure(cause) {
    const problem = this.#state === "ready" ? "stopped working" : "could not be loaded";
    this.#enter("failed");
    const text = `Python ${problem} (${cause.trim().split("\n")[0].slice(0, 200)}). ` +
      "Your work is kept. Check your connection, and reload.";
    tell("python", text, { Reload: () => this.#reload() });
  }

  #onLog(entries) {
    const entry = entries.get(entries.length - 1);
    if (entry?.level === "critical" && this.#state !== "failed") {
      this.#onFailure(entry.data["text/plain"]);
    }
  }

  #onStatus(status) {
    if (status === "restarting" || status === "starting") this.#onLoading();
    else if (status === "terminating") this.#enter("off");
    if (this.#state !== "ready") return;
    clearTimeout(this.#timer);
    withdraw("python");
    if (status !== "busy") return;
    this.#timer = setTimeout(() => {
      const text = "A cell is still running. If it will never end, stop it: your work is kept.";
      tell("python", text, { Stop: () => this.#stop() });
    }, SLOW_CELL);
  }

  async #reload() {
    await this.#context.save();
    location.reload();
  }

  // A page cannot interrupt its worker without headers that GitHub Pages does not send.
  async #stop() {
    this.#release(false);
    if (this.#state !== "ready" || this.#session.session.kernel.status !== "busy") return;
    const text = "Stopped. Your notebook is as you left it, but Python had to restart and has " +
      "forgotten its variables. Mend the cell, then run the cells from the top.";
    tell("stopped", text);
    await this.#session.restartKernel();
  }
}
