// What a cell keeps besides its answer: the code that Reset replaced, and an exercise's last verdict.

/** @import {Output} from "./cell.js" */
/**
 * `verdict.text` is the code that was checked. `after` is the key of the cell above an added one.
 * @typedef {{replaced?: string, after?: string, verdict?: {text: string, outputs: Output[]}}} History
 * @typedef {{notebook: string, key: string}} CellName
 */

import { parsed } from "../../mlreview_helpers/live/static/storage.js";
import { nameOf } from "./answers.js";
import { Store } from "./store.js";

const VERSION = 1;
const PASSED = /^<div style="[^"]*">Correct on all \d+ inputs\.<\/div>$/;

const store = new Store("history");
export const historyReady = store.ready;

/** @param {CellName} cell @returns {History} */
export function historyOf(cell) {
  const history = parsed(store.get(nameOf(cell)));
  return history?.version === VERSION ? history : {};
}

/** @param {CellName} cell @param {History} changes */
export function remember(cell, changes) {
  const history = { ...historyOf(cell), version: VERSION, ...cell, ...changes };
  store.write([[nameOf(cell), JSON.stringify(history)]]);
}

/** Added cells whose code can be restored. @param {string} notebook @returns {{key: string, after: string}[]} */
export function clearedCells(notebook) {
  return store
    .all()
    .map(([, text]) => parsed(text))
    .filter((cell) => cell?.version === VERSION && cell.notebook === notebook)
    .filter(({ replaced, after }) => replaced && after !== undefined);
}

/** The exercises whose last verdict passed. A stored verdict is only HTML. @returns {string[]} */
export function passedExercises() {
  return store.all().flatMap(([, text]) => {
    const { version, key, verdict } = parsed(text) ?? {};
    const name = /^exercise-(\w+)$/.exec(key)?.[1];
    const checked = name && String(verdict?.text).includes(`exercises.${name}.check(`);
    /** @type {(Output | null)[]} */
    const outputs = Array.isArray(verdict?.outputs) ? verdict.outputs : [];
    const passed = outputs.some((output) => output?.kind === "html" && PASSED.test(output.text));
    return version === VERSION && checked && passed ? [name] : [];
  });
}

/**
 * @param {() => void} listener Called when another tab changes a cell's history.
 * @param {AbortSignal} [signal] It removes the listener.
 */
export function onHistoryChange(listener, signal) {
  store.addEventListener("change", listener, { signal });
}
