// The exercises that are answered in the page, as tools/page_exercises.py lists them.

import { ROOT } from "./answers.js";

let exercises;

export function catalogue() {
  exercises ??= fetch(new URL("python/exercises.json", ROOT), { cache: "no-cache" }).then(
    (response) => response.json(),
  );
  return exercises;
}

export function linkTo({ page, label }, text) {
  const href = new URL(`${page}#${label}`, ROOT);
  return Object.assign(document.createElement("a"), { href, textContent: text });
}
