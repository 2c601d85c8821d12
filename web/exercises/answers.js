// The reader's answers, in localStorage. docs/formats.md gives the format.

const FORMAT = 1;
export const ROOT = new URL("../../", import.meta.url);
const PREFIX = `svm-lesson:${ROOT.pathname}:answer:`;

// What the browser would not store lasts as long as the page.
const unsaved = new Map();
const listeners = [];

function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

/** `{code, passed, beforeReset}`: texts of the cell, each of which may be missing. */
export function load(name) {
  const record = unsaved.get(name) ?? stored(name);
  if (record?.format !== FORMAT) return {};
  return Object.fromEntries(Object.entries(record).filter(([, text]) => typeof text === "string"));
}

/** Change some fields of an answer. A field that is set to undefined is removed. */
export function save(name, fields) {
  const record = { ...load(name), ...fields, format: FORMAT };
  try {
    if (stored(name)?.format > FORMAT) throw new Error("A later edition stored this answer.");
    localStorage.setItem(PREFIX + name, JSON.stringify(record));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, record);
  }
  announce();
}

export const isSaved = (name) => !unsaved.has(name);

/** "done" if the answer passed its check as it now stands, or else "started" or "untouched". */
export function standing(name) {
  const { code, passed } = load(name);
  if (code === undefined) return "untouched";
  return code === passed ? "done" : "started";
}

export function anyAnswers() {
  try {
    return unsaved.size > 0 || Object.keys(localStorage).some((key) => key.startsWith(PREFIX));
  } catch {
    return false;
  }
}

/** Call `listener` after any answer may have changed, in this tab or in another. */
export function onChange(listener) {
  listeners.push(listener);
}

function announce() {
  for (const listener of listeners) listener();
}

addEventListener("storage", announce);
// A page that the Back button brings back has missed those events.
addEventListener("pageshow", (event) => event.persisted && announce());
