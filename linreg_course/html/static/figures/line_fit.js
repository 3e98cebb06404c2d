// This figure does its own statistics, because a dragged point can be anywhere.
Linreg.fit = (x, y) => {
  const sum = (term) => x.reduce((total, _, i) => total + term(i), 0);
  const n = x.length;
  // Measured from the first point, so that a constant column has deviations of exactly zero.
  const [xMean, yMean] = [x, y].map((v) => v[0] + sum((i) => v[i] - v[0]) / n);
  const sxx = sum((i) => (x[i] - xMean) ** 2);
  const syy = sum((i) => (y[i] - yMean) ** 2);
  const sxy = sum((i) => (x[i] - xMean) * (y[i] - yMean));
  const line = [yMean - (sxy / sxx) * xMean, sxy / sxx];
  const misses = ([intercept, slope]) => x.map((_, i) => y[i] - intercept - slope * x[i]);
  const rssOf = (rival) => misses(rival).reduce((total, miss) => total + miss ** 2, 0);
  const residuals = misses(line);
  const leverage = x.map((value) => 1 / n + (value - xMean) ** 2 / sxx);
  const noise = rssOf(line) / (n - 2);
  return {
    xMean,
    yMean,
    sxy,
    line,
    rssOf,
    residuals,
    leverage,
    covariance: sxy / (n - 1),
    xSd: Math.sqrt(sxx / (n - 1)),
    ySd: Math.sqrt(syy / (n - 1)),
    r: sxy / Math.sqrt(sxx * syy),
    cook: leverage.map((h, i) => (residuals[i] ** 2 * h) / (2 * noise * (1 - h) ** 2)),
  };
};
