// The entries of a record, for a host that reads them without Python. See `entries.py`.

/** @import {Test} from "./shapes.js" */
/** @typedef {{version: number, type: string, id: string, time: number, order?: number, [field: string]: any}} Entry */
/**
 * A cell that the student edited on the website. `key` names it wherever it moves. One that the
 * student added has `after`, the key of the cell above.
 * @typedef {{version: number, notebook: string, key: string, text: string, after?: string}} Code
 */

import FORMAT from "./format.json" with { type: "json" };
import { compiled } from "./shapes.js";

const TICK = 0.001; // seconds
export const CODE_VERSION = FORMAT.code.version;
export const LONGEST_ANSWER = FORMAT.longest_answer;
const TYPES = new Map(
  Object.entries(FORMAT.types).map(([type, { version, fields }]) => [
    type,
    { version, fits: compiled({ ...FORMAT.every_entry, ...fields }) },
  ]),
);
const CODE = { version: CODE_VERSION, fits: compiled(FORMAT.code.fields) };
const UNKNOWN = { version: 1, fits: () => false };

/** Why it cannot be read, or "". @param {any} value */
export const faultOfEntry = (value) => fault(value, TYPES.get(value?.type) ?? UNKNOWN);

/** Why it cannot be read, or "". @param {any} value */
export const faultOfCode = (value) => fault(value, CODE);

/** @param {any} value @param {{version: number, fits: Test}} rules */
function fault(value, { version, fits }) {
  if (Number.isInteger(value?.version) && value.version > version) return "from a newer version";
  return value?.version === version && fits(value) ? "" : "damaged";
}

/** What entries are sorted by. It is their time, unless the clock had been set back. @param {Entry} entry */
export const orderOf = (entry) => entry.order || entry.time;

/**
 * It is ordered after the entry `last`, even if the clock was fast when that was made.
 * @param {{type: string, id: string, [field: string]: unknown}} fields @param {Entry} [last]
 * @returns {Entry}
 */
export function newEntry(fields, last) {
  /** @type {Entry} */
  const entry = {
    version: TYPES.get(fields.type)?.version ?? 0,
    time: Date.now() / 1000,
    ...fields,
  };
  if (last && orderOf(last) >= entry.time) entry.order = orderOf(last) + TICK;
  if (faultOfEntry(entry)) throw new Error(`This is not an entry: ${JSON.stringify(fields)}`);
  return entry;
}
