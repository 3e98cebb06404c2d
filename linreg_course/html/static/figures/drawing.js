// The drawing layer that every figure shares: one SVG panel with axes, marks and handles.
// Colours and dashes come from class names, so the figures follow the theme.
globalThis.Linreg = {};

(() => {
  const MARGIN = { left: 52, right: 12, top: 8, bottom: 38 };
  const SHORTEST = 140;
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

  // About a hundredth of an axis, as a power of ten: the finest move that a handle makes.
  Linreg.grain = ([low, high]) => 10 ** (Math.round(Math.log10(high - low)) - 2);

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
      this.tallest = Infinity;
      // A tap moves the point last used, for those who cannot drag.
      this.svg.addEventListener("click", (event) => {
        const place = this.dataAt(event);
        if (this.holds(...place) && !event.target.closest(".handle")) this.lastUsed?.moveTo(place);
      });
    }

    // Draws at the size on screen, so that text stays readable on a phone.
    clear() {
      const { xLabel, yLabel, xUnit = 1 } = this.options;
      const width = this.box.clientWidth;
      const height = Math.max(SHORTEST, Math.min(clamp(0.75 * width, [270, 360]), this.tallest));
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
        add(this.axes, "text", { x: this.px(value), y: y + h + 17 }, tickText(value * xUnit));
      }
      for (const value of ticks(this.options.y, h / 26)) {
        add(this.axes, "path", { d: `M${x},${this.py(value)}h-4` });
        add(this.axes, "text", { x: x - 7, y: this.py(value) + 4, class: "end" }, tickText(value));
      }
      add(this.axes, "text", { x: x + w / 2, y: height - 4 }, xLabel);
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

    holds(x, y) {
      return x === clamp(x, this.options.x) && y === clamp(y, this.options.y);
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
      let d = "";
      xs.forEach((x, i) => {
        if (this.holds(x, ys[i])) d += `M${this.px(x)},${this.py(ys[i])}${outline}`;
        else this.pointTowards(x, ys[i], style, r + 2);
      });
      add(this.marks, "path", { d, class: `dot ${style}` });
    }

    // An arrowhead at the edge stands for a dot that is beyond it.
    pointTowards(x, y, style, r) {
      const { x: left, y: top, width, height } = this.area;
      const [far, room] = [[this.px(x), this.py(y)], 1.5 * r];
      const near = [clamp(far[0], [left + room, left + width - room]), clamp(far[1], [top + room, top + height - room])];
      const degrees = (Math.atan2(far[1] - near[1], far[0] - near[0]) * 180) / Math.PI;
      const transform = `translate(${near})rotate(${degrees})`;
      add(this.marks, "path", { d: `M${r},0L${-r},${r}l${r / 2},${-r}L${-r},${-r}z`, transform, class: `dot beyond ${style}` });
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
      const axes = [this.options.x, this.options.y];
      const grains = axes.map(Linreg.grain);
      const decimals = grains.map((grain) => Math.max(0, -Math.round(Math.log10(grain))));
      const snap = (value, axis) => {
        const nearest = grains[axis] * Math.round(clamp(value, axes[axis]) / grains[axis]);
        return Number(nearest.toFixed(decimals[axis]));
      };
      const handle = {
        moveTo: (place) => move(...place.map(snap)),
        place: () => {
          const [x, y] = read();
          set(node, {
            transform: `translate(${this.px(x)},${this.py(y)})`,
            "aria-valuenow": y,
            "aria-valuetext": `x ${x.toFixed(decimals[0])}, y ${y.toFixed(decimals[1])}`,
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
        const stride = event.shiftKey ? 1 : 5;
        handle.moveTo(read().map((value, axis) => value + stride * grains[axis] * way[event.key][axis]));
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
