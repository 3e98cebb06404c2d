// A place to write code. It is a plain text box until it is first used, and CodeMirror after that.
(() => {
  const { make } = Work;
  // CodeMirror's bundle exports no tags, so its own style's colours stand for them.
  const CLASSES = { "#708": "keyword", "#219": "number", "#164": "number", "#a11": "string", "#e40": "string", "#00f": "name", "#940": "comment" };
  const editors = [];

  class Editor {
    constructor(label, { onChange, onRun }) {
      Object.assign(this, { label, onChange, onRun });
      this.box = make("textarea", { wrap: "off", spellcheck: false, autocapitalize: "off", "aria-label": label });
      this.box.setAttribute("autocorrect", "off");
      this.element = make("div", { className: "editor" }, this.box);
      this.box.addEventListener("input", () => onChange(this.box.value));
      this.box.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        onRun();
      });
      // Without it, the text box still works.
      this.box.addEventListener("focus", () => Work.load(Work.supply("codemirror.js")).then(upgradeAll, () => {}));
      editors.push(this);
    }

    get text() {
      return this.view ? this.view.state.doc.toString() : this.box.value;
    }

    show(text) {
      this.box.rows = text.split("\n").length;
      if (text === this.text) return;
      if (!this.view) this.box.value = text;
      this.view?.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text }, userEvent: "stored" });
    }

    focus() {
      (this.view ?? this.box).focus();
    }

    // Marks the line of an error, or none.
    mark(line) {
      if (line === this.line) return;
      this.line = line;
      this.view?.dispatch({});
    }

    insert(text) {
      this.focus();
      document.execCommand("insertText", false, text); // unlike any other way, it can be undone in both
    }

    upgrade() {
      const { box } = this;
      const { EditorView, Decoration } = CM6;
      const run = () => (this.onRun(), true);
      const failing = ({ state: { doc } }) =>
        Decoration.set(this.line <= doc.lines ? Decoration.line({ class: "failing" }).range(doc.line(this.line).from) : []);
      const specs = CM6.defaultHighlightStyle.specs.filter(({ color }) => color in CLASSES);
      const hadFocus = document.activeElement === box;
      this.view = new EditorView({
        doc: box.value,
        selection: { anchor: box.selectionStart, head: box.selectionEnd },
        extensions: [
          CM6.keymap.of([
            { key: "Shift-Enter", run },
            { key: "Mod-Enter", run },
            CM6.indentWithTab,
            ...CM6.defaultKeymap,
            ...CM6.historyKeymap,
          ]),
          CM6.history(),
          CM6.lineNumbers(),
          CM6.highlightSpecialChars(),
          CM6.bracketMatching(),
          CM6.indentOnInput(),
          CM6.indentUnit.of("    "),
          CM6.python(),
          CM6.syntaxHighlighting(CM6.HighlightStyle.define(specs.map(({ tag, color }) => ({ tag, class: `code-${CLASSES[color]}` })))),
          EditorView.lineWrapping,
          EditorView.decorations.of(failing),
          EditorView.contentAttributes.of({ "aria-label": `${this.label}. To leave, press Escape and then Tab.` }),
          EditorView.updateListener.of(({ docChanged, transactions }) => {
            if (docChanged && !transactions.some((each) => each.isUserEvent("stored"))) this.onChange(this.text);
          }),
        ],
      });
      box.replaceWith(this.view.dom);
      if (hadFocus) this.view.focus();
    }
  }

  function upgradeAll() {
    for (const editor of editors) if (!editor.view) editor.upgrade();
  }

  Work.Editor = Editor;
})();
