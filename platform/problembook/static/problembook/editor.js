// Keeps the editor's text safe: warns before leaving it unsaved, saves again after a failure, and merges.
(() => {
  "use strict";

  const RETRY_MS = 5000;
  const editor = document.getElementById("editor");
  const status = document.getElementById("save-status");
  const sentAt = new WeakMap();
  let typed = 0;
  let saved = 0;

  const save = () => htmx.trigger(editor, "save");
  const inConflict = () => status.querySelector(".conflict") !== null;

  function say(text) {
    if (!inConflict()) status.replaceChildren(Object.assign(document.createElement("span"), { textContent: text }));
  }

  editor.addEventListener("input", () => {
    typed += 1;
    say("Saving…");
  });

  editor.addEventListener("htmx:beforeRequest", ({ detail }) => {
    if (detail.elt === editor || detail.elt.matches("[data-saves]")) sentAt.set(detail.xhr, typed);
  });

  editor.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    if (sentAt.has(xhr) && xhr.getResponseHeader("HX-Trigger")?.includes("saved")) saved = sentAt.get(xhr);
  });

  editor.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (sentAt.has(detail.xhr)) say(saved === typed ? "Saved" : detail.successful ? "Saving…" : "Not saved");
  });

  status.addEventListener("click", ({ target }) => {
    if (target.dataset.take) {
      editor.elements[target.dataset.take].value = target.value;
      editor.dispatchEvent(new Event("input"));
    } else if ("merged" in target.dataset) {
      editor.elements.version.value = target.value;
      save();
    }
  });

  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !["s", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "s") save();
    else document.getElementById("screen")?.click();
  });

  setInterval(() => saved !== typed && !inConflict() && save(), RETRY_MS);
  addEventListener("beforeunload", (event) => saved !== typed && event.preventDefault());
})();
