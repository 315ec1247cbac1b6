// A student's entries and what they say, for a host that reads them without Python. See `history.py`.

/** @import {Entry} from "./entries.js" */

import { parsed } from "../../live/static/storage.js";
import { faultOfEntry, orderOf } from "./entries.js";

/** It holds the entries as they were when it was made. */
export class History {
  /** By their ids. @type {Map<string, Entry>} */ #byId;
  /** The texts that are damaged or newer, by name. @type {Map<string, string>} */
  unreadable = new Map();

  /** @param {[name: string, text: string][]} stored */
  constructor(stored) {
    /** @type {Entry[]} */
    const read = [];
    for (const [name, text] of stored) {
      const entry = parsed(text);
      faultOfEntry(entry) ? this.unreadable.set(name, text) : read.push(entry);
    }
    read.sort(
      (first, second) => orderOf(first) - orderOf(second) || (first.id < second.id ? -1 : 1),
    );
    this.#byId = new Map(read.map((entry) => [entry.id, entry]));
    /** The oldest first. */
    this.entries = [...this.#byId.values()];
  }

  /** @param {string} type */
  ofType(type) {
    return this.entries.filter((entry) => entry.type === type);
  }

  /** The stems of the lessons that are marked as read. @returns {Set<string>} */
  lessonsRead() {
    const whole = this.ofType("reading").filter(({ section }) => !section);
    return keysOfTrue(whole.map(({ lesson, done }) => [lesson, done]));
  }

  /** @returns {Set<string>} */
  solvedExercises() {
    return new Set(this.ofType("exercise").map(({ exercise }) => exercise));
  }

  /** An attempt that is unfinished, with nothing wrong so far, does not count. */
  solvedKinds() {
    /** @type {{kind: string, marks: (boolean | null)[]}[]} */
    const attempts = this.entries.flatMap((entry) =>
      entry.type === "attempt" ? entry : entry.type === "result" ? entry.problems : [],
    );
    const decided = attempts.filter(({ marks }) => marks.includes(false) || marks.every(Boolean));
    return keysOfTrue(decided.map(({ kind, marks }) => [kind, marks.every(Boolean)]));
  }

  /** Those of the entries that are not here, or are here in an earlier state. @param {Entry[]} incoming */
  lacking(incoming) {
    /** @type {Map<string, Entry>} */
    const lacked = new Map();
    for (const entry of incoming) {
      const known = lacked.get(entry.id) ?? this.#byId.get(entry.id);
      if (!known || orderOf(entry) > orderOf(known)) lacked.set(entry.id, entry);
    }
    return [...lacked.values()];
  }

  /** An unreadable entry of the same name is not overwritten. @param {Entry} entry @returns {[name: string, text: string]} */
  toStore(entry) {
    let name = entry.id;
    while (this.unreadable.has(name)) name += "-again";
    return [name, JSON.stringify(entry)];
  }
}

/** The last pair with a key counts. @param {[string, boolean][]} pairs */
function keysOfTrue(pairs) {
  return new Set([...new Map(pairs)].filter(([, isTrue]) => isTrue).map(([key]) => key));
}
