// Turns a quiz's options into buttons, each of which shows its own explanation.
for (const quiz of document.querySelectorAll(".quiz")) {
  const reasons = quiz.querySelectorAll(".quiz-why");
  quiz.querySelectorAll(".quiz-option").forEach((option, index) => {
    const button = document.createElement("button");
    const reply = document.createElement("div");
    button.type = "button";
    button.className = "quiz-option";
    button.append(...option.firstElementChild.childNodes);
    reply.setAttribute("aria-live", "polite");
    option.replaceWith(button, reply);
    button.addEventListener("click", () => {
      button.classList.add(reasons[index].classList.contains("right") ? "right" : "wrong");
      reply.append(reasons[index]);
    });
  });
  quiz.querySelector(":scope > details").remove();
}
