Linreg.define("flexibility_dial", (figure, data) => {
  const { show } = Linreg;
  const [xLabel, yLabel] = data.labels;
  const plot = figure.plot({ x: data.xLimits, y: data.yLimits, xLabel, yLabel });
  const errors = figure.plot({
    x: [data.degrees[0] - 0.5, data.degrees.at(-1) + 0.5],
    y: data.errorLimits,
    xLabel: "degree",
    yLabel: "RMSE",
  });
  figure.key({ training: "stroke blue", test: "stroke green dashed", "fitted curve": "stroke orange" });
  figure.slider("degree", "Degree", data.degrees);
  figure.slider("penalty", "Penalty", data.penalties);

  figure.start({ degree: 0, penalty: 0 }, ({ degree, penalty }) => {
    const fits = data.fits[penalty];
    plot.dots(...data.test, "green faint", 2.5, "triangle");
    plot.dots(...data.train, "blue", 3.5);
    plot.curve(data.grid, fits[degree].curve, "orange");
    for (const [rows, style] of [["train", "blue"], ["test", "green dashed"]]) {
      // Only as far as the dial has been turned, so that the turn comes as a finding.
      errors.curve(data.degrees.slice(0, degree + 1), fits.map((fit) => fit[rows]), style);
      errors.dots([data.degrees[degree]], [fits[degree][rows]], style, 6);
    }
    return [
      `Degree ${data.degrees[degree]}, fitted to minimise RSS + ${data.penalties[penalty]} × Σ<i>b<sub>j</sub></i>²`,
      `RMSE: ${show("train", fits[degree].train)} on the training rows, ${show("test", fits[degree].test)} on the test rows`,
    ];
  });
});
