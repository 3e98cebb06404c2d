// A code cell that can be edited, run and reset where it stands: in a lesson, or in a set.
(() => {
  const { make, button, redraw } = Work;
  const TAGS = /^(div|pre|p|img|table|caption|t(head|body|foot|r|h|d)|strong|em|b|i|code|span|small|br|[uo]l|li|su[bp]|m(ath|[ino]|row|frac|sqrt|root|sub|sup|subsup|over|under|underover|table|tr|td|text|space|style|padded))$/;
  const ATTRIBUTES = /^(class|alt|(col|row)span|display(style)?|columnalign|stretchy|accent|mathvariant|width)$/;
  const SYMBOLS = ["(", ")", "[", "]", "=", "*", "/", "-", "+", ":", "_", '"'];

  // Code from an opened file may be anyone's, so its output may hold only what shows a result.
  function harmless(html) {
    const { content } = make("template", { innerHTML: html });
    for (const element of content.querySelectorAll("*")) {
      if (!TAGS.test(element.localName)) element.remove();
      for (const { name, value } of [...element.attributes]) {
        const isPicture = name === "src" && value.startsWith("data:image/png;");
        if (!isPicture && !ATTRIBUTES.test(name)) element.removeAttribute(name);
      }
    }
    for (const wide of content.querySelectorAll(".output")) wide.tabIndex = 0;
    return content;
  }

  // What a phone's keyboard hides two taps away.
  function symbolKeys(editor) {
    const key = (label, text) => Object.assign(button(label, () => editor.insert(text)), { tabIndex: -1 });
    const row = make("div", { className: "symbol-keys" }, key("indent", "    "), ...SYMBOLS.map((each) => key(each, each)));
    row.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the keyboard up
    return row;
  }

  class Cell {
    controls = make("div", { className: "controls site-only" });
    result = make("div", { className: "cell_output", "aria-live": "polite" });

    // `read` and `write` reach the stored text, which is undefined while it is the original.
    // `run` gets a function with which to ask Python, and gives this cell's part of the reply.
    constructor(root, options) {
      Object.assign(this, options, { root, status: new Work.python.Status(options.describe) });
      this.printed = root.querySelector(".cell_input");
      this.printedResult = root.querySelector(".cell_output");
      this.opener = make("div", { className: "opener controls site-only" }, button("Edit and run", () => this.open().focus(), "quiet"));
      this.printed.after(this.opener);
      root.append(this.result);
      if (this.isAnswer) this.open();
    }

    get text() {
      return this.read() ?? this.original;
    }

    open() {
      if (!this.editor) this.build();
      this.isOpen = true;
      this.render();
      return this.editor;
    }

    build() {
      const onChange = (text) => {
        this.write(text === this.original ? undefined : text);
        Work.python.start(); // so that it loads while they type
      };
      this.editor = new Work.Editor(this.label, { onChange, onRun: () => this.go() });
      this.resetter = button("Reset", () => this.reset(), "quiet");
      const upload = Work.upload("Upload", "", async (file) => {
        await Work.python.take(file);
        this.status.say(`Your code can read “${file.name}” until you leave this page. It stays on this device.`);
      });
      this.controls.prepend(button(this.isAnswer ? "Check" : "Run", () => this.go(), "main"));
      this.controls.append(this.resetter, ...(this.isAnswer ? [] : [upload]));
      const keys = make("span", { className: "keys" }, "Shift+Enter runs it. Escape, then Tab, leaves.");
      this.controls.append(keys);
      this.editor.element.append(symbolKeys(this.editor));
      this.bench = make("div", { className: "bench" }, this.editor.element, this.controls, this.status.element);
      this.opener.after(this.bench);
    }

    go() {
      return this.status.run(async (ask) => {
        const [text, owner] = [this.text, this.owner?.()];
        this.ran = { text, owner, ...(await this.run(ask)) };
        this.render();
      });
    }

    reset() {
      if (this.isAnswer && !confirm("Replace your code with what the question began with?")) return;
      [this.ran, this.isOpen] = [undefined, this.isAnswer];
      this.write(undefined);
      this.status.say("");
      this.render();
      (this.isOpen ? this.editor : this.opener.firstChild).focus();
    }

    render() {
      if (!this.isOpen && this.read() !== undefined) return this.open();
      // What was run on another student's data is not shown.
      const ran = this.ran?.owner === this.owner?.() ? this.ran : undefined;
      const html = ran?.html ?? this.instead?.();
      const isCurrent = this.text === (ran?.text ?? this.original);
      this.printed.hidden = this.opener.hidden = Boolean(this.isOpen);
      if (this.printedResult) this.printedResult.hidden = html !== undefined;
      redraw(this.result, [html, ran?.note], () => [
        html && harmless(html),
        ran?.note && make("p", { className: "trouble" }, ran.note),
      ]);
      this.root.classList.toggle("is-stale", !isCurrent);
      if (!this.editor) return;
      this.bench.hidden = !this.isOpen;
      this.resetter.hidden = Boolean(this.isAnswer) && this.read() === undefined;
      this.editor.show(this.text);
      this.editor.mark((isCurrent && ran?.line) || undefined);
    }
  }

  Work.Cell = Cell;
})();
