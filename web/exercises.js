// Loads the sidebar's marks once there is an answer, and the editors once one is nearly in view.

import { anyAnswers, onChange } from "./exercises/answers.js";

const showProgress = () => anyAnswers() && import("./exercises/sidebar.js");
onChange(showProgress);
showProgress();

const cells = [...document.querySelectorAll(".cell.tag_answer")];

function offerReload(cell) {
  const note = document.createElement("p");
  note.className = "svm-python";
  note.innerHTML = `<span role="alert">The download of the editor failed.</span>
    <button type="button">Try again</button>`;
  // A browser may remember that an import failed, until the page is loaded again.
  note.lastChild.onclick = () => location.reload();
  cell.after(note);
}

const observer = new IntersectionObserver(
  async (entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    try {
      await (await import("./exercises/card.js")).addCards(cells);
    } catch (error) {
      console.warn(error);
      cells.forEach(offerReload);
    }
  },
  { rootMargin: "1200px" },
);
for (const cell of cells) observer.observe(cell);
