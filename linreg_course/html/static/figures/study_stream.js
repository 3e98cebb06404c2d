Linreg.define("study_stream", (figure, data) => {
  const { show } = Linreg;
  const RECENT = 100;
  const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;
  const plot = figure.plot({
    x: [0, RECENT + 1],
    y: [-3.5, 7.5],
    xLabel: `the latest ${RECENT} studies`,
    yLabel: "estimate (SEs)",
  });
  figure.key({
    "not significant": "dot blue",
    "significant (square)": "dot pink",
    truth: "stroke green dashed",
    "mean of those kept": "stroke orange",
  });
  figure.slider("size", "Truth, in SEs", data.cases.map(({ truth }) => truth));
  figure.choice("filtered", "Keep", ["all", "significant"]);
  for (const count of [10, 100]) {
    figure.button(`Run ${count}`, ({ run }) => ({ run: Math.min(run + count, data.errors.length) }));
  }

  figure.start({ size: 1, filtered: 0, run: 30 }, ({ size, filtered, run }) => {
    const { truth, power, exaggeration } = data.cases[size];
    const estimates = data.errors.slice(0, run).map((error) => truth + error);
    const isSignificant = (estimate) => Math.abs(estimate) > data.cut;
    const significant = estimates.filter(isSignificant);
    const kept = filtered ? significant : estimates;
    plot.rectangle([0, -data.cut], [RECENT + 1, data.cut], "grey");
    estimates.slice(-RECENT).forEach((estimate, i) => {
      if (isSignificant(estimate)) plot.dots([i + 1], [estimate], "pink", 3, "square");
      else if (!filtered) plot.dots([i + 1], [estimate], "blue", 2.5);
    });
    plot.line([truth, 0], "green dashed");
    if (kept.length) plot.line([mean(kept), 0], "orange");

    const typical = mean(significant.map(Math.abs));
    return [
      `${show("significant", significant.length, 0)} of ${run === data.errors.length ? "all " : ""}${show("run", run, 0)} ` +
      `are significant (power: ${show("power", 100 * power, 0)}%)`,
      filtered
        ? `Their mean size / truth = ${show("size", typical)} / ${truth} = ${show("ratio", typical / truth, 1)} ` +
          `(in the long run, ${show("long-run", exaggeration, 1)})`
        : `Mean of all the estimates: ${show("mean", mean(estimates))}. The truth is ${truth}.`,
    ];
  });
});
