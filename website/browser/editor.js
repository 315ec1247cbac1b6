// A code editor. It is large, so it is loaded after the page has been painted.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { hangingStyle, INDENTATION } from "./lines.js";

// The classes that Pygments gives the page's code, so that the editor looks the same.
const HIGHLIGHTS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.comment, class: "c1" },
  { tag: tags.number, class: "mi" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);

// A line may wrap after the bracket of a long call, rather than inside a name. As in `code.py`.
const LONG_CALL = /(?<=[\w.]{12})\((?!\))/g;
const MAY_WRAP = Decoration.mark({ class: "may-wrap" });
const NO_WRAP = Decoration.mark({ class: "indentation" });

/** Lines wrap as those of the page's code do, so that nothing moves when the editor comes. */
const WRAPPING = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const ranges = [];
  for (let number = 1; number <= doc.lines; number += 1) {
    const { from, text } = doc.line(number);
    const [indentation] = INDENTATION.exec(text) ?? [];
    if (indentation) {
      const hanging = Decoration.line({ attributes: { style: hangingStyle(indentation) } });
      ranges.push(hanging.range(from), NO_WRAP.range(from, from + indentation.length));
    }
    for (const { index } of text.matchAll(LONG_CALL))
      ranges.push(MAY_WRAP.range(from + index, from + index + 1));
  }
  return Decoration.set(ranges, true);
});

/** @param {HTMLElement} parent @param {string} text @param {{label: string, changed(text: string): void, run(): void}} cell */
export function edit(parent, text, { label, changed, run }) {
  // Tab indents only after a click or an edit here. Until then it moves on through the page.
  let tabIndents = false;
  let isReplacing = false;
  let heldWidth = 0;
  const runCell = () => {
    run();
    return true;
  };
  /** @param {boolean} value */
  const setTabIndents = (value) => () => {
    tabIndents = value;
    return false;
  };
  const view = new EditorView({
    doc: text,
    extensions: [
      keymap.of([
        { key: "Shift-Enter", run: runCell },
        { key: "Mod-Enter", run: runCell },
        { key: "Escape", run: setTabIndents(false) },
        {
          key: "Tab",
          run: (editor) => tabIndents && indentMore(editor),
          shift: (editor) => tabIndents && indentLess(editor),
        },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      history(),
      EditorView.lineWrapping,
      WRAPPING,
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(HIGHLIGHTS),
      EditorView.contentAttributes.of({
        "aria-label": label,
        "aria-description": "Shift+Enter runs it. Escape and then Tab leaves it.",
      }),
      EditorView.domEventHandlers({ mousedown: setTabIndents(true), blur: setTabIndents(false) }),
      EditorView.updateListener.of((update) => {
        const isResized = parent.style.height && parent.offsetWidth !== heldWidth;
        if (update.viewportChanged || update.focusChanged || update.docChanged || isResized)
          parent.style.height = "";
        if (!update.docChanged || isReplacing) return;
        tabIndents = true;
        changed(update.state.doc.toString());
      }),
    ],
  });
  // Until a long cell's end comes into sight, the editor only estimates the height of its last
  // lines. So the box keeps the height that it has now.
  if (view.viewport.to < text.length && parent.offsetHeight) {
    heldWidth = parent.offsetWidth;
    parent.style.height = `${parent.offsetHeight}px`;
  }
  parent.replaceChildren(view.dom);
  return {
    focus: () => view.focus(),
    /** The editor listens to the window and the document until this is called. */
    remove: () => view.destroy(),
    /** It can be undone, as typing can. @param {string} insert */
    replace(insert) {
      isReplacing = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
      isReplacing = false;
    },
  };
}
