Linreg.define("two_bands", (figure, data) => {
  const { show } = Linreg;
  const plot = figure.plot({ x: [-0.2, 12.2], y: [-5, 50], xLabel: "x", yLabel: "y" });
  figure.key({
    "the mean": "area orange",
    "the next case": "area blue",
    [`data (at most ${data.x.length} shown)`]: "dot blue",
  });
  figure.slider("size", "Points, n", data.fits.map((fit) => fit.n.toLocaleString("en")));
  figure.slider("place", "Predict at x", data.grid);

  figure.start({ size: 1, place: 10 }, ({ size, place }) => {
    const fit = data.fits[size];
    plot.band(data.grid, fit.next, "blue");
    plot.band(data.grid, fit.mean, "orange strong");
    plot.dots(data.x.slice(0, fit.n), data.y, "blue", fit.n > 50 ? 2.2 : 3.5);
    plot.line(fit.line, "orange thin");
    plot.vertical(data.grid[place], "blue", fit.next[place]);
    plot.vertical(data.grid[place], "orange thick", fit.mean[place]);
    const centre = show("fitted", fit.fitted[place]);
    const [margin, h] = [show("margin", fit.margin), show("h", fit.leverage[place], 4)];
    const reach = (band) => show(band, fit[band][place][1] - fit.fitted[place]);
    return [
      `<i>t</i>* × RSE = ${margin}, and <i>h</i> = ${h}`,
      `The mean: ${centre} ± ${margin} × √${h} = ${centre} ± ${reach("mean")}`,
      `The next case: ${centre} ± ${margin} × √(1 + ${h}) = ${centre} ± ${reach("next")}`,
    ];
  });
});
