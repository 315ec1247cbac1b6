// A student's edits, kept in the browser apart from the pages. Each cell has an entry of its own,
// so that two tabs cannot undo each other's work.

/**
 * `key` names a cell wherever it moves. A cell that the student added has `after`, another's key.
 * @typedef {{version: number, notebook: string, key: string, text: string, after?: string}} Answer
 */

import { warn } from "./status.js";

const VERSION = 1;
const FORMAT = "mlreview-answers";
const PREFIX = "mlreview answer ";
export const LARGEST_FILE = 5e6; // bytes, about all that a browser will store

/** What the browser refused to store. It can still be exported. @type {Map<string, Answer>} */
const unsaved = new Map();

/** @param {{notebook: string, key: string}} answer */
const nameOf = ({ notebook, key }) => `${PREFIX}${JSON.stringify([notebook, key])}`;

/** @param {any} one @returns {one is Answer} */
function isAnswer(one) {
  return (
    one?.version === VERSION &&
    [one.notebook, one.key, one.text, one.after ?? ""].every((part) => typeof part === "string")
  );
}

/** @param {string | null} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** @returns {[string, string][]} */
function entries() {
  try {
    return Object.entries(localStorage).filter(([name]) => name.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/** @param {string} [notebook] @returns {Answer[]} */
export function answers(notebook) {
  const all = new Map([
    ...entries().map(([name, text]) => /** @type {const} */ ([name, parsed(text)])),
    ...unsaved,
  ]);
  return [...all.values()]
    .filter((one) => isAnswer(one) && (notebook ?? one.notebook) === one.notebook)
    .sort((one, other) => (one.key < other.key ? -1 : 1));
}

/** Entries that are damaged, or from a newer version. They are never changed. */
export function unreadable() {
  return entries().filter(([, text]) => !isAnswer(parsed(text)));
}

/** @param {Omit<Answer, "version">} edit */
export function save(edit) {
  const [answer, name] = [{ version: VERSION, ...edit }, nameOf(edit)];
  try {
    const old = localStorage.getItem(name);
    if (old !== null && !isAnswer(parsed(old))) localStorage.setItem(`${name} ${Date.now()}`, old);
    localStorage.setItem(name, JSON.stringify(answer));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, answer);
    warn(
      "This browser refuses to store your answers. Export them at the foot of the page before you leave.",
    );
  }
}

/** @param {{notebook: string, key: string}} answer */
export function forget(answer) {
  unsaved.delete(nameOf(answer));
  if (answers(answer.notebook).some(({ key }) => key === answer.key))
    localStorage.removeItem(nameOf(answer));
}

/** Keys of added cells sort by age. */
export function newKey() {
  return `added-${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 6)}`;
}

export function exported() {
  return { format: FORMAT, version: VERSION, answers: answers(), unreadable: unreadable() };
}

/** Nothing is overwritten: an answer that differs from the one here becomes a cell beneath it. @param {string} text */
export function takeIn(text) {
  const file = parsed(text.replace(/^\uFEFF/, ""));
  if (file?.format !== FORMAT)
    throw new Error("This is not a file of exported answers, or it is cut short.");
  if (file.version > VERSION)
    throw new Error("These answers are from a newer version of the site.");
  if (!Array.isArray(file.answers) || !file.answers.every(isAnswer))
    throw new Error("This file of answers is damaged.");
  const count = { taken: 0, beside: 0 };
  for (const answer of /** @type {Answer[]} */ (file.answers)) {
    const mine = answers(answer.notebook);
    const rivals = mine.filter(({ key, after }) => answer.key === key || answer.key === after);
    if (rivals.some((one) => one.text === answer.text)) continue;
    const clash = rivals.some(({ key }) => key === answer.key);
    save(clash ? { ...answer, key: newKey(), after: answer.key } : answer);
    count[clash ? "beside" : "taken"] += 1;
  }
  return count;
}

/** @param {() => void} listener Called when another tab, or an import, changes the answers. */
export function onChange(listener) {
  addEventListener("storage", ({ key }) => (key ?? PREFIX).startsWith(PREFIX) && listener());
}
