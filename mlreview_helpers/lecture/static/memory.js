// Each slide's settings and place, kept so that a reload loses nothing. The address holds the
// present slide's: a demo's link, with shown=STEPS and at=PIECE.

/** @import {Frame} from "../../live/static/types.js" */
/** @import {Place} from "./pages.js" */

import { fromLink, LONGEST_LINK, leftOut, toLink } from "../../live/static/link.js";
import { parsed, tabStorage } from "../../live/static/storage.js";

const PAUSE = 350; // ms between writes; Safari allows a page 100 changes of address in 30 s
const TOO_LONG = "These data are too long for a link, so it opens an earlier picture.";

export class Memory {
  /** @type {Map<string, string>} */ #links = new Map();
  /** Each slide's link from before its answer was revealed. @type {Map<string, string>} */
  #asked = new Map();
  #name = "";
  /** @type {Place} */ place = { shown: 0, at: 0 };
  /** A warning about settings that the address cannot hold, or "". */ leftOut = "";
  /** @type {Frame | undefined} */ #unwritten;
  #timer = 0;
  #storage;

  /** @param {boolean} enabled */
  constructor(enabled) {
    this.enabled = enabled;
    this.#storage = enabled ? tabStorage : undefined;
    if (enabled) addEventListener("beforeunload", () => this.write());
  }

  /** The link to open first. A reload can take the address from before the last change. */
  firstLink() {
    if (!this.enabled) return "";
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    return (load?.type === "reload" && this.linkOf(fromLink(location.hash).name)) || location.hash;
  }

  /** @param {string} name */
  linkOf(name) {
    return this.#links.get(name) ?? this.#storage?.get(key(name));
  }

  /** The user's text or points that a scene has replaced. @param {string} name @returns {Frame["replaced"]} */
  replacedIn(name) {
    return parsed(this.#storage?.get(replacedKey(name))) ?? {};
  }

  /** @param {string} name */
  linkWhenAsked(name) {
    return this.#asked.get(name) ?? this.#storage?.get(askedKey(name)) ?? toLink(name);
  }

  /** @param {string} name @param {Place} place @param {string} [link] */
  switchTo(name, place, link) {
    this.#storeFrame();
    this.leftOut = "";
    this.#name = name;
    this.place = place;
    this.#store(link ?? this.linkOf(name) ?? toLink(name));
    this.write();
  }

  /** @param {Place} place */
  moveTo({ shown, at }) {
    this.#storeFrame();
    const link = String(this.linkOf(this.#name));
    if (shown && !this.place.shown) {
      this.#asked.set(this.#name, link);
      this.#storage?.set(askedKey(this.#name), link);
    }
    this.place = { shown, at };
    this.#store(link);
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
    this.#storeFrame();
    const link = this.#links.get(this.#name);
    if (this.enabled && link && link !== location.hash) history.replaceState(null, "", link);
  }

  #storeFrame() {
    if (!this.#unwritten) return;
    const frame = this.#unwritten;
    this.#unwritten = undefined;
    this.#storage?.set(replacedKey(this.#name), JSON.stringify(frame.replaced));
    const link = toLink(this.#name, frame);
    this.leftOut = link.length > LONGEST_LINK ? TOO_LONG : leftOut(frame);
    if (link.length <= LONGEST_LINK) this.#store(link);
  }

  /** @param {string} link */
  #store(link) {
    const { shown, at } = this.place;
    // It comes before the settings, so that a link that is cut short is seen to be damaged.
    const place = `shown=${shown}&${at ? `at=${at}&` : ""}`;
    const whole = settingsIn(link).replace(/([#&])set=/, `$1${place}set=`);
    this.#links.set(this.#name, whole);
    this.#storage?.set(key(this.#name), whole);
  }
}

/** @param {string} link */
export function settingsIn(link) {
  return link.replace(/&(shown|at)=[^&]*/g, "");
}

/** A link with settings and no place was made when slides hid nothing. @param {string} link @returns {Place} */
export function placeIn(link) {
  const parts = new URLSearchParams(link.slice(1));
  const count = (/** @type {string} */ name) =>
    Math.max(0, Math.trunc(Number(parts.get(name))) || 0);
  return { shown: parts.has("shown") ? count("shown") : Number(parts.has("set")), at: count("at") };
}

/** @param {string} name */
function askedKey(name) {
  return `mlreview asked ${location.pathname} ${name}`;
}

/** @param {string} name */
function key(name) {
  return `mlreview lecture ${location.pathname} ${name}`;
}

/** @param {string} name */
function replacedKey(name) {
  return `mlreview replaced ${location.pathname} ${name}`;
}
