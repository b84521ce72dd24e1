// Draws every `.markup .math` element with KaTeX: those present at load and those added later.
(() => {
  "use strict";

  const FIRST_SLICE_MS = 100; // Runs before the browser paints, so that a preview never shows its source.
  const SLICE_MS = 15;
  const LONG_TEXT = 400; // Formulas. Past this, what is off screen is not laid out (see markup.css).
  const DRAWN_AHEAD = 5000; // Formulas. Further ones wait until the reader comes near.
  const CACHED = 3000;
  const SCROLLERS = ".markup > *, .markup :is(.display, .table, pre)";

  const drawings = new Map();
  const heights = new Map(); // Of blocks, by their source: a streamed text must not jump.
  const sources = new WeakMap();
  const nearby = new Set();
  const waiting = new Set();
  let isScheduled = false;

  // Every option that guards against untrusted input is spelled out, so that none can be inherited.
  const options = (displayMode) => ({
    displayMode,
    trust: false,
    strict: "ignore",
    maxExpand: 10000,
    maxSize: 30,
    throwOnError: false,
    errorColor: "var(--warn, #a33)",
    macros: {
      "\\ensuremath": "\\TextOrMath{$#1$}{#1}",
      "\\mathds": "\\html@mathml{{#1\\mkern-4.5mu\\mathrm{l}}}{\\mathbb{#1}}",
    },
  });

  // KaTeX writes a few styles as attributes, which the content security policy forbids.
  function moveStylesToProperties(tree) {
    const style = tree.attributes?.style;
    if (style) {
      delete tree.attributes.style;
      const toNode = tree.toNode.bind(tree);
      tree.toNode = () => Object.assign(toNode(), { style });
    }
    tree.children?.forEach(moveStylesToProperties);
  }

  function element(tag, className, ...children) {
    const node = Object.assign(document.createElement(tag), { className });
    node.append(...children);
    return node;
  }

  function typeset(tex, isDisplay) {
    let reason;
    try {
      const tree = katex.__renderToDomTree(tex, options(isDisplay));
      if (!tree.hasClass("katex-error")) {
        moveStylesToProperties(tree);
        return tree.toNode();
      }
      reason = tree.attributes.title.replace(/^.*?parse error: | at (position|end of input).*/gs, "");
    } catch {
      reason = "too complex";
    }
    const note = element("span", "note", `(not drawn: ${reason})`);
    return element("span", "undrawn", element("code", "as-typed", tex), " ", note);
  }

  function remember(cache, key, value) {
    cache.delete(key);
    cache.set(key, value);
    if (cache.size > CACHED) cache.delete(cache.keys().next().value);
  }

  function draw(formula) {
    nearby.delete(formula);
    waiting.delete(formula);
    if (formula.firstElementChild || !formula.isConnected) return;
    const isDisplay = formula.classList.contains("display");
    const key = `${isDisplay} ${formula.textContent}`;
    const drawing = drawings.get(key) ?? typeset(formula.textContent, isDisplay);
    remember(drawings, key, drawing);
    formula.replaceChildren(drawing.cloneNode(true));
    measure(formula.closest(SCROLLERS));
  }

  function drawFor(milliseconds) {
    const deadline = performance.now() + milliseconds;
    for (const queue of [nearby, waiting]) {
      for (const formula of queue) {
        if (performance.now() > deadline) break;
        draw(formula);
      }
    }
    changes.takeRecords();
    if (nearby.size + waiting.size > 0 && !isScheduled) {
      isScheduled = true;
      setTimeout(() => {
        isScheduled = false;
        drawFor(SLICE_MS);
      });
    }
  }

  const undrawnIn = (root) => [...root.querySelectorAll(".math")].filter((node) => !node.firstElementChild);

  const hurry = (block) => undrawnIn(block).forEach((formula) => nearby.add(formula));

  function isOnScreen(block) {
    const { top, bottom } = block.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  const approaches = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (!isIntersecting) continue;
        approaches.unobserve(target);
        hurry(target);
      }
      drawFor(SLICE_MS);
    },
    { rootMargin: "100% 0px" },
  );

  // What scrolls sideways must be reachable by keyboard; what fits should not be a tab stop.
  const sizes = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      if (sources.has(target) && contentRect.height) remember(heights, sources.get(target), contentRect.height);
      if (target.firstElementChild?.checkVisibility?.({ contentVisibilityAuto: true }) === false) continue;
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });

  function measure(scroller) {
    sizes.unobserve(scroller);
    sizes.observe(scroller);
  }

  function add(text) {
    const formulas = undrawnIn(text);
    if (formulas.length > LONG_TEXT) text.classList.add("long");
    for (const formula of formulas.slice(0, DRAWN_AHEAD)) waiting.add(formula);
    text.querySelectorAll(SCROLLERS).forEach(measure);
    for (const block of text.children) {
      approaches.observe(block);
      if (!sources.has(block)) sources.set(block, block.textContent);
      const height = heights.get(sources.get(block));
      if (height) block.style.containIntrinsicBlockSize = `auto ${height}px`;
    }
    if (text.classList.contains("long")) [...text.children].filter(isOnScreen).forEach(hurry);
  }

  function forget(text) {
    for (const scroller of text.querySelectorAll(SCROLLERS)) sizes.unobserve(scroller);
    for (const block of text.children) approaches.unobserve(block);
  }

  function textsIn(node) {
    if (!(node instanceof Element)) return [];
    return node.matches(".markup") ? [node] : [...node.querySelectorAll(".markup")];
  }

  const changes = new MutationObserver((records) => {
    const texts = new Set();
    for (const { target, addedNodes, removedNodes } of records) {
      [...removedNodes].flatMap(textsIn).forEach(forget);
      for (const text of [target.closest(".markup"), ...[...addedNodes].flatMap(textsIn)]) texts.add(text);
    }
    for (const text of texts) if (text?.isConnected) add(text);
    drawFor(FIRST_SLICE_MS);
  });

  changes.observe(document.documentElement, { childList: true, subtree: true });
  document.fonts.addEventListener("loadingdone", () => document.querySelectorAll(SCROLLERS).forEach(measure));
  addEventListener("beforeprint", () => document.querySelectorAll(".markup .math").forEach(draw));
  textsIn(document.documentElement).forEach(add);
  drawFor(FIRST_SLICE_MS);
})();
