Linreg.define("covariance_rectangles", (figure, data) => {
  const { show } = Linreg;
  const UNITS = [1, 10, 100];
  const plot = figure.plot({ x: data.xLimits, y: data.yLimits, xLabel: "x", yLabel: "y" });
  data.x.forEach((_, i) =>
    plot.handle(
      `Point ${i + 1}`,
      "blue",
      () => [figure.state.x[i], figure.state.y[i]],
      (x, y) => figure.update({ x: figure.state.x.with(i, x), y: figure.state.y.with(i, y) }),
    )
  );
  figure.key({ "positive area": "area blue", "negative area": "area orange", means: "stroke grey dashed" });
  figure.choice("unit", "Multiply x by", UNITS.map(String));
  figure.refreshers.push(() => (plot.options.xUnit = UNITS[figure.state.unit]));

  figure.start({ x: data.x, y: data.y, unit: 0 }, ({ x, y, unit }) => {
    const { xMean, yMean } = Linreg.fit(x, y);
    x.forEach((_, i) => {
      const style = (x[i] - xMean) * (y[i] - yMean) < 0 ? "orange dashed" : "blue";
      plot.rectangle([xMean, yMean], [x[i], y[i]], style);
    });
    plot.vertical(xMean, "grey dashed thin");
    plot.line([yMean, 0], "grey dashed thin");
    const fit = Linreg.fit(x.map((value) => value * UNITS[unit]), y);
    const covariance = show("covariance", fit.covariance);
    return [
      `<i>s<sub>xy</sub></i> = total area / (<i>n</i> − 1) = ${show("area", fit.sxy)} / ${x.length - 1} = ${covariance}`,
      `<i>r</i> = ${covariance} / (${show("x-sd", fit.xSd)} × ${show("y-sd", fit.ySd)}) = ${show("r", fit.r, 3)}`,
    ];
  });
});
