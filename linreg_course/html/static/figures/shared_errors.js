Linreg.define("shared_errors", (figure, data) => {
  const { show } = Linreg;
  const LOOKS = ["pink", "ink dashed thin", "blue"];
  const rows = data.own[0].length;
  const plot = figure.plot({ x: [-0.3, 4.3], y: [6, 18], xLabel: "x", yLabel: "y" });
  const record = figure.plot({ y: [20, 102], xLabel: "samples drawn", yLabel: "coverage (%)" });
  figure.key({
    truth: "stroke green dashed",
    fit: "stroke orange",
    ...Object.fromEntries(data.intervals.map((name, i) => [name, `stroke ${LOOKS[i]}`])),
  });
  figure.slider("correlation", "Correlation, ρ", data.correlations);
  figure.slider("size", "Cluster size", data.sizes);
  figure.slider("stop", "Samples", data.stops);
  figure.refreshers.push(() => (record.options.x = [0, 1.06 * data.stops[figure.state.stop]]));

  figure.start({ correlation: 0, size: 2, stop: 3 }, (state) => {
    const [rho, size, drawn] = [data.correlations[state.correlation], data.sizes[state.size], data.stops[state.stop]];
    const deck = data.decks[state.size][state.correlation];
    const cluster = (row) => Math.floor(row / size);
    const x = data.own[state.stop].map((_, row) => data.places[state.size][cluster(row)]);
    const y = data.own[state.stop].map((own, row) =>
      data.truth[0] + data.truth[1] * x[row] +
      Math.sqrt(rho) * data.shared[state.stop][cluster(row)] + Math.sqrt(1 - rho) * own
    );
    plot.dots(x, y, "blue faint", 2.5);
    plot.line(data.truth, "green dashed");
    plot.line(deck.lines[state.stop], "orange");

    const counts = data.counts.filter((count) => count <= drawn);
    record.line([95, 0], "grey thin");
    const results = data.intervals.map((name, i) => {
      const shares = counts.map((count, j) => (100 * deck.covered[i][j]) / count);
      record.curve(counts, shares, LOOKS[i]);
      record.dots([drawn], [shares.at(-1)], LOOKS[i], 3);
      return `${name} ${show(`${name}-coverage`, shares.at(-1), 0)}%`;
    });
    const effect = 1 + (size - 1) * rho;
    return [
      `Design effect = 1 + (${size} − 1) × ${rho} = ${show("effect", effect, 1)}`,
      `${rows} rows in ${rows / size} clusters are worth ${show("worth", rows / effect, 0)}`,
      `Coverage: ${results.join(", ")}`,
    ];
  });
});
