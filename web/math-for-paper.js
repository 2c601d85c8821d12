// Typesets the whole book for tools/pdf.py, which has given each formula its TeX as a label.
/* global MathJax */

// The book is hidden until it is printed, so MathJax finds no width to break lines at.
MathJax.config.output.linebreaks.width = "40em";
MathJax.config.options.enableAssistiveMml = false;

// Most formulas in the text are repeats, and a copy costs far less than typesetting.
const repeats = Map.groupBy(document.querySelectorAll("span.math"), (span) => span.ariaLabel);
for (const [, ...others] of repeats.values()) others.forEach((span) => span.replaceChildren());

window.readyToPrint = MathJax.startup.promise.then(() => {
  for (const [first, ...others] of repeats.values()) {
    others.forEach((span) => span.append(...first.cloneNode(true).childNodes));
  }
  return Promise.allSettled([...document.fonts].map((font) => font.load()));
});
