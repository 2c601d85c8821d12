// The list of the parts of "Your SVM", and its download.

import { onChange, standing } from "./answers.js";
import { linkTo } from "./catalogue.js";
import { yourSvm } from "./judge.js";

const WORDS = { done: "✓ right", started: "has not passed its check", untouched: "not written yet" };

function saveAs(download, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/x-python" }));
  Object.assign(document.createElement("a"), { href, download }).click();
}

export function partsList(exercise, exercises) {
  const parts = exercises.filter(({ part }) => part);
  const element = document.createElement("details");
  element.className = "svm-parts";
  element.open = exercise === parts.at(-1);
  element.innerHTML = `<summary></summary><ol></ol>
    <button type="button">Download your SVM</button><div></div><p role="status"></p>`;
  const [summary, list, button, loading, status] = element.children;

  const states = parts.map((part) => {
    const [item, state] = ["li", "span"].map((tag) => document.createElement(tag));
    item.append(linkTo(part, part.function), ` (Exercise ${part.number}): `, state);
    list.append(item);
    return state;
  });
  function show() {
    const standings = parts.map(({ name }) => standing(name));
    standings.forEach((each, at) => (states[at].textContent = WORDS[each]));
    const done = standings.filter((each) => each === "done").length;
    summary.textContent = `Your SVM: ${done} of ${parts.length} parts done`;
  }
  onChange(show);
  show();

  let waiting = false;
  button.onclick = async () => {
    if (waiting) return;
    waiting = true;
    status.textContent = "Putting the parts together…";
    try {
      saveAs("my_svm.py", await yourSvm(loading, exercises));
      status.textContent = "Downloaded as my_svm.py.";
    } catch {
      status.textContent = "Python was stopped before the file was ready. Please try again.";
    }
    waiting = false;
  };
  return element;
}
