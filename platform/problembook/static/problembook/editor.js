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
    if (sentAt.has(detail.xhr) && !detail.successful) say("Not saved");
    else if (detail.elt.matches("[data-saves]") && !status.querySelector("data")) say("Saved");
  });

  // The editor has now seen this version of the field, and may also take its text.
  function catchUp({ dataset, value }, takeText) {
    editor.elements[`opened-${dataset.field}`].value = dataset.stamp;
    if (takeText) editor.elements[dataset.field].value = value;
    editor.dispatchEvent(new Event("preview"));
  }

  status.addEventListener("htmx:afterSwap", ({ detail }) => {
    const sent = detail.requestConfig.parameters;
    for (const theirs of status.querySelectorAll("data")) {
      if (editor.elements[theirs.dataset.field].value === sent[theirs.dataset.field]) catchUp(theirs, true);
    }
  });

  status.addEventListener("click", ({ target }) => {
    if (!target.dataset.field) return;
    catchUp(target, "take" in target.dataset);
    save();
  });

  // Laying out formulas is the slow part of a preview, so only the blocks that changed are replaced.
  const sources = new WeakMap();
  const isFrame = (node) => node?.matches(".paper:not(.quiet), .markup");

  function remember(node) {
    sources.set(node, node.outerHTML);
    if (isFrame(node)) [...node.children].forEach(remember);
    return node;
  }

  function patch(shown, fresh) {
    const [before, after] = [[...shown.children], [...fresh.children]];
    const isSame = (end) => before.length && after.length && sources.get(before.at(end)) === after.at(end).outerHTML;
    let previous = null;
    while (isSame(-1)) before.pop(), after.pop();
    while (isSame(0) || (isFrame(before[0]) && before[0].className === after[0]?.className)) {
      const source = after[0].outerHTML;
      if (!isSame(0)) patch(before[0], after[0]);
      sources.set((previous = before.shift()), source);
      after.shift();
    }
    before.forEach((node) => node.remove());
    if (previous) previous.after(...after.map(remember));
    else shown.prepend(...after.map(remember));
  }

  editor.addEventListener("htmx:oobBeforeSwap", (event) => {
    const { target, fragment } = event.detail;
    if (!target.matches(".preview")) return;
    event.preventDefault();
    patch(target, fragment);
  });

  const wrapIn = (mark) => (field) => {
    if (!field.matches("textarea")) return;
    const { selectionStart: start, selectionEnd: end } = field;
    document.execCommand("insertText", false, mark + field.value.slice(start, end) + mark); // Can be undone.
    field.setSelectionRange(start + mark.length, end + mark.length);
  };
  const SHORTCUTS = {
    s: save,
    m: wrapIn("$"),
    b: wrapIn("**"),
    i: wrapIn("*"),
    Enter: () => document.getElementById("screen")?.click(),
  };

  document.addEventListener("keydown", (event) => {
    const shortcut = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && SHORTCUTS[event.key];
    if (!shortcut) return;
    event.preventDefault();
    shortcut(event.target);
  });

  setInterval(() => saved !== typed && !inConflict() && save(), RETRY_MS);
  addEventListener("beforeunload", (event) => saved !== typed && event.preventDefault());
})();
