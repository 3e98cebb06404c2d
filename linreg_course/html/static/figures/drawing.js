// The drawing layer that every figure shares: one SVG panel with axes, marks and handles.
// Colours and dashes come from class names, so the figures follow the theme.
globalThis.Linreg = {};

(() => {
  const MARGIN = { left: 52, right: 12, top: 10, bottom: 42 };
  const clamp = (value, [low, high]) => Math.min(high, Math.max(low, value));

  function set(node, attributes) {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  }

  function add(parent, tag, attributes = {}, text = "") {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    node.textContent = text;
    return parent.appendChild(set(node, attributes));
  }

  function ticks([low, high], wanted) {
    const rough = (high - low) / wanted;
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
    const first = Math.ceil(low / step);
    const count = Math.floor(high / step) - first + 1;
    return Array.from({ length: count }, (_, i) => (first + i) * step);
  }

  const tickText = (value) => String(Number(value.toPrecision(6))).replace("-", "−");

  Linreg.Plot = class {
    // options: x and y (limits), xLabel, yLabel, and optionally xUnit, which scales x's ticks.
    constructor(parent, options) {
      this.options = options;
      this.box = parent.appendChild(document.createElement("div"));
      this.svg = add(this.box, "svg", { role: "group" });
      this.axes = add(this.svg, "g", { class: "axes", "aria-hidden": true });
      // A nested SVG clips what runs past the axes.
      this.marks = add(this.svg, "svg", { "aria-hidden": true });
      this.handles = [];
      // A tap moves the point last used, for those who cannot drag.
      this.svg.addEventListener("click", (event) => {
        if (!event.target.closest(".handle")) this.lastUsed?.moveTo(this.dataAt(event));
      });
    }

    // Draws at the size on screen, so that text stays readable on a phone.
    clear() {
      const { xLabel, yLabel, xUnit = 1 } = this.options;
      const width = this.box.clientWidth;
      const height = clamp(0.75 * width, [270, 360]);
      this.area = {
        x: MARGIN.left,
        y: MARGIN.top,
        width: width - MARGIN.left - MARGIN.right,
        height: height - MARGIN.top - MARGIN.bottom,
      };
      const { x, y, width: w, height: h } = this.area;
      set(this.svg, { width, height, "aria-label": `Plot of ${yLabel} against ${xLabel}` });
      set(this.marks, { ...this.area, viewBox: `${x} ${y} ${w} ${h}` }).replaceChildren();
      this.axes.replaceChildren();
      add(this.axes, "path", { d: `M${x},${y}v${h}h${w}` });
      for (const value of ticks(this.options.x, w / 45)) {
        add(this.axes, "path", { d: `M${this.px(value)},${y + h}v4` });
        add(this.axes, "text", { x: this.px(value), y: y + h + 18 }, tickText(value * xUnit));
      }
      for (const value of ticks(this.options.y, h / 35)) {
        add(this.axes, "path", { d: `M${x},${this.py(value)}h-4` });
        add(this.axes, "text", { x: x - 7, y: this.py(value) + 4, class: "end" }, tickText(value));
      }
      add(this.axes, "text", { x: x + w / 2, y: height - 5 }, xLabel);
      add(this.axes, "text", { transform: `translate(12,${y + h / 2})rotate(-90)` }, yLabel);
      for (const handle of this.handles) handle.place();
    }

    // Far-off points are pulled in to where a browser still draws the line towards them.
    px(value) {
      const [low, high] = this.options.x;
      return clamp(this.area.x + (this.area.width * (value - low)) / (high - low), [-1e6, 1e6]);
    }

    py(value) {
      const [low, high] = this.options.y;
      return clamp(this.area.y + (this.area.height * (high - value)) / (high - low), [-1e6, 1e6]);
    }

    dataAt(event) {
      const corner = this.svg.getBoundingClientRect();
      const { x: [x0, x1], y: [y0, y1] } = this.options;
      const zoom = corner.width / this.box.clientWidth; // slides are scaled to the screen
      const across = ((event.clientX - corner.left) / zoom - this.area.x) / this.area.width;
      const down = ((event.clientY - corner.top) / zoom - this.area.y) / this.area.height;
      return [x0 + across * (x1 - x0), y1 - down * (y1 - y0)];
    }

    path(points, style) {
      const d = points.map(([x, y], i) => `${i ? "L" : "M"}${this.px(x)},${this.py(y)}`).join("");
      add(this.marks, "path", { d, class: style });
    }

    curve(xs, ys, style) {
      this.path(xs.map((x, i) => [x, ys[i]]), `stroke ${style}`);
    }

    line([intercept, slope], style, ends = this.options.x) {
      this.curve(ends, ends.map((x) => intercept + slope * x), style);
    }

    vertical(x, style, ends = this.options.y) {
      this.curve([x, x], ends, style);
    }

    rectangle([x0, y0], [x1, y1], style) {
      this.path([[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]], `area ${style}`);
    }

    // A true square on screen, standing on the vertical from y0 to y1.
    square(x, y0, y1, style) {
      const side = this.py(y1) - this.py(y0);
      const d = `M${this.px(x)},${this.py(y0)}v${side}h${-side}v${-side}z`;
      add(this.marks, "path", { d, class: `area ${style}` });
    }

    band(xs, limits, style) {
      const [low, high] = [0, 1].map((side) => xs.map((x, i) => [x, limits[i][side]]));
      this.path([...low, ...high.reverse()], `area ${style}`);
    }

    dots(xs, ys, style, r = 4.5, shape = "circle") {
      const outline = {
        circle: `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`,
        square: `m${-r},${-r}h${2 * r}v${2 * r}h${-2 * r}z`,
        triangle: `m0,${-1.3 * r}l${1.2 * r},${2.2 * r}h${-2.4 * r}z`,
      }[shape];
      const d = xs.map((x, i) => `M${this.px(x)},${this.py(ys[i])}${outline}`).join("");
      add(this.marks, "path", { d, class: `dot ${style}` });
    }

    label(x, y, text) {
      add(this.marks, "text", { x: this.px(x), y: this.py(y) }, text);
    }

    // A point that the reader moves. `read` gives its place, and `move` is told the new one.
    handle(name, style, read, move) {
      const node = add(this.svg, "g", { class: `handle ${style}`, tabindex: 0, role: "slider" });
      const [low, high] = this.options.y;
      set(node, { "aria-label": name, "aria-valuemin": low, "aria-valuemax": high });
      add(node, "circle", { r: 15, class: "reach" });
      add(node, "circle", { r: 6.5 });
      const tenths = (value, limits) => Math.round(10 * clamp(value, limits)) / 10;
      const handle = {
        moveTo: ([x, y]) => move(tenths(x, this.options.x), tenths(y, this.options.y)),
        place: () => {
          const [x, y] = read();
          set(node, {
            transform: `translate(${this.px(x)},${this.py(y)})`,
            "aria-valuenow": y,
            "aria-valuetext": `x ${x.toFixed(1)}, y ${y.toFixed(1)}`,
          });
        },
      };
      node.addEventListener("pointerdown", (event) => {
        node.setPointerCapture(event.pointerId);
        this.lastUsed = handle;
      });
      node.addEventListener("pointermove", (event) => {
        if (node.hasPointerCapture(event.pointerId)) handle.moveTo(this.dataAt(event));
      });
      // Chromium ignores touch-action on shapes inside an SVG.
      node.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
      node.addEventListener("keydown", (event) => {
        const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
        if (!way[event.key]) return;
        event.preventDefault();
        event.stopPropagation(); // the arrows also turn pages and slides
        const stride = event.shiftKey ? 0.1 : 0.5;
        handle.moveTo(read().map((value, axis) => value + stride * way[event.key][axis]));
      });
      this.handles.push(handle);
      this.lastUsed ??= handle;
    }

    // The contours of the loss, which two figures share.
    contours(data) {
      for (const ring of data.contours) this.path(ring.map(([b0, b1]) => [b1, b0]), "stroke grey thin");
    }
  };
})();
