// MathJax's configuration. tools/mathjax.py puts MathJax's loader after it, in one classic script,
// because a page that is opened as a file cannot load a module.
(() => {
  // Only what cannot be broken is left too wide. It scrolls, and the keyboard must reach it.
  function markIfTooWide({ typesetRoot: formula }) {
    if (formula.scrollWidth > formula.clientWidth + 1) {
      formula.tabIndex = 0;
      formula.role = "group";
      formula.ariaLabel = "A wide formula, which scrolls";
    }
  }

  // MathJax breaks lines once, for the width that it finds when the page loads.
  function breakAgainOnResize() {
    const page = window.MathJax.startup.document;
    const boxes = [...document.querySelectorAll("div.math")];
    const widths = new Map(boxes.map((box) => [box, box.clientWidth]));
    const observer = new ResizeObserver((changes) => {
      const resized = changes
        .map(({ target }) => target)
        .filter((box) => box.clientWidth && box.clientWidth !== widths.get(box));
      if (resized.length === 0) return;
      resized.forEach((box) => widths.set(box, box.clientWidth));
      // Outside the observer's callback, which may not change the size of what it observes.
      requestAnimationFrame(() => {
        const formulas = page.getMathItemsWithin(resized);
        for (const formula of formulas) {
          formula.metrics.containerWidth = widths.get(formula.typesetRoot.closest("div.math"));
          formula.rerender(page);
        }
        page.reset().updateDocument();
        formulas.forEach(markIfTooWide);
      });
    });
    boxes.forEach((box) => observer.observe(box));
    page.getMathItemsWithin(boxes).forEach(markIfTooWide);
  }

  // Typesetting moves a link's target. Follow it, unless the reader has chosen another place.
  let followTarget = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  for (const input of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(input, () => (followTarget = false), { once: true, passive: true });
  }

  window.MathJax = {
    loader: {
      load: ["input/tex", "output/chtml", "a11y/assistive-mml"],
      paths: { fonts: "[mathjax]" },
    },
    options: { processHtmlClass: "math|output_area" },
    output: { displayOverflow: "linebreak", linebreaks: { inline: false } },
    startup: {
      ready() {
        delete window.MathJax.config.options.menuOptions; // Set for the menu, which is left out.
        window.MathJax.startup.defaultReady();
      },
      async pageReady() {
        await window.MathJax.typesetPromise();
        breakAgainOnResize();
        await document.fonts.ready;
        if (followTarget) document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
      },
    },
  };
})();
