Linreg.define("beat_the_line", (figure, data) => {
  const { show, equation } = Linreg;
  const fit = Linreg.fit(data.x, data.y);
  const [first, last] = [Math.min(...data.x), Math.max(...data.x)];
  const posts = [first - (last - first) / 10, last + (last - first) / 10];
  const plot = figure.plot({ x: data.xLimits, y: data.yLimits, xLabel: "x", yLabel: "y" });
  const map = figure.plot({
    x: data.slopeLimits,
    y: data.interceptLimits,
    xLabel: "slope",
    yLabel: "intercept",
  });
  ["Left end of the line", "Right end of the line"].forEach((name, i) =>
    plot.handle(
      name,
      "orange",
      () => [posts[i], figure.state.heights[i]],
      (_, y) => figure.update({ heights: figure.state.heights.with(i, y) }),
    )
  );
  figure.key({
    "your line": "stroke orange",
    "squared misses": "area orange",
    "point of means": "dot ink",
    "equal RSS": "stroke grey",
  });
  figure.button("Show the best line", () => ({
    heights: posts.map((x) => data.best[0] + data.best[1] * x),
  }));

  const tilt = 10 * Linreg.grain(data.yLimits);
  const level = tilt * Math.round(fit.yMean / tilt);
  figure.start({ heights: [level - tilt, level + tilt] }, ({ heights }) => {
    const slope = (heights[1] - heights[0]) / (posts[1] - posts[0]);
    const line = [heights[0] - slope * posts[0], slope];
    data.x.forEach((x, i) => plot.square(x, data.y[i], line[0] + slope * x, "orange"));
    plot.line(line, "orange");
    plot.dots(data.x, data.y, "blue");
    plot.dots([fit.xMean], [fit.yMean], "ink", 3);
    map.contours(data);
    map.dots([slope], [line[0]], "orange", 6);
    const rss = fit.rssOf(line);
    const gap = rss - data.bestRss;
    const verdict = gap < 0.005 ? "No line does better." : `The best line is ${show("gap", gap)} lower.`;
    return [
      equation("line", line),
      `RSS = Σ(<i>y</i> − <i>ŷ</i>)² = ${show("rss", rss)}. ${verdict}`,
    ];
  });
});
