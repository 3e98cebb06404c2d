Linreg.define("spoiled_data", (figure, data) => {
  const { show } = Linreg;
  const { slope, variance } = data.truth;
  const plot = figure.plot({ x: [20, 100], y: [45, 195], xLabel: data.xlabel, yLabel: data.ylabel });
  figure.key({ seen: "dot blue", "not seen": "dot grey", truth: "stroke green dashed", fit: "stroke orange" });
  figure.choice("kind", "Damage", data.kinds.map(({ name }) => name));
  figure.slider("amount", "How much", ["none", "a little", "more", "a lot", "most"]);

  figure.start({ kind: 0, amount: 1 }, (state) => {
    const { name, order, fits } = data.kinds[state.kind];
    const { amount, n, line, se, average } = fits[state.amount];
    const seen = (column, axis) =>
      order
        ? order.slice(0, n).map((i) => column[i])
        : column.map((value, i) => (name === `blur ${axis}` ? value + amount * data.noise[i] : value));
    plot.dots(data.x, data.y, "grey faint", 1.5);
    plot.dots(seen(data.x, "x"), seen(data.y, "y"), "blue", 2.5);
    plot.line([0, slope], "green dashed");
    plot.line(line, "orange");

    const done = {
      "blur y": `Noise with SD ${amount} is added to <i>y</i>.`,
      "blur x": `Noise with SD ${amount} is added to <i>x</i>: ${slope} × ${variance} / (${variance} + ${amount ** 2}) = ` +
        show("theory", (slope * variance) / (variance + amount ** 2)),
      "hide at random": `A random ${amount}% of the rows are hidden.`,
      "hide by x": `The ${amount}% with the highest <i>x</i> are hidden.`,
      "hide by y": `The ${amount}% with the highest <i>y</i> are hidden.`,
    };
    return [
      amount ? done[name] : `No damage. The true slope is ${slope}.`,
      `This class: slope ${show("slope", line[1])}, SE ${show("se", se)}`,
      `Average slope of many classes: ${show("average", average)}`,
    ];
  });
});
