// Each slide's settings, kept so that a reload loses nothing. The present one's are in the address.

/** @import {Frame} from "../../live/static/types.js" */

import { LONGEST_LINK, leftOut, toLink } from "../../live/static/link.js";

const PAUSE = 350; // ms between writes; Safari allows a page 100 changes of address in 30 s
const TOO_LONG = "These data are too long for a link, so it opens an earlier picture.";

export class Memory {
  /** @type {Map<string, string>} */ #links = new Map();
  #name = "";
  /** A sentence on what the address cannot hold of the present slide, or none. */ leftOut = "";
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

  /** The user's text or points that a scene has replaced. @param {string} name @returns {Frame["replaced"]} */
  replacedIn(name) {
    return this.#stored((store) => JSON.parse(store.getItem(replacedKey(name)) ?? "{}")) ?? {};
  }

  /** @param {string} name @param {string} [link] */
  turnTo(name, link) {
    this.#settle();
    this.leftOut = "";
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
    const frame = this.#unwritten;
    this.#unwritten = undefined;
    this.#stored((store) => store.setItem(replacedKey(this.#name), JSON.stringify(frame.replaced)));
    const link = toLink(this.#name, frame);
    this.leftOut = link.length > LONGEST_LINK ? TOO_LONG : leftOut(frame);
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

/** @param {string} name */
function replacedKey(name) {
  return `mlreview replaced ${location.pathname} ${name}`;
}
