Linreg.define("pool_or_split", (figure, data) => {
  const LOOKS = [["blue", "circle"], ["pink", "square"], ["green", "triangle"]];
  const plot = figure.plot({ x: data.xLimits, y: data.yLimits, xLabel: data.xlabel, yLabel: data.ylabel });
  figure.choice("view", "Species", ["pooled", "split, one slope", "split, own slopes"]);

  figure.start({ view: 0 }, ({ view }) => {
    data.groups.forEach((group, i) => {
      const [colour, shape] = LOOKS[view ? i : 0];
      plot.dots(group.x, group.y, `${colour} faint`, 3, shape);
    });
    if (!view) {
      plot.line(data.pooled, "orange");
      return [`All penguins: ${Linreg.equation("pooled", data.pooled, 3)}`, "Longer bills are shallower."];
    }
    return data.groups.map((group) => {
      const line = view === 1 ? group.shared : group.own;
      plot.line(line, "orange", group.ends);
      plot.label(group.ends[1] - 1.5, line[0] + line[1] * group.ends[1] + 0.3, group.name);
      return `${group.name}: ${Linreg.equation(group.name, line, 3)}`;
    });
  });
});
