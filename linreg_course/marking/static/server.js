// Talking to `linreg mark`. Nothing here makes the marker wait.

const PATIENCE = 4000; // ms before a slow save is reported

export async function ask(path, body) {
  const options = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(path, options).catch(() => {
    throw new Error("linreg mark is not answering. If it has stopped, start it again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Marks on their way to the disk, in order. One leaves only when it is known to be there. */
export class Outbox {
  waiting = [];
  problem = "";
  #sending = null;

  constructor(onChange) {
    this.onChange = onChange;
  }

  add(marks) {
    this.waiting.push(...marks);
    this.flush();
  }

  /** Resolves when everything is saved, or when `problem` says why not. */
  flush() {
    if (this.waiting.length) this.#sending ??= this.#send();
    this.onChange();
    return this.#sending;
  }

  async #send() {
    let slow;
    try {
      while (this.waiting.length) {
        slow = setTimeout(() => this.#report("linreg mark is slow to answer."), PATIENCE);
        const marks = [...this.waiting];
        await ask("marks", marks);
        clearTimeout(slow);
        this.waiting.splice(0, marks.length);
        this.#report("");
      }
    } catch (error) {
      clearTimeout(slow);
      this.#report(error.message);
    }
    this.#sending = null;
  }

  #report(problem) {
    this.problem = problem;
    this.onChange();
  }
}

/** Students' numbers and code, fetched one at a time so that a save never queues behind them. */
export class Details {
  known = new Map();
  #wanted = [];
  #isFetching = false;

  constructor(onArrival) {
    this.onArrival = onArrival;
  }

  /** The most urgent first. */
  async want(ids) {
    this.#wanted = ids;
    if (this.#isFetching) return;
    this.#isFetching = true;
    while (this.#wanted.length) {
      const id = this.#wanted.shift();
      if (this.known.has(id) && !this.known.get(id).problem) continue;
      this.known.set(id, await ask(`cases/${id}`).catch((error) => ({ problem: error.message })));
      this.onArrival(id);
    }
    this.#isFetching = false;
  }
}
