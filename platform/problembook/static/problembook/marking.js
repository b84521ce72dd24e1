// A click on a step moves it on from sound to fatal to recoverable. Its radio buttons do the same by keyboard.
(() => {
  "use strict";

  const stepAt = (target) => !target.closest(".faults, a") && target.closest(".steps > li:has(.faults)");

  // A second click would select a word, and a click that ends a selection marks nothing.
  document.addEventListener("mousedown", (event) => {
    if (event.detail > 1 && stepAt(event.target)) event.preventDefault();
  });

  document.addEventListener("click", ({ target }) => {
    const step = stepAt(target);
    if (!step || !getSelection().isCollapsed) return;
    const choices = [...step.querySelectorAll(".faults input")];
    choices.at(choices.findIndex((choice) => choice.checked) - 1).click();
  });

  document.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) document.getElementById("save-grade")?.click();
  });
})();
