// One message is on its way at a time. Meanwhile the latest value of a move replaces earlier ones.

/** @import {Message, Request} from "./types.js" */

const LATE = 1000; // ms until the user is told
const LOST = 10000; // ms until we stop waiting for an answer, as after a dropped connection

export class Outbox {
  /** @type {Request[]} */ #waiting = [];
  /** @type {Request[]} */ #sent = [];
  #name = Math.random().toString(36).slice(2);
  #count = 0;
  #sentAt = 0;
  #timer = 0;

  /**
   * @param {(message: Message) => void} deliver
   * @param {(late: boolean) => void} onLate
   */
  constructor(deliver, onLate) {
    this.deliver = deliver;
    this.onLate = onLate;
  }

  get busy() {
    return this.#sent.length > 0;
  }

  /** Whether the user has moved this control since the frame now on screen. @param {string} name */
  hasPending(name) {
    const pending = [...this.#sent, ...this.#waiting];
    return pending.some((request) => request.do === "set" && request.name === name);
  }

  /** @param {Request} request */
  send(request) {
    if (request.do === "piece" && request.at === 0) {
      this.#waiting = this.#waiting.filter((waiting) => waiting.do !== "piece");
    }
    const last = this.#waiting.at(-1);
    if (last && targetOf(last) && targetOf(last) === targetOf(request)) {
      this.#waiting.pop();
      if (last.do === "nudge" && request.do === "nudge") {
        request.by = [last.by[0] + request.by[0], last.by[1] + request.by[1]];
      }
    }
    this.#waiting.push(request);
    // A scene does not wait behind other moves, since a host may have its frame ready.
    const overtakes = isScene(request) && !this.#sent.some(isScene);
    if (!this.busy || overtakes || performance.now() - this.#sentAt > LOST) this.#flush();
  }

  /** Whether this message is the one on its way. @param {string} id */
  awaits(id) {
    return this.busy && id === `${this.#name} ${this.#count}`;
  }

  /** Drop what has not been sent, and wait for nothing. */
  close() {
    clearTimeout(this.#timer);
    this.#waiting = [];
    this.#sent = [];
  }

  /** @param {string} id The message that a new frame answers. */
  answered(id) {
    if (!this.awaits(id)) return;
    clearTimeout(this.#timer);
    this.onLate(false);
    this.#flush();
  }

  #flush() {
    // A message holds at most one piece of a file, so that it stays small.
    const piece = this.#waiting.findIndex((request) => request.do === "piece");
    this.#sent = this.#waiting.splice(0, piece < 0 ? Infinity : piece + 1);
    if (!this.busy) return;
    this.#count += 1;
    this.#sentAt = performance.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.onLate(true), LATE);
    this.deliver({ id: `${this.#name} ${this.#count}`, requests: this.#sent });
  }
}

/** @param {Request} request */
function isScene(request) {
  return request.do === "scene" || request.do === "reset";
}

/** What a request moves, if a later move of the same thing makes it needless. @param {Request} request */
function targetOf(request) {
  if (request.do === "set") return `set ${request.name}`;
  if (request.do === "drag") return `drag ${request.grab}`;
  return request.do === "nudge" ? `nudge ${request.panel} ${request.row} ${request.label}` : "";
}
