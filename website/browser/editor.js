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
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// The classes that Pygments gives the page's code, so that nothing changes its look.
const LOOK = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.comment, class: "c1" },
  { tag: tags.number, class: "mi" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);

/** @param {HTMLElement} parent @param {string} text @param {{label: string, changed(text: string): void, run(): void}} cell */
export function edit(parent, text, { label, changed, run }) {
  // Tab indents only once the student is at work here, so that it can pass through a page.
  let working = false;
  let quiet = false;
  const runs = () => {
    run();
    return true;
  };
  /** @param {boolean} now */
  const work = (now) => () => {
    working = now;
    return false;
  };
  const view = new EditorView({
    doc: text,
    extensions: [
      keymap.of([
        { key: "Shift-Enter", run: runs },
        { key: "Mod-Enter", run: runs },
        { key: "Escape", run: work(false) },
        {
          key: "Tab",
          run: (editor) => working && indentMore(editor),
          shift: (editor) => working && indentLess(editor),
        },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      history(),
      EditorView.lineWrapping,
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(LOOK),
      EditorView.contentAttributes.of({
        "aria-label": label,
        "aria-description": "Shift+Enter runs it. Escape and then Tab leaves it.",
      }),
      EditorView.domEventHandlers({ mousedown: work(true), blur: work(false) }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged || quiet) return;
        working = true;
        changed(update.state.doc.toString());
      }),
    ],
  });
  parent.replaceChildren(view.dom);
  return {
    focus: () => view.focus(),
    /** It can be undone, as typing can. @param {string} insert */
    replace(insert) {
      quiet = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
      quiet = false;
    },
  };
}
