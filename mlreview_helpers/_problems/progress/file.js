// The exported file, for a host that reads and writes it without Python. See `file.py`.

/** @import {Code, Entry} from "./entries.js" */

import { parsed } from "../../live/static/storage.js";
import { faultOfCode, faultOfEntry } from "./entries.js";
import FORMAT from "./format.json" with { type: "json" };
import { isObject } from "./shapes.js";

const REFUSALS = FORMAT.refusals;
/** @type {Record<string, {entries?: string, code?: string}>} */
const LISTS = FORMAT.lists;
const NEWEST = new Map(
  Object.keys(LISTS)
    .sort()
    .map((name) => [name.split(" ")[0], Number(name.split(" ")[1])]),
);

/** @param {Entry[]} entries @param {Code[]} code @param {Record<string, string>} unreadable */
export function exported(entries, code, unreadable) {
  const { format, version } = FORMAT;
  return JSON.stringify({ format, version, entries, code, unreadable });
}

/**
 * All that a file of any version holds, or an error.
 * @param {Blob} blob
 * @returns {Promise<{entries: Entry[], code: Code[], leftOut: number}>}
 */
export async function readExport(blob) {
  if (blob.size > FORMAT.largest_file) throw new Error(REFUSALS.large_file);
  const text = await blob.text();
  const file = parsed(text);
  const newest = NEWEST.get(file?.format);
  if (!newest || !Number.isInteger(file.version)) throw new Error(REFUSALS.foreign);
  if (file.version > newest) throw new Error(REFUSALS.newer);
  const keys = LISTS[`${file.format} ${file.version}`];
  if (!keys || !Object.values(keys).every((key) => Array.isArray(file[key])))
    throw new Error(REFUSALS.damaged);
  const entries = eachChecked(keys.entries ? file[keys.entries] : [], faultOfEntry, "Entry");
  const code = eachChecked(keys.code ? file[keys.code] : [], faultOfCode, "Code cell");
  const largest = FORMAT.largest_progress;
  if (text.length > largest && (!code.length || JSON.stringify(entries).length > largest))
    throw new Error(REFUSALS.large_progress);
  // What was too new for the program that exported it may be readable here.
  const others = unreadableTexts(file).map((kept) =>
    typeof kept === "string" ? parsed(kept) : null,
  );
  const moreEntries = others.filter((value) => !faultOfEntry(value));
  const moreCode = others.filter((value) => !faultOfCode(value));
  return {
    entries: entries.concat(moreEntries),
    code: code.concat(moreCode),
    leftOut: others.length - moreEntries.length - moreCode.length,
  };
}

/** @param {any[]} values @param {(value: any) => string} faultOf @param {string} noun */
function eachChecked(values, faultOf, noun) {
  const index = values.findIndex(faultOf);
  if (index >= 0)
    throw new Error(`${noun} ${index + 1} of this file is ${faultOf(values[index])}.`);
  return values;
}

/** They are listed by name, or in a file of answers as pairs of a name and a text. @param {any} file */
function unreadableTexts({ unreadable }) {
  if (Array.isArray(unreadable))
    return unreadable.map((pair) => (Array.isArray(pair) ? pair.at(-1) : null));
  return isObject(unreadable) ? Object.values(unreadable) : [];
}
