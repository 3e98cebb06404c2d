// What surrounds a figure's plots: its state, controls, live formula and reset.
(() => {
  const HEADER = 56; // the bar that stays at the top of the screen, and a little air
  let groups = 0;

  function add(parent, tag, properties = {}) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  function written(value, decimals) {
    if (!Number.isFinite(value)) return "undefined";
    const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
    const text = Math.abs(value) < 1e7 ? value.toLocaleString("en", digits) : value.toExponential(1);
    return text.replace(/^-(?=[0.]+$)/, "").replace("-", "−");
  }

  class Figure {
    constructor(root) {
      root.replaceChildren();
      root.className = "interactive";
      this.root = root;
      this.panels = add(root, "div", { className: "panels" });
      this.legend = add(root, "p", { className: "legend" });
      this.readout = add(root, "div", { className: "readout", role: "status" });
      this.settings = add(root, "div", { className: "settings" });
      this.buttons = add(root, "div", { className: "buttons" });
      this.plots = [];
      this.refreshers = [];
    }

    plot(options) {
      this.plots.push(new Linreg.Plot(this.panels, options));
      return this.plots.at(-1);
    }

    // entries: for each label, the classes of its swatch.
    key(entries) {
      for (const [label, style] of Object.entries(entries)) {
        add(this.legend, "span", { className: style, textContent: label });
      }
    }

    // The state holds the index of the chosen value, for a slider as for a choice.
    slider(name, label, values) {
      const row = add(this.settings, "label");
      add(row, "span", { textContent: label });
      const input = add(row, "input", { type: "range", name, min: 0, max: values.length - 1 });
      const shown = add(row, "b", { ariaHidden: true });
      input.addEventListener("input", () => this.update({ [name]: Number(input.value) }));
      this.refreshers.push(() => {
        input.value = this.state[name];
        shown.textContent = String(values[this.state[name]]).replace("-", "−");
        input.setAttribute("aria-valuetext", shown.textContent);
      });
    }

    choice(name, label, options) {
      const row = add(this.settings, "div", { role: "radiogroup", ariaLabel: label });
      add(row, "span", { textContent: label });
      const list = add(row, "div");
      groups += 1;
      options.forEach((option, index) => {
        const item = add(list, "label");
        const input = add(item, "input", { type: "radio", name: `${name}-${groups}` });
        item.append(option);
        input.addEventListener("change", () => this.update({ [name]: index }));
        this.refreshers.push(() => (input.checked = this.state[name] === index));
      });
    }

    button(label, change) {
      const button = add(this.buttons, "button", { type: "button", textContent: label });
      button.addEventListener("click", () => this.update(change(this.state)));
      // One that would change nothing looks spent. Truly disabled, it would drop the keyboard's focus.
      this.refreshers.push(() => {
        const spent = JSON.stringify({ ...this.state, ...change(this.state) }) === JSON.stringify(this.state);
        button.setAttribute("aria-disabled", spent);
      });
    }

    // `draw` paints the plots for a state, and returns the lines of the live formula.
    start(initial, draw) {
      this.state = initial;
      this.draw = draw;
      this.button("Reset", () => initial);
      let width = 0;
      new ResizeObserver(() => {
        if (width !== (width = this.panels.clientWidth) && width) this.fitScreen();
      }).observe(this.panels);
    }

    // Shortens the plots until they, their controls and the readout can be seen at once.
    fitScreen() {
      this.update({});
      const zoom = this.root.getBoundingClientRect().width / this.root.offsetWidth; // as on a slide
      const screen = (document.documentElement.clientHeight - HEADER) / zoom;
      const rows = new Set(this.plots.map(({ box }) => box.offsetTop));
      const rest = this.root.offsetHeight - rows.size * this.plots[0].box.offsetHeight;
      for (const plot of this.plots) plot.tallest = Math.floor((screen - rest) / rows.size);
      this.update({});
    }

    update(change) {
      this.state = { ...this.state, ...change };
      for (const refresh of this.refreshers) refresh();
      for (const plot of this.plots) plot.clear();
      const html = this.draw(this.state).map((line) => `<p>${line}</p>`).join("");
      // Writing the same text again would make a screen reader repeat it.
      if (html !== this.shown) this.readout.innerHTML = this.shown = html;
    }
  }

  // A live number, for use in the lines that `draw` returns.
  Linreg.show = (name, value, decimals = 2) =>
    `<b data-value="${name}">${written(value, decimals)}</b>`;

  Linreg.equation = (name, [intercept, slope], decimals = 2) =>
    `<i>ŷ</i> = ${Linreg.show(`${name}-intercept`, intercept, decimals)} ${slope < 0 ? "−" : "+"} ` +
    `${Linreg.show(`${name}-steepness`, Math.abs(slope), decimals)} <i>x</i>`;

  Linreg.define = (name, build) => {
    for (const root of document.querySelectorAll(`[data-figure="${name}"]`)) {
      build(new Figure(root), JSON.parse(root.dataset.numbers));
      root.closest(".cell_output").classList.add("is-interactive");
    }
  };
})();
