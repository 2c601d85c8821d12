// MathJax's configuration. tools/mathjax.py puts MathJax's loader after it, in one classic script,
// because a page that is opened as a file cannot load a module.
/* global MathJax */
(() => {
  // Left to itself, MathJax fills each line, even if that parts a sum sign from its terms. Break at
  // a wide space or a relation, or else at a sign; in brackets or in a product only if need be.
  function breakWhereAPrinterWould() {
    const { LinebreakVisitor } = MathJax._.output.common.LinebreakVisitor;
    const { REL } = MathJax._.core.MmlTree.MmlNode.TEXCLASS;
    const LAST_RESORT = 20_000;
    return class extends LinebreakVisitor {
      constructor(...options) {
        super(...options);
        this.FACTORS.depth = (penalty) => penalty + 5000 * this.state.depth;
      }
      moPenalty(sign) {
        const isBetweenTerms = ["+", "\u2212", ","].includes(sign.getText());
        const extra = sign.node.texClass === REL ? -2000 : isBetweenTerms ? 0 : LAST_RESORT;
        const leavesAStub = this.state.w < 2.5 && this.state.prevWidth === 0; // Under 2.5 em.
        return super.moPenalty(sign) + extra + (leavesAStub ? 4000 : 0);
      }
      mspacePenalty(space) {
        return super.mspacePenalty(space) + (space.getBBox().w >= 1 ? -5000 : LAST_RESORT);
      }
      mtextPenalty() {
        return super.mtextPenalty() + LAST_RESORT;
      }
    };
  }

  // The rows `left & right` of an `aligned`, with each left side on a line of its own.
  function stacked(tex) {
    const body = tex.match(/^\s*\\begin\{aligned\}(.*)\\end\{aligned\}\s*$/s)?.[1];
    const rows = body?.split("\\\\").map((row) => row.split("&"));
    if (!rows?.every((row) => row.length === 2) || body.includes("\\begin")) return tex;
    const lines = rows.flatMap(([left, right]) => [left.trim(), `\\quad {}${right}`]).filter(Boolean);
    return `\\begin{aligned} & ${lines.join("\\\\ & ")} \\end{aligned}`;
  }

  function typesetAgain(formula, tex) {
    const source = formula.math;
    formula.math = tex;
    formula.rerender(MathJax.startup.document, MathJax._.core.MathItem.STATE.COMPILED);
    formula.math = source;
  }

  // Stack the columns that do not fit side by side. What cannot be broken at all scrolls, and the
  // keyboard must reach it.
  function tidy(formulas) {
    formulas
      .filter((formula) => formula.typesetRoot.querySelector("mjx-mtd mjx-linebox"))
      .forEach((formula) => typesetAgain(formula, stacked(formula.math)));
    MathJax.startup.document.reset().updateDocument();
    formulas
      .map((formula) => formula.typesetRoot)
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .forEach((box) => Object.assign(box, { tabIndex: 0, role: "group", ariaLabel: "Formula" }));
  }

  // MathJax breaks lines once, for the width that it finds when the page loads.
  function keepFitted(boxes) {
    const within = (some) => MathJax.startup.document.getMathItemsWithin(some);
    const widths = new Map(boxes.map((box) => [box, box.clientWidth]));
    function refit() {
      const resized = boxes.filter((box) => box.clientWidth && box.clientWidth !== widths.get(box));
      if (resized.length === 0) return;
      resized.forEach((box) => widths.set(box, box.clientWidth));
      const formulas = within(resized);
      for (const formula of formulas) {
        formula.metrics.containerWidth = widths.get(formula.typesetRoot.closest("div.math"));
        typesetAgain(formula, formula.math);
      }
      tidy(formulas);
    }
    // An observer's own callback may not change the size of what it observes.
    const observer = new ResizeObserver(() => requestAnimationFrame(refit));
    boxes.forEach((box) => observer.observe(box));
    tidy(within(boxes));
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
    output: { displayOverflow: "linebreak", linebreaks: { lineleading: 0.45, width: "98%" } },
    startup: {
      ready() {
        delete MathJax.config.options.menuOptions; // Set for the menu, which is left out.
        MathJax.config.chtml.linebreaks.LinebreakVisitor = breakWhereAPrinterWould();
        MathJax.startup.defaultReady();
        // In a sentence, only a long formula may run on to the next line.
        const { preFilters, options } = MathJax.startup.output;
        preFilters.add(({ math }) => {
          const symbols = math.math.replace(/\\[a-z]+/gi, "x").replace(/\\.|[\s{}^_]/g, "");
          options.linebreaks.inline = symbols.length > 18;
        });
      },
      async pageReady() {
        await MathJax.typesetPromise();
        keepFitted([...document.querySelectorAll("div.math")]);
        await document.fonts.ready;
        if (followTarget) document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
      },
    },
  };
})();
