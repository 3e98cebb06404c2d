Linreg.define("shadow_on_a_plane", (figure, data) => {
  const { show } = Linreg;

  // A panel with no axes and one scale in both directions, so that angles are drawn true.
  class Scene extends Linreg.Plot {
    clear() {
      super.clear();
      this.axes.replaceChildren();
      const [width, height] = ["width", "height"].map((side) => Number(this.svg.getAttribute(side)));
      this.area = { x: 0, y: 0, width, height };
      for (const [name, value] of Object.entries({ ...this.area, viewBox: `0 0 ${width} ${height}` })) {
        this.marks.setAttribute(name, value);
      }
      const view = data.views[figure.state.view];
      const perPixel = Math.max((view.x[1] - view.x[0]) / width, (view.y[1] - view.y[0]) / height);
      const widened = ([low, high], pixels) => [-1, 1].map((way) => (low + high + way * perPixel * pixels) / 2);
      Object.assign(this.options, { x: widened(view.x, width), y: widened(view.y, height) });
      this.svg.setAttribute("aria-label", "The arrow y, and its shadow on the plane of two predictors");
    }
  }

  const plot = new Scene(figure.panels, { x: [0, 1], y: [0, 1] });
  figure.plots.push(plot);
  figure.key({ "first step": "stroke green", "second step": "stroke pink", residual: "stroke grey dashed" });
  figure.slider("setting", "Angle", data.settings.map(({ angle }) => `${angle}°`));
  figure.choice("first", "Enter first", data.names);
  figure.choice("view", "View", data.views.map(({ name }) => name));

  figure.start({ setting: data.opening, first: 0, view: 0 }, ({ setting, first, view }) => {
    const { r, steps, scenes } = data.settings[setting];
    const { plane, strokes, labels } = scenes[first][view];
    plot.path([...plane, plane[0]], "area grey");
    for (const [points, style] of strokes) plot.path(points, `stroke ${style}`);
    for (const [place, name] of labels) plot.label(...place, name);
    const sum = (kind, [a, b], [nameA, nameB]) =>
      `${show(`${kind}-a`, a, 1)} (${nameA}) + ${show(`${kind}-b`, b, 1)} (${nameB}) = ${show(kind, a + b, 1)}`;
    return [
      `The predictors’ correlation is ${show("r", r)}.`,
      `In this order: ${sum("sequential", steps[first], [data.names[first], data.names[1 - first]])}`,
      `Each put last: ${sum("partial", [steps[1][1], steps[0][1]], data.names)}`,
    ];
  });
});
