// A CodeMirror editor for Python. book/_static/exercises.css colours it.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const AN_HOUR_MS = 3_600_000;

/** Returns `{text, replace(text)}`. `onEdit(text)` follows the reader's own changes. */
export function addEditor(parent, { text, label, helpId, onEdit, onFocus, onCheck }) {
  let replacing = false;
  const check = () => {
    onCheck();
    return true;
  };
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      history(),
      keymap.of([
        ...["Mod-Enter", "Ctrl-Enter", "Shift-Enter"].map((key) => ({ key, run: check })),
        indentWithTab,
        // Escape would also drop the selection, and then Tab would not leave.
        ...defaultKeymap.filter(({ key }) => key !== "Escape"),
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({
        "aria-label": label,
        "aria-describedby": helpId,
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && !replacing) onEdit(state.doc.toString());
      }),
    ],
  });

  // Someone who is only tabbing through the page passes on: Tab indents after a key or a click.
  view.contentDOM.addEventListener("focus", () => {
    view.setTabFocusMode(AN_HOUR_MS);
    onFocus();
  });
  view.contentDOM.addEventListener("click", () => view.setTabFocusMode(false));
  // The theme would take "/" and the arrows for its own shortcuts.
  parent.addEventListener("keydown", (event) => event.stopPropagation());

  return {
    get text() {
      return view.state.doc.toString();
    },
    replace(insert) {
      replacing = true;
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, annotations: isolateHistory.of("full") });
      replacing = false;
    },
  };
}
