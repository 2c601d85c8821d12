// Turns an answer cell into an editor, with its buttons and its verdict.

import { Stopped } from "../python.js";
import { isSaved, load, onChange, save, standing } from "./answers.js";
import { catalogue, linkTo } from "./catalogue.js";
import { addEditor } from "./editor.js";
import * as judge from "./judge.js";
import { partsList } from "./your-svm.js";

const TEMPLATE = `
  <div data-part="editor"></div>
  <div class="svm-buttons">
    <button type="button" data-part="check">Check</button>
    <button type="button" data-part="reset">Reset</button>
    <button type="button" data-part="undo">Undo reset</button>
    <button type="button" data-part="stop" hidden>Stop</button>
    <span data-part="standing"></span>
  </div>
  <p data-part="help">Ctrl+Enter or Shift+Enter checks. To leave the editor, press Esc and then Tab.</p>
  <p data-part="unsaved" role="alert" hidden>
    This browser is not saving your answer. Copy it before you leave the page.
  </p>
  <div data-part="loading"></div>
  <div role="status"><div data-part="verdict"></div><ul data-part="used"></ul></div>
  <pre data-part="output" role="region" tabindex="0" hidden></pre>`;

function interrupted(error) {
  const message =
    error instanceof Stopped
      ? "Stopped. Your answer is kept. If it ran for long, look for a loop that never ends."
      : "Python broke down, perhaps in endless recursion or for lack of memory. Your answer is " +
        "kept, and the next check starts afresh.";
  return { outcome: "stopped", message };
}

/** What the reader should know of an earlier answer that this one calls, or "". */
function doubtAbout({ name, written, fault }) {
  if (fault) return `could not be run. ${fault}`;
  if (!written) return "is not written yet.";
  return standing(name) === "done" ? "" : "was used, but has not passed its check as it now stands.";
}

class Card {
  #parts;
  #editor;
  #running = false;
  #shownFor; // The code that the verdict on show belongs to.

  constructor(cell, exercise, exercises) {
    this.name = exercise.name;
    this.starter = cell.querySelector("pre").textContent.trimEnd();
    this.earlier = exercises.slice(0, exercises.indexOf(exercise));

    const card = document.createElement("div");
    card.className = "svm-answer";
    card.role = "group";
    card.ariaLabel = `Exercise ${exercise.number}`;
    card.innerHTML = TEMPLATE;
    const parts = [...card.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]);
    this.#parts = Object.fromEntries(parts);
    const { editor, check, reset, undo, stop, help, loading, output } = this.#parts;
    help.id = `keys-${this.name}`;
    output.ariaLabel = `What Exercise ${exercise.number} printed`;
    if (exercise.part) card.append(partsList(exercise, exercises));
    cell.append(card);

    this.#editor = addEditor(editor, {
      text: this.#code,
      label: `Your answer to Exercise ${exercise.number}`,
      helpId: help.id,
      onEdit: (code) => save(this.name, { code }),
      onFocus: () => judge.prepare(loading),
      onCheck: () => this.#check(),
    });
    check.onclick = () => this.#check();
    reset.onclick = () => this.#reset();
    undo.onclick = () => this.#undoReset();
    stop.onclick = judge.stop;
    onChange(() => this.#update());
    this.#update();
  }

  get #code() {
    return load(this.name).code ?? this.starter;
  }

  /** The reader's work, or undefined if the cell is as it came. */
  get #work() {
    return this.#code === this.starter ? undefined : this.#code;
  }

  // A reader who has scrolled away during a slow check is left where they are.
  #revealVerdict() {
    const { top, bottom } = this.#parts.editor.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) this.#parts.verdict.scrollIntoView({ block: "nearest" });
  }

  #reset() {
    // A second press must not replace what the first one put aside.
    const beforeReset = this.#work || load(this.name).beforeReset;
    save(this.name, { code: undefined, beforeReset });
  }

  // What was typed since the reset changes places with the older answer, so neither is lost.
  #undoReset() {
    save(this.name, { code: load(this.name).beforeReset, beforeReset: this.#work });
  }

  async #check() {
    if (this.#running) return;
    const { name, starter, earlier } = this;
    const code = this.#editor.text;
    this.#running = true;
    this.#show({ outcome: "running", message: "Checking…" });
    const cell = { name, code, starter, earlier };
    const report = await judge.run(this.#parts.loading, cell).catch(interrupted);
    this.#running = false;
    this.#show(report, code);
    this.#revealVerdict();
    if (report.outcome === "right") save(name, { passed: code });
    else if (report.outcome !== "stopped" && load(name).passed === code) {
      save(name, { passed: undefined });
    }
  }

  #show({ outcome, message, output = "", used = [] }, code) {
    const parts = this.#parts;
    this.#shownFor = code;
    parts.verdict.dataset.outcome = outcome;
    parts.verdict.textContent = message;
    parts.output.textContent = output;
    parts.output.hidden = !output;
    parts.used.replaceChildren(...used.filter(doubtAbout).map((each) => this.#note(each)));
    this.#update();
  }

  #note(used) {
    const exercise = this.earlier.find(({ name }) => name === used.name);
    const item = document.createElement("li");
    const link = linkTo(exercise, `${exercise.function} (Exercise ${exercise.number})`);
    item.append(link, ` ${doubtAbout(used)}`);
    return item;
  }

  #update() {
    const parts = this.#parts;
    const code = this.#code;
    if (this.#editor.text !== code) this.#editor.replace(code);
    const changed = this.#shownFor !== undefined && this.#shownFor !== code;
    const done = standing(this.name) === "done";
    parts.verdict.classList.toggle("svm-outdated", changed);
    parts.standing.dataset.done = done;
    parts.standing.textContent = done ? "✓ Done" : changed ? "Changed since the check" : "";
    parts.check.ariaDisabled = this.#running;
    parts.unsaved.hidden = isSaved(this.name);
    this.#offer(parts.stop, this.#running);
    this.#offer(parts.undo, load(this.name).beforeReset !== undefined);
  }

  #offer(button, wanted) {
    if (!wanted && document.activeElement === button) this.#parts.check.focus();
    button.hidden = !wanted;
  }
}

export async function addCards(cells) {
  const exercises = await catalogue();
  for (const cell of cells) {
    const exercise = exercises.find(({ name }) => cell.classList.contains(`tag_answer-${name}`));
    if (exercise) new Card(cell, exercise, exercises);
  }
}
