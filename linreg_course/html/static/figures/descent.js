Linreg.define("descent", (figure, data) => {
  const { show, equation } = Linreg;
  const last = data.paths[0][0].length - 1;
  const map = figure.plot({
    x: data.slopeLimits,
    y: data.interceptLimits,
    xLabel: "slope",
    yLabel: "intercept",
  });
  const plot = figure.plot({ x: data.xLimits, y: data.yLimits, xLabel: "x", yLabel: "y" });
  figure.key({ "the walk": "stroke pink", "least squares": "stroke orange dashed", "equal loss": "stroke grey" });
  figure.slider("rate", "Learning rate", data.rates);
  figure.slider("steps", "Steps taken", [...Array(last + 1).keys()]);
  figure.choice("scaled", "x is", ["as given", "standardised"]);
  figure.button("Take a step", ({ steps }) => ({ steps: Math.min(steps + 1, last) }));

  figure.start({ rate: 1, steps: 0, scaled: 0 }, ({ rate, steps, scaled }) => {
    const walk = data.paths[scaled][rate].slice(0, steps + 1);
    const [intercepts, slopes, losses] = [0, 1, 2].map((j) => walk.map((row) => row[j]));
    map.contours(data);
    map.dots([data.best[1]], [data.best[0]], "orange", 5);
    map.curve(slopes, intercepts, "pink");
    map.dots(slopes, intercepts, "pink", 2.5);
    map.dots(slopes.slice(-1), intercepts.slice(-1), "pink", 6);
    plot.line(data.best, "orange dashed");
    plot.line(walk.at(-1), "pink");
    plot.dots(data.x, data.y, "blue");
    const trend = losses.at(-1) > losses[0] ? " It is growing: the steps overshoot." : "";
    const ending = walk.length <= steps ? " One more step, and the numbers overflow." : "";
    return [
      `<i>b</i> ← <i>b</i> − <b>${data.rates[rate]}</b> × gradient. After step ${show("steps", walk.length - 1, 0)}, ` +
      `${equation("line", walk.at(-1))}`,
      `MSE = ${show("mse", losses.at(-1))}; the lowest possible is ${show("lowest", data.lowest)}.${trend}${ending}`,
    ];
  });
});
