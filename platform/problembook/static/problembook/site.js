// What every page does besides htmx: error notices, copy buttons and single-key shortcuts.
(() => {
  "use strict";

  const lastPolled = new WeakMap();

  function toast(message) {
    const box = document.getElementById("toast");
    box.querySelector("p").textContent = message;
    box.hidden = !message;
  }

  // Signing in again changes the token, so it is read when a request is made and not when the page was.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const name = document.querySelector("meta[name=csrf-cookie]").content;
    const cookie = document.cookie.split("; ").find((pair) => pair.startsWith(`${name}=`));
    if (!cookie) return;
    detail.headers["X-CSRFToken"] = cookie.slice(name.length + 1);
    delete detail.parameters.csrfmiddlewaretoken;
  });

  // While the next page loads, a second click must not do the same thing again.
  let leavingUntil = 0;
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.xhr.getResponseHeader("HX-Redirect")) leavingUntil = Date.now() + 5000;
  });
  document.addEventListener("htmx:beforeRequest", (event) => Date.now() < leavingUntil && event.preventDefault());

  document.addEventListener("htmx:beforeRequest", (event) => {
    const upload = event.detail.elt.closest("form")?.querySelector("[data-max-bytes]");
    if (!(upload?.files[0]?.size > Number(upload?.dataset.maxBytes))) return;
    event.preventDefault();
    toast(upload.dataset.tooLarge);
  });

  document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
    // A file just under the limit can pass it with the rest of its form.
    const upload = xhr.status === 413 && document.querySelector("[data-max-bytes]");
    if (upload) return toast(upload.dataset.tooLarge);
    const isNotice = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    toast(isNotice ? xhr.responseText : `That did not work (error ${xhr.status}). This page keeps your text.`);
  });
  document.addEventListener("htmx:sendError", () => toast("The server cannot be reached. This page keeps your text."));

  // A poll that brings no news leaves the page alone, so that focus, selections and clicks survive it.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.isError) return;
    const html = detail.serverResponse.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
    if (detail.requestConfig.verb === "get" && lastPolled.get(detail.target) === html) detail.shouldSwap = false;
    lastPolled.set(detail.target, html);
  });
  // What the reader has unfolded stays unfolded when a poll brings a newer version of it.
  let unfolded = [];
  document.addEventListener("htmx:beforeSwap", () => {
    unfolded = [...document.querySelectorAll("details[id][open]")].map((details) => details.id);
  });
  const unfoldAgain = () => unfolded.forEach((id) => document.getElementById(id)?.setAttribute("open", ""));
  document.addEventListener("htmx:oobAfterSwap", unfoldAgain);
  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    unfoldAgain();
    if (detail.target === document.body) document.querySelector(".errorlist, .notice.error")?.scrollIntoView({ block: "center" });
  });

  // When a swap takes away the control that had the focus, the next Tab goes on from the same place.
  const hadFocus = new WeakMap();
  const rest = (place) => {
    place.tabIndex = -1;
    place.focus({ preventScroll: true });
  };
  document.addEventListener("htmx:beforeSwap", ({ detail: { target } }) => hadFocus.set(target, target.contains(document.activeElement)));
  document.addEventListener("htmx:afterSwap", ({ detail: { target } }) => {
    if (hadFocus.get(target) && document.activeElement === document.body) rest(target);
  });

  document.querySelector(".tabs [aria-current=page]")?.scrollIntoView({ block: "nearest", inline: "center" });
  const start = document.querySelector("[data-start-here]");
  if (start) rest(start);
  if (start?.dataset.startHere === "scroll") start.scrollIntoView();

  document.addEventListener("click", ({ target }) => {
    if (target.closest("button")) toast("");
    if (!target.matches("[data-copy]")) return;
    target.previousElementSibling.select();
    document.execCommand("copy"); // The clipboard API needs HTTPS, which a workshop's laptop does not have.
    target.textContent = "Copied";
  });

  document.addEventListener("input", ({ target }) => {
    const slug = target.id === "id_name" && document.getElementById("id_slug");
    if (target.id === "id_slug") target.dataset.typed = "yes";
    if (!slug || slug.dataset.typed) return;
    const words = target.value.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[a-z0-9]+/g);
    slug.value = (words ?? []).join("-").slice(0, slug.maxLength);
  });

  document.addEventListener("keydown", (event) => {
    const isSend = event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.matches("[data-send]");
    if (isSend) event.target.form.requestSubmit();
    if (event.key === "Escape") document.activeElement.blur();
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (event.target.matches("input, textarea, select")) return;
    const control = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
    if (!control) return;
    event.preventDefault();
    if (control.matches("input")) control.focus();
    else control.click();
  });
})();
