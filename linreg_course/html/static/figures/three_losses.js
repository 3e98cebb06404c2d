Linreg.define("three_losses", (figure, data) => {
  const { show } = Linreg;
  const plot = figure.plot({ y: [-2, 22], xLabel: "x", yLabel: "y" });
  const trace = figure.plot({ x: [-1, 21], y: [-0.6, 2], xLabel: "y of the ringed point", yLabel: "slope" });
  figure.key({ "this loss": "stroke orange", "other losses": "stroke grey", "without the point": "stroke grey dashed" });
  figure.choice("loss", "Loss", data.names);
  figure.slider("height", "The point’s y", data.heights);
  figure.slider("place", "The point’s x", data.places);
  figure.refreshers.push(() => (plot.options.x = [0, Math.max(8, data.places[figure.state.place]) + 1]));

  figure.start({ loss: 0, height: 8, place: 1 }, ({ loss, height, place }) => {
    const [x, y] = [data.places[place], data.heights[height]];
    const { line, weights } = data.fits[place][height][loss];
    const radius = (weight) => 4.5 * Math.sqrt(weight);
    plot.line(data.without, "grey dashed");
    plot.line(line, "orange");
    data.x.forEach((each, i) => plot.dots([each], [data.y[i]], "blue faint", radius(weights[i])));
    plot.dots([x], [y], "pink beyond", 10);
    plot.dots([x], [y], "pink", radius(weights.at(-1)));

    const slopes = (which) => data.fits[place].map((fits) => fits[which].line[1]);
    trace.line([data.without[1], 0], "grey dashed");
    data.names.forEach((_, other) => trace.curve(data.heights, slopes(other), "grey thin"));
    trace.curve(data.heights, slopes(loss), "orange");
    trace.dots([y], [line[1]], "pink", 5);

    const miss = y - line[0] - line[1] * x;
    const onTheLine = loss === 2 && Math.abs(miss) < 0.005;
    const rule = ["", `min(1, ${data.corner} / |<i>e</i>|) = `, "1 / |<i>e</i>| = "][loss];
    const weight = loss === 2 ? 1 / Math.abs(miss) : weights.at(-1);
    return [
      `Its miss <i>e</i> = ${show("miss", miss)}, its weight ${rule}${onTheLine ? "∞" : show("weight", weight)}`,
      `Slope: ${show("slope", line[1])} with the point, ${show("without", data.without[1])} without`,
    ];
  });
});
