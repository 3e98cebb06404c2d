Linreg.define("one_points_pull", (figure, data) => {
  const { show } = Linreg;
  const plot = figure.plot({ x: [0, 16], y: [0, 20], xLabel: "x", yLabel: "y" });
  const misses = figure.plot({ x: [-0.5, 16.5], xLabel: "x", yLabel: "residual" });
  plot.handle(
    "The extra point",
    "pink",
    () => figure.state.point,
    (x, y) => figure.update({ point: [x, y] }),
  );
  figure.key({ "the extra point": "dot pink", "fit with it": "stroke orange", "fit without": "stroke grey dashed" });
  for (const [label, point] of Object.entries(data.places)) figure.button(label, () => ({ point }));

  const fitWith = (point) => Linreg.fit([...data.x, point[0]], [...data.y, point[1]]);
  figure.refreshers.push(() => {
    const reach = Math.max(10, ...fitWith(figure.state.point).residuals.map((e) => 1.15 * Math.abs(e)));
    misses.options.y = [-reach, reach];
  });

  figure.start({ point: [10, 12] }, ({ point }) => {
    const fit = fitWith(point);
    const [h, e] = [fit.leverage.at(-1), fit.residuals.at(-1)];
    plot.line(data.without, "grey dashed");
    plot.line(fit.line, "orange");
    plot.dots(data.x, data.y, "blue", 4);
    misses.line([0, 0], "orange");
    misses.dots(data.x, fit.residuals, "blue", 4);
    misses.dots([point[0]], [e], "pink", 6);
    return [
      `Leverage <i>h</i> = ${show("leverage", h)}, residual <i>e</i> = ${show("residual", e)}`,
      `Cook’s <i>D</i> = <i>e</i>²<i>h</i> / (2 RSE² (1 − <i>h</i>)²) = ${show("cook", fit.cook.at(-1))}`,
      `Slope: ${show("slope", fit.line[1])} with the point, ${show("without", data.without[1])} without`,
    ];
  });
});
