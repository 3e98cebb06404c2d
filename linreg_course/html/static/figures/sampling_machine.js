Linreg.define("sampling_machine", (figure, data) => {
  const { show } = Linreg;
  const NOISES = [1, 2, 4];
  const SPREADS = [1, 2, 4];
  const RECENT = 30;
  const [trueIntercept, trueSlope] = data.truth;
  const most = data.decks[0].fits.length;
  const plot = figure.plot({ x: [-4.5, 4.5], y: [-5, 25], xLabel: "x", yLabel: "y" });
  const ladder = figure.plot({
    x: [0, RECENT + 1],
    y: [trueSlope - 5, trueSlope + 5],
    xLabel: `the latest ${RECENT} samples`,
    yLabel: "slope's interval",
  });
  figure.key({
    truth: "stroke green dashed",
    fits: "stroke orange",
    covers: "stroke blue",
    "misses (square)": "stroke pink",
  });
  figure.slider("size", "Points, n", data.decks.map((deck) => deck.x.length));
  figure.slider("noise", "Noise, σ", NOISES);
  figure.slider("spread", "Spread of x", SPREADS.map((spread) => `±${spread}`));
  figure.choice("two", "Multiplier", ["t", "2"]);
  for (const count of [1, 100]) {
    figure.button(`Draw ${count}`, ({ drawn }) => ({ drawn: Math.min(drawn + count, most) }));
  }

  figure.start({ size: 1, noise: 1, spread: 1, two: 0, drawn: 1 }, (state) => {
    const deck = data.decks[state.size];
    const [noise, spread] = [NOISES[state.noise], SPREADS[state.spread]];
    const multiplier = state.two ? 2 : deck.tStar;
    const samples = deck.fits.slice(0, state.drawn).map(([shift, tilt, se]) => ({
      line: [trueIntercept + noise * shift, trueSlope + (noise / spread) * tilt],
      se: (noise / spread) * se,
      covers: Math.abs(tilt) <= multiplier * se,
    }));
    ladder.line([trueSlope, 0], "green dashed");
    samples.slice(-RECENT).forEach(({ line, se, covers }, i) => {
      const colour = covers ? "blue" : "pink";
      plot.line(line, "orange thin faint");
      ladder.vertical(i + 1, colour, [line[1] - multiplier * se, line[1] + multiplier * se]);
      ladder.dots([i + 1], [line[1]], colour, covers ? 2.5 : 4, covers ? "circle" : "square");
    });
    const latest = samples.at(-1);
    const x = deck.x.map((value) => spread * value);
    const errors = deck.tenths[state.drawn - 1].map((tenths) => (noise * tenths) / 10);
    plot.line(data.truth, "green dashed");
    plot.line(latest.line, "orange");
    plot.dots(x, x.map((value, i) => trueIntercept + trueSlope * value + errors[i]), "blue", 3.5);

    const covered = samples.filter((sample) => sample.covers).length;
    const longRun = 100 * (state.two ? deck.coverageOfTwo : 0.95);
    const rootSxx = spread * deck.rootSxx;
    return [
      `True SE = <i>σ</i> / √<i>S<sub>xx</sub></i> = ${noise} / ${show("root-sxx", rootSxx)} = ${show("true-se", noise / rootSxx)}`,
      `Latest interval: ${show("slope", latest.line[1])} ± ${show("multiplier", multiplier)} × ${show("se", latest.se)}`,
      `${show("covered", covered, 0)} of ${state.drawn === most ? "all " : ""}${show("drawn", state.drawn, 0)} cover the true slope: ` +
      `${show("share", (100 * covered) / state.drawn, 1)}% (in the long run, ${show("long-run", longRun, 1)}%)` +
      (state.drawn === most ? ". There are no more samples: Reset starts again." : ""),
    ];
  });
});
