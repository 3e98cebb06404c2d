// Deals one of the practice sets, and reveals its working a step at a time.
(() => {
  const sets = [...document.querySelectorAll(".practice-set")];
  const bar = Object.assign(document.createElement("div"), { className: "practice-bar" });
  bar.innerHTML = `<p role="status"></p><div class="buttons">
    <button type="button">Show this step</button><button type="button">Deal new points</button></div>`;
  const [prompt, reveal, deal] = bar.querySelectorAll("p, button");
  sets.at(-1).after(bar);
  let current = Math.floor(Math.random() * sets.length);
  let shown = 0;

  function update() {
    sets.forEach((set, index) => (set.hidden = index !== current));
    const steps = sets[current].querySelectorAll(".practice-step");
    steps.forEach((step, index) => (step.hidden = index >= shown));
    reveal.disabled = shown === steps.length;
    prompt.innerHTML = reveal.disabled
      ? "That is the whole calculation."
      : `Step ${shown + 1} of ${steps.length}, on paper first. ${steps[shown].querySelector("strong").outerHTML}`;
  }

  for (const fold of document.querySelectorAll(".practice-set > details")) {
    fold.replaceWith(...fold.querySelectorAll(".practice-step"));
  }
  reveal.addEventListener("click", () => {
    shown += 1;
    update();
    if (reveal.disabled) deal.focus();
    bar.scrollIntoView({ block: "nearest" });
  });
  deal.addEventListener("click", () => {
    [current, shown] = [(current + 1) % sets.length, 0];
    update();
    sets[current].scrollIntoView({ block: "center" });
  });
  update();
})();
