// A click on a step moves it on from sound to fatal to recoverable. Its radio buttons do the same by keyboard.
document.addEventListener("click", ({ target }) => {
  "use strict";
  const step = target.closest(".steps > li");
  if (!step || target.closest(".faults, a") || !getSelection().isCollapsed) return;
  const choices = [...step.querySelectorAll(".faults input")];
  choices.at(choices.findIndex((choice) => choice.checked) - 1)?.click();
});
