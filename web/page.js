// Every page loads this. Whatever is large is imported only when it is first needed.
import "./exercises.js";

const search = document.querySelector(".svm-search");
if (search) import("./search.js").then(({ startSearch }) => startSearch(search));

// On a phone the sidebars are drawers, which a link within the page would leave open.
for (const drawer of document.querySelectorAll("dialog[id$=sidebar-modal]")) {
  drawer.addEventListener("click", ({ target }) => target.closest("a[href]") && drawer.close());
}

if (document.querySelector("svm-lab")) import("./lab.js");
