Linreg.define("bells_on_a_line", (figure, data) => {
  const { show, equation } = Linreg;
  // Worked out here because a dragged line can be anywhere. Each takes a standard deviation.
  const LOG_DENSITY = {
    normal: (miss, sd) => -((miss / sd) ** 2) / 2 - Math.log(sd * Math.sqrt(2 * Math.PI)),
    Laplace: (miss, sd) => (-Math.SQRT2 * Math.abs(miss)) / sd - Math.log(Math.SQRT2 * sd),
  };
  const STEPS = Array.from({ length: 61 }, (_, i) => (i - 30) / 10);
  const { xMean, yMean } = Linreg.fit(data.x, data.y);
  const [first, last] = [Math.min(...data.x), Math.max(...data.x)];
  const posts = [first - (last - first) / 5, last + (last - first) / 5];
  const plot = figure.plot({ x: data.xLimits, y: data.yLimits, xLabel: "x", yLabel: "y" });
  ["Left end of the line", "Right end of the line"].forEach((name, i) =>
    plot.handle(
      name,
      "orange",
      () => [posts[i], figure.state.heights[i]],
      (_, y) => figure.update({ heights: figure.state.heights.with(i, y) }),
    )
  );
  figure.key({ "bell’s height at a point": "stroke pink", "prior: slopes within 1 SD": "area green" });
  figure.slider("spread", "Spread, σ", data.sigmas);
  figure.choice("bell", "Bell", data.bells);
  figure.choice("prior", "Prior", Object.keys(data.priors));
  const bestLine = ({ bell, spread, prior }) => data.best[bell][spread][prior];
  figure.button("Show the best line", (state) => {
    const [intercept, slope] = bestLine(state);
    return { heights: posts.map((x) => intercept + slope * x) };
  });

  const level = Math.round(yMean);
  figure.start({ heights: [level, level], spread: data.opening, bell: 0, prior: 0 }, (state) => {
    const [sigma, priorSd] = [data.sigmas[state.spread], Object.values(data.priors)[state.prior]];
    const logDensity = (miss) => LOG_DENSITY[data.bells[state.bell]](miss, sigma);
    const length = (miss) => data.reach * Math.exp(logDensity(miss));
    const logLikelihood = ([b0, b1]) => data.x.reduce((sum, x, i) => sum + logDensity(data.y[i] - b0 - b1 * x), 0);
    const logPrior = ([, b1]) => (priorSd ? LOG_DENSITY.normal(b1, priorSd) : 0);
    const score = (line) => logLikelihood(line) + logPrior(line);

    const slope = (state.heights[1] - state.heights[0]) / (posts[1] - posts[0]);
    const line = [state.heights[0] - slope * posts[0], slope];
    const height = (x) => line[0] + slope * x;
    if (priorSd) {
      const fan = data.xLimits.map((x) => [-1, 1].map((way) => height(xMean) + way * priorSd * (x - xMean)));
      plot.band(data.xLimits, fan, "green");
    }
    for (const x of new Set(data.x)) {
      const bell = STEPS.map((step) => [x + length(step * sigma), height(x) + step * sigma]);
      plot.path([[x, bell[0][1]], ...bell, [x, bell.at(-1)[1]], [x, bell[0][1]]], "area grey");
    }
    plot.line(line, "orange");
    data.x.forEach((x, i) => plot.line([data.y[i], 0], "pink thick", [x, x + length(data.y[i] - height(x))]));
    plot.dots(data.x, data.y, "blue", 3.5);

    const gap = score(bestLine(state)) - score(line);
    const withPrior = ` With the log prior: ${show("score", score(line))}.`;
    return [
      equation("line", line),
      `log <i>L</i> = Σ log(height) = ${show("log-likelihood", logLikelihood(line))}.${priorSd ? withPrior : ""}`,
      gap < 0.005 ? "No line does better." : `The best line scores ${show("gap", gap)} more.`,
    ];
  });
});
