Linreg.define("strips", (figure, data) => {
  const { show } = Linreg;
  const plot = figure.plot({ x: [-3.2, 3.2], y: [-3.2, 3.2] });
  const names = (swapped) => (swapped ? ["y", "x"] : ["x", "y"]);
  figure.key({ "strip averages": "dot ink", "slope r": "stroke orange", "just as extreme": "stroke grey dashed" });
  figure.slider("cloud", "Correlation, r", data.clouds.map((cloud) => cloud.r));
  figure.slider("strip", "Strip at", data.centres);
  figure.choice("swapped", "Predict", ["y from x", "x from y"]);
  figure.refreshers.push(() => {
    const [xLabel, yLabel] = names(figure.state.swapped).map((name) => `${name} (standard units)`);
    Object.assign(plot.options, { xLabel, yLabel });
  });

  figure.start({ cloud: 3, strip: 7, swapped: 0 }, ({ cloud, strip, swapped }) => {
    const { r, y, means } = data.clouds[cloud];
    const [centre, average] = [data.centres[strip], means[swapped][strip]];
    const [from, to] = names(swapped);
    plot.rectangle([centre - 0.25, -4], [centre + 0.25, 4], "grey");
    plot.dots(...(swapped ? [y, data.x] : [data.x, y]), "blue faint", 2.2);
    plot.line([0, 1], "grey dashed");
    plot.line([0, r], "orange");
    plot.dots(data.centres, means[swapped], "ink", 3.5);
    plot.dots([centre], [average], "ink", 7);
    return [
      `Predicted <i>${to}</i> = <i>r</i> × <i>${from}</i> = ${show("r", r)} × ${show("centre", centre, 1)} = ${show("predicted", r * centre)}`,
      `Average <i>${to}</i> in the strip = ${show("average", average)}`,
    ];
  });
});
