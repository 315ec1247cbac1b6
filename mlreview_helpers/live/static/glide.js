// A panel's y axis as it is shown. It stays while a ring is dragged along it, and glides to new
// limits while a slider moves, so that the picture does not jump under the user's hand.

/** @import {Axis, Pair, Plot} from "./types.js" */

const DURATION = 250; // ms
const JUMP = 0.15; // A smaller change, as a share of the axis, is shown at once.

export class Glide {
  /** @type {Axis | undefined} */ #shown;
  /** @type {{from: Pair, to: Pair, start: number} | undefined} */ #move;

  get moving() {
    return Boolean(this.#move);
  }

  /** @param {Plot} plot @param {boolean} held @param {boolean} smooth @returns {Plot} */
  apply(plot, held, smooth) {
    const [shown, { y }] = [this.#shown, plot];
    const comparable = shown && shown.label === y.label && !y.log && !plot.equal && !plot.bare;
    if (comparable && held) {
      this.#move = undefined;
      return { ...plot, y: shown };
    }
    if (!comparable || !smooth) this.#move = undefined;
    else if (isJump(this.#move?.to ?? shown.limits, y.limits))
      this.#move = { from: shown.limits, to: y.limits, start: performance.now() };
    const share = this.#move ? (performance.now() - this.#move.start) / DURATION : 1;
    if (share >= 1) this.#move = undefined;
    this.#shown = this.#move ? between(this.#move.from, y, share * (2 - share)) : y;
    return { ...plot, y: this.#shown };
  }
}

/** @param {Pair} from @param {Pair} to */
function isJump(from, to) {
  return (
    Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]) > JUMP * Math.abs(from[1] - from[0]) &&
    !matchMedia("(prefers-reduced-motion: reduce)").matches
  );
}

/** @param {Pair} from @param {Axis} to @param {number} share @returns {Axis} */
function between(from, to, share) {
  const [start, end] = from.map((limit, side) => limit + share * (to.limits[side] - limit));
  const ticks = to.ticks.filter(([value]) => (value - start) * (value - end) <= 0);
  return { ...to, limits: [start, end], ticks };
}
