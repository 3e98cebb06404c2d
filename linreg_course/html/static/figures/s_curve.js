Linreg.define("s_curve", (figure, data) => {
  const { show } = Linreg;
  const { posts, xLimits, labels: [xLabel, yLabel] } = data;
  const VIEWS = [{ yLabel: "each loss", y: [-0.2, 4] }, { yLabel: "log odds", y: [-9, 9] }];
  const LOOKS = [["pink", "triangle"], ["blue", "circle"]];
  const chance = (logOdds) => 1 / (1 + Math.exp(-logOdds));
  const logOddsOf = (share) => Math.log(share / (1 - share));
  const grid = Array.from({ length: 81 }, (_, i) => xLimits[0] + ((xLimits[1] - xLimits[0]) * i) / 80);
  const plot = figure.plot({ x: xLimits, y: [-0.08, 1.08], xLabel, yLabel });
  const side = figure.plot({ x: xLimits, xLabel, ...VIEWS[0] });
  ["Left point of the curve", "Right point of the curve"].forEach((name, i) =>
    plot.handle(
      name,
      "orange",
      () => [posts[i], figure.state.heights[i]],
      // The curve never reaches 0 or 1.
      (_, y) => figure.update({ heights: figure.state.heights.with(i, Math.min(0.99, Math.max(0.01, y))) }),
    )
  );
  figure.key({ "y = 1": "dot blue", "y = 0 (triangle)": "dot pink", "your curve": "stroke orange" });
  figure.choice("view", "Second plot", ["losses", "log odds"]);
  figure.refreshers.push(() => Object.assign(side.options, VIEWS[figure.state.view]));
  figure.button("Show the best curve", () => ({
    heights: posts.map((x) => chance(data.best[0] + data.best[1] * x)),
  }));

  figure.start({ heights: [0.4, 0.6], view: 0 }, ({ heights, view }) => {
    const [left, right] = heights.map(logOddsOf);
    const slope = (right - left) / (posts[1] - posts[0]);
    const intercept = left - slope * posts[0];
    const lossAt = (x, y) => Math.log1p(Math.exp((y ? -1 : 1) * (intercept + slope * x)));
    plot.curve(grid, grid.map((x) => chance(intercept + slope * x)), "orange");
    LOOKS.forEach(([colour, shape], y) => {
      const xs = data.x.filter((_, i) => data.y[i] === y);
      plot.dots(xs, xs.map(() => y), `${colour} faint`, 3, shape);
      if (!view) side.dots(xs, xs.map((x) => lossAt(x, y)), colour, 2.5, shape);
    });
    if (view) {
      side.line([0, 0], "grey thin dashed");
      side.line([intercept, slope], "orange");
      side.dots(posts, [left, right], "orange");
    }
    const loss = data.x.reduce((total, x, i) => total + lossAt(x, data.y[i]), 0);
    const gap = loss - data.bestLoss;
    return [
      `log odds = ${show("intercept", intercept)} ${slope < 0 ? "−" : "+"} ${show("steepness", Math.abs(slope))} <i>x</i>`,
      `Total loss: ${show("loss", loss)}. ${gap < 0.005 ? "None is lower." : `The best is ${show("gap", gap)} lower.`}`,
    ];
  });
});
