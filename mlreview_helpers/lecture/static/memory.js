// Each slide's settings, kept so that a reload loses nothing. The present one's are in the address.

/** @import {Frame} from "../../live/static/types.js" */

import { LONGEST_LINK, toLink } from "../../live/static/link.js";

const PAUSE = 350; // ms between writes; Safari allows a page 100 changes of address in 30 s

export class Memory {
  /** @type {Map<string, string>} */ #links = new Map();
  #name = "";
  /** @type {Frame | undefined} */ #unwritten;
  #timer = 0;

  /** @param {boolean} enabled */
  constructor(enabled) {
    this.enabled = enabled;
    if (enabled) addEventListener("beforeunload", () => this.write());
  }

  /** @param {string} name */
  linkOf(name) {
    return this.#links.get(name) ?? this.#stored((store) => store.getItem(key(name))) ?? undefined;
  }

  /** @param {string} name @param {string} [link] */
  turnTo(name, link) {
    this.#settle();
    this.#name = name;
    this.#links.set(name, link ?? this.linkOf(name) ?? toLink(name));
    this.write();
  }

  /** @param {string} name @param {Frame} frame */
  keep(name, frame) {
    if (name !== this.#name) return;
    this.#unwritten = frame;
    if (this.#timer) return;
    this.write();
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      if (this.#unwritten) this.keep(this.#name, this.#unwritten);
    }, PAUSE);
  }

  write() {
    this.#settle();
    const link = this.#links.get(this.#name);
    if (this.enabled && link && link !== location.hash) history.replaceState(null, "", link);
  }

  #settle() {
    if (!this.#unwritten) return;
    const link = toLink(this.#name, this.#unwritten);
    this.#unwritten = undefined;
    if (link.length > LONGEST_LINK) return;
    this.#links.set(this.#name, link);
    this.#stored((store) => store.setItem(key(this.#name), link));
  }

  /** @template Result @param {(store: Storage) => Result} use */
  #stored(use) {
    try {
      return this.enabled ? use(sessionStorage) : undefined;
    } catch {
      return undefined; // The address still holds the present slide's settings.
    }
  }
}

/** @param {string} name */
function key(name) {
  return `mlreview lecture ${location.pathname} ${name}`;
}
