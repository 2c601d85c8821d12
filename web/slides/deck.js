// Starts reveal.js. It is bundled as a classic script, since a file:// page cannot load a module.
import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";
import "reveal.js/reveal.css";
import "./deck.css";
import "./moving.css";

const hasNotes = Boolean(document.querySelector("aside.notes"));
const deck = new Reveal({
  width: 1280,
  height: 720,
  margin: 0,
  maxScale: 4,
  center: false,
  display: "flex",
  transition: "none",
  controls: false,
  hash: true,
  scrollActivationWidth: null,
  // Space presses a moving figure's button. Reveal.js itself leaves a slider its keys.
  keyboardCondition: (event) => !(event.key === " " && event.target.closest?.("button")),
  plugins: hasNotes ? [Notes] : [],
});

// A presenter's remote sends these keys, which must turn the slide even from a slider.
addEventListener(
  "keydown",
  (event) => {
    if (["PageDown", "PageUp", "Escape"].includes(event.key) && event.target.matches?.("input")) {
      event.target.blur();
      if (event.key === "Escape") event.stopPropagation();
    }
  },
  { capture: true },
);

for (const link of document.querySelectorAll(".content a")) link.target = "_blank";

window.deckReady = deck.initialize().then(async () => {
  await window.MathJax.startup.promise;
  // The speaker's window has none of MathJax's styles, so it gets MathML, which needs none.
  for (const formula of document.querySelectorAll("aside.notes mjx-container")) {
    formula.replaceWith(formula.querySelector("math"));
  }
  window.deck = deck;
});
