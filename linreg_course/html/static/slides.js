// Runs a deck: its quizzes, the fit of each slide, and the keys that a clicker sends.
(() => {
  const WIDTH = 960;
  const contents = document.querySelectorAll(".content");

  // A squarer screen gets a taller slide, rather than empty bands.
  const height = () => Math.min(720, Math.max(600, Math.floor(WIDTH * innerHeight / innerWidth)));

  // The explanations share one place, so a quiz is as tall open as shut.
  function setUpQuiz(quiz) {
    const reasons = [...quiz.querySelectorAll(".quiz-why")];
    const replies = Object.assign(document.createElement("div"), { className: "replies", ariaLive: "polite" });
    replies.append(...reasons);
    quiz.querySelector(":scope > details").replaceWith(replies);
    quiz.querySelectorAll(".quiz-option").forEach((option, index) => {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "quiz-option" });
      button.append(...option.firstElementChild.childNodes);
      option.replaceWith(button);
      button.addEventListener("click", () => {
        button.classList.add(reasons[index].classList.contains("right") ? "right" : "wrong");
        reasons.forEach((reason, other) => reason.classList.toggle("chosen", other === index));
      });
    });
  }

  // Fonts differ from one machine to the next, so only the browser can tell what fits.
  // A slide never grows back, or a figure would jump about as its readout changed.
  function fit(content) {
    let scale = Number(content.style.getPropertyValue("--scale") || 1);
    const overflows = () =>
      content.offsetHeight * scale > content.parentElement.clientHeight ||
      content.scrollWidth > content.clientWidth;
    while (overflows() && scale > 0.3) content.style.setProperty("--scale", scale -= 0.02);
  }

  // These go to the deck before any slider or point can take them. With Shift they pass.
  function turn(event) {
    const way = { PageDown: "next", ArrowRight: "next", PageUp: "prev", ArrowLeft: "prev" }[event.key];
    if (!way || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    document.activeElement.blur();
    Reveal[way]();
  }

  document.querySelectorAll(".quiz").forEach(setUpQuiz);
  for (const figure of document.querySelectorAll(".interactive")) figure.dataset.preventSwipe = "";
  addEventListener("keydown", turn, { capture: true });
  // A control that was clicked gives the keyboard back, for clickers that send other keys.
  addEventListener("pointerup", () => {
    addEventListener("click", () => setTimeout(() => document.activeElement.blur()), { once: true });
  });

  Reveal.initialize({
    width: WIDTH,
    height: height(),
    margin: 0.04,
    center: false,
    display: "flex",
    hash: true,
    navigationMode: "linear",
    scrollActivationWidth: null,
    slideNumber: "c/t",
    transition: "none",
  }).then(() => document.fonts.ready).then(() => {
    const observer = new ResizeObserver((entries) => {
      requestAnimationFrame(() => entries.forEach(({ target }) => fit(target)));
    });
    const fitAfresh = () => {
      Reveal.configure({ height: height() });
      observer.disconnect();
      for (const content of contents) {
        content.style.removeProperty("--scale");
        observer.observe(content);
      }
    };
    fitAfresh();
    addEventListener("resize", fitAfresh);
  });
})();
