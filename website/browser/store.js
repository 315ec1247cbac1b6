// Named texts that this site keeps in the browser, apart from other sites on the same origin.
//
// A small write goes to `localStorage`, which is done before the page can be closed. That holds
// only about 5 MB for the whole origin, so a large write, or one that it refuses, goes to IndexedDB.

import { createStore, entries, setMany } from "idb-keyval";
import { lastingStorage } from "../../mlreview_helpers/live/static/storage.js";
import { askToPersist } from "./persist.js";
import { root } from "./site.js";

const SMALL = 100_000; // characters

/**
 * It fires "write" when this tab has written, and "change" when another tab has. An empty text
 * stands for a deleted one.
 */
export class Store extends EventTarget {
  /** What IndexedDB holds. @type {Map<string, string>} */ #large = new Map();
  /** On their way to IndexedDB, or refused by it. @type {Map<string, string>} */
  #unsaved = new Map();
  #prefix;
  /** Version 0.1.0 stored under this for every site of the origin. It is read, and never changed. */
  #sharedPrefix;
  #database;
  #otherTabs;

  /** @param {string} kind */
  constructor(kind) {
    super();
    const name = `mlreview ${root.pathname} ${kind}`;
    this.#prefix = `${name} `;
    this.#sharedPrefix = `mlreview ${kind} `;
    this.#database = createStore(name, "texts");
    /** Wait for it before reading. */
    this.ready = this.#readDatabase();
    const changed = () => this.dispatchEvent(new Event("change"));
    this.#otherTabs = new BroadcastChannel(name);
    this.#otherTabs.onmessage = () => this.#readDatabase().then(changed);
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(this.#prefix) || key.startsWith(this.#sharedPrefix))
        changed();
    });
  }

  /** @param {string} name */
  get(name) {
    return (
      this.#unsaved.get(name) ??
      lastingStorage.get(this.#prefix + name) ??
      this.#large.get(name) ??
      lastingStorage.get(this.#sharedPrefix + name) ??
      ""
    );
  }

  /** @param {string} start Of the names that are wanted. @returns {[name: string, text: string][]} */
  all(start = "") {
    const latest = new Map([
      ...lastingStorage.entries(this.#sharedPrefix),
      ...this.#large,
      ...lastingStorage.entries(this.#prefix),
      ...this.#unsaved,
    ]);
    return [...latest].filter(([name, text]) => text && name.startsWith(start));
  }

  /**
   * The texts can be read at once. Those that the browser refuses are tried again at the next write.
   * @param {[name: string, text: string][]} texts
   * @returns {Promise<boolean>} Whether they are stored.
   */
  async write(texts) {
    for (const [name, text] of texts) this.#unsaved.set(name, text);
    if (texts.length) this.dispatchEvent(new Event("write"));
    if (!this.#unsaved.size) return true;
    askToPersist();
    const size = [...this.#unsaved.values()].reduce((sum, text) => sum + text.length, 0);
    if (size <= SMALL) this.#writeToLocalStorage();
    return !this.#unsaved.size || this.#writeToDatabase();
  }

  #writeToLocalStorage() {
    for (const [name, text] of this.#unsaved) {
      if (!lastingStorage.set(this.#prefix + name, text)) return;
      this.#unsaved.delete(name);
    }
  }

  async #writeToDatabase() {
    const texts = [...this.#unsaved];
    try {
      await setMany(texts, this.#database);
    } catch {
      return false;
    }
    for (const [name, text] of texts) {
      this.#large.set(name, text);
      if (this.#unsaved.get(name) !== text) continue; // It has been written again meanwhile.
      this.#unsaved.delete(name);
      lastingStorage.remove(this.#prefix + name);
    }
    this.#otherTabs.postMessage("written");
    return true;
  }

  async #readDatabase() {
    try {
      this.#large = new Map(await entries(this.#database));
    } catch {
      // A browser that blocks storage also refuses the first write, which is reported.
    }
  }
}
