// The student's code, kept in the browser apart from the pages. Each cell has an entry of its own,
// so that two tabs cannot undo each other's work. `record.js` exports and imports it.

/** @import {Code as Answer} from "../../mlreview_helpers/static/record.js" */

import { parsed } from "../../mlreview_helpers/live/static/storage.js";
import { CODE_VERSION, faultOfCode } from "../../mlreview_helpers/static/record.js";
import { warn } from "./status.js";
import { Store } from "./store.js";

const REFUSED =
  "This browser refuses to store your code. Export your record at the foot of the page before you close this tab.";

const store = new Store("answer");
export const answersReady = store.ready;

/** @param {{notebook: string, key: string}} cell */
export const nameOf = ({ notebook, key }) => JSON.stringify([notebook, key]);

/** @param {any} value @returns {value is Answer} */
function isAnswer(value) {
  return !faultOfCode(value);
}

/** @param {string} [notebook] @returns {Answer[]} */
export function answers(notebook) {
  return store
    .all()
    .map(([, text]) => parsed(text))
    .filter((answer) => isAnswer(answer) && (notebook ?? answer.notebook) === answer.notebook)
    .sort((first, second) => (first.key < second.key ? -1 : 1));
}

/** Entries that are damaged, or from a newer version. They are never changed. */
export function unreadable() {
  return store.all().filter(([, text]) => !isAnswer(parsed(text)));
}

/** @param {Omit<Answer, "version">[]} edits */
export async function save(edits) {
  /** @type {[string, string][]} */
  const texts = [];
  for (const edit of edits) {
    const name = nameOf(edit);
    const old = store.get(name);
    if (old && !isAnswer(parsed(old))) texts.push([`${name} ${Date.now()}`, old]);
    texts.push([name, JSON.stringify({ version: CODE_VERSION, ...edit })]);
  }
  const stored = await store.write(texts);
  if (!stored) warn(REFUSED);
  return stored;
}

/** @param {{notebook: string, key: string}} answer */
export function forget(answer) {
  if (isAnswer(parsed(store.get(nameOf(answer))))) store.write([[nameOf(answer), ""]]);
}

/** Keys of added cells sort by age. */
export function newKey() {
  return `added-${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 10)}`;
}

/**
 * Nothing is overwritten: code that differs from what is here becomes a cell beneath it.
 * @param {Answer[]} incoming
 */
export function importAnswers(incoming) {
  /** The cells that are here. @type {Set<string>} */
  const taken = new Set();
  /** For each cell, its text and those of the cells beneath it. @type {Map<string, Set<string>>} */
  const texts = new Map();
  /** @param {Answer} answer */
  const note = ({ notebook, key, after, text }) => {
    taken.add(nameOf({ notebook, key }));
    for (const name of [key, after ?? key].map((key) => nameOf({ notebook, key })))
      texts.set(name, (texts.get(name) ?? new Set()).add(text));
  };
  answers().forEach(note);
  const edits = [];
  let beneath = 0;
  for (const answer of incoming) {
    const isTaken = taken.has(nameOf(answer));
    if (isTaken && texts.get(nameOf(answer))?.has(answer.text)) continue;
    const edit = isTaken ? { ...answer, key: newKey(), after: answer.key } : answer;
    edits.push(edit);
    note(edit);
    if (isTaken) beneath += 1;
  }
  const stored = save(edits);
  store.dispatchEvent(new Event("change"));
  return { count: edits.length, beneath, stored };
}

/**
 * @param {() => void} listener Called when another tab, or an import, changes the code.
 * @param {AbortSignal} [signal] It removes the listener.
 */
export function onChange(listener, signal) {
  store.addEventListener("change", listener, { signal });
}
