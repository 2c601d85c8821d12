// Marks each chapter that the reader has begun with the number of its exercises that are done.

import { ROOT, onChange, standing } from "./answers.js";
import { catalogue } from "./catalogue.js";

// A host may serve a page without its ".html".
const pageOf = (address) => new URL(address, ROOT).pathname.replace(/\.html$/, "");

function mark(link, exercises) {
  const standings = exercises.map(({ name }) => standing(name));
  link.querySelector(".svm-done")?.remove();
  if (standings.every((each) => each === "untouched")) return;
  const [done, all] = [standings.filter((each) => each === "done").length, standings.length];
  link.insertAdjacentHTML(
    "beforeend",
    `<span class="svm-done" data-all="${done === all}">` +
      `<span aria-hidden="true">${done === all ? "✓ " : ""}${done}/${all}</span>` +
      `<span class="visually-hidden">, ${done} of ${all} exercises done</span></span>`,
  );
}

catalogue().then((exercises) => {
  for (const link of document.querySelectorAll(".bd-docs-nav a.reference")) {
    const own = exercises.filter(({ page }) => pageOf(page) === pageOf(link.href));
    onChange(() => mark(link, own));
    mark(link, own);
  }
}, console.warn);
