// The Python that all the exercises of a page share.

import { Python } from "../python.js";
import { load } from "./answers.js";

const PAGE = "svm_lesson.exercises.page";
const python = new Python();
const progressBar = python.progressBar();

/** The exercises that ask for a function, with the reader's code. */
const withCode = (exercises) =>
  exercises
    .filter((exercise) => exercise.function)
    .map((exercise) => ({ ...exercise, code: load(exercise.name).code ?? "" }));

function warmUp() {
  // Any call imports the package. If this one is stopped or fails, the next check says so.
  if (python.state === "idle") python.call(`${PAGE}:your_svm`, [[]]).catch(() => {});
}

/** Start Python ahead of the first check, and show its progress in `place`. */
export function prepare(place) {
  if (python.state === "idle") place.append(progressBar);
  warmUp();
}

function call(place, name, args) {
  if (progressBar.parentNode !== place) place.append(progressBar);
  return python.call(`${PAGE}:${name}`, args);
}

export const run = (place, { earlier, ...cell }) =>
  call(place, "run", { ...cell, earlier: withCode(earlier) });

export const yourSvm = (place, exercises) => call(place, "your_svm", [withCode(exercises)]);

export function stop() {
  python.stop();
  warmUp();
}
