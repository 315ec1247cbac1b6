// A slide's text as pages that fit the screen, and the order in which they and its steps are shown.

/**
 * @typedef {object} Block
 * @property {string} [html]
 * @property {string} [role] In a notebook: "demo" (its place), "summary", "fold", or none. In a
 *   problem: "asked", "legend", "pictures", "item", "option", "working" or "answer".
 * @property {string} [label]
 * @property {number} [part] The part of a problem that it asks or solves, from 1.
 * @property {number} [step] The step that reveals it. Step 1 reveals a demo's answer.
 * @property {number} [rightAt] The step that marks it as a right option.
 * @property {number} [citedAt] The one step that refers to it by its letter.
 * @property {boolean} [isCited] Whether the solution refers to it by its letter.
 *
 * @typedef {{element: HTMLElement, index: number, role: string, step: number, part?: number, citedAt?: number, isCited?: boolean}} Piece
 * @typedef {(piece: Piece) => boolean} Repeats
 * @typedef {"stacked" | "beside" | "with-demo"} Layout
 * @typedef {{pieces: Piece[], repeated?: Piece[], layout: Layout, scale: number}} Page
 * @typedef {{shown: number, at: number}} Place How many steps are revealed, and a piece on the page.
 * @typedef {Place & {page: Page}} Stop Each press of Page Down goes to the next.
 */

import { html, set } from "../../live/static/dom.js";
import { piecesOf, splitColumns } from "./pieces.js";

const SCALES = [1, 0.9, 0.8]; // Text shrinks this far to avoid a further page.
const LAST_RESORT = [0.72, 0.64, 0.56]; // for a question's options, and for what cannot be cut
const FEW_PIECES = 3; // Smaller text is better than a last page with no more than these.
// Shares of the screen's height.
const ABOVE_DEMO = 0.15;
const ABOVE_CHALLENGE = 0.28;
/** What a solution's pages repeat of the question and its part, from the most to the least. @type {Repeats[]} */
const REPEATS = [
  () => true,
  (piece) => isAsked(piece) || isReferredTo(piece),
  (piece) => Boolean(piece.part) && (isAsked(piece) || isReferredTo(piece)),
  isAsked,
  (piece) => Boolean(piece.part) && isAsked(piece),
];

export class Pages {
  /** @type {Stop[]} */ stops = [];
  /** @type {Set<HTMLElement>} */ #visible = new Set();
  /** @type {Piece[]} */ #pieces;
  #box;
  #blocks;
  #isCut = false;

  /** @param {HTMLElement} box @param {Block[]} blocks */
  constructor(box, blocks) {
    this.#box = box;
    this.#blocks = blocks.map(({ html: innerHTML = "", role = "text", label, ...steps }) => {
      const element = Object.assign(html("div", { "data-role": role }), { innerHTML });
      set(element, { "data-label": label || undefined });
      return { element, role, step: 0, ...steps };
    });
    box.replaceChildren(...this.#blocks.map(({ element }) => element));
    box.toggleAttribute("data-loading", true);
    this.#pieces = this.#blocks.map((block, index) => ({ ...block, index }));
    this.layOut(false);
  }

  /** Call it once the formulas are typeset and the pictures have loaded. @param {boolean} isProjected */
  cut(isProjected) {
    for (const table of isProjected ? this.#box.querySelectorAll("table") : []) {
      const room = this.#box.clientWidth;
      if (table.offsetWidth * SCALES[2] > room) splitColumns(table, room / SCALES[1]);
    }
    this.#pieces = this.#blocks
      .flatMap((block) => piecesOf(block.element).map((element) => ({ ...block, element })))
      .map((piece, index) => ({ ...piece, index }));
    this.#visible = new Set(this.#pieces.flatMap((piece) => this.#withAncestors(piece)));
    this.#box.removeAttribute("data-loading");
    this.#isCut = true;
  }

  /** @param {boolean} isProjected If not, there is one page, which scrolls. */
  layOut(isProjected) {
    const pieces = this.#pieces;
    const demo = pieces.find(({ role }) => role === "demo");
    /** @type {Page[]} */
    let pages = [{ pieces, layout: demo ? "with-demo" : "stacked", scale: 1 }];
    if (isProjected && this.#isCut) {
      this.#narrowWhatIsTooWide(pieces);
      pages = demo ? this.#demoPages(demo) : this.#textPages(pieces);
    }
    let shown = 0;
    this.stops = pages.flatMap((page, number) => {
      const steps = page.pieces.map(({ role, step }) => (role === "demo" ? 1 : step));
      const opensPage = !number || page.pieces.some(({ step }) => step <= shown);
      const counts = [...(opensPage ? [shown] : []), ...steps.filter((step) => step > shown)];
      shown = Math.max(shown, ...steps);
      const at = page.pieces[0]?.index ?? 0;
      return [...new Set(counts)].map((count) => ({ shown: count, at, page }));
    });
  }

  /** The stop nearest to a place that may be from another screen. @param {Place} place */
  stopAt({ shown, at }) {
    const count = Math.min(shown, this.stops[this.stops.length - 1].shown);
    const alike = this.stops.filter((stop) => stop.shown === count);
    return alike.findLast((stop) => stop.at <= at) ?? alike[0] ?? this.stops[0];
  }

  /** @param {Stop} stop */
  show({ page, shown }) {
    this.#showPage(page);
    for (const { element, step, rightAt = Infinity } of this.#blocks) {
      element.toggleAttribute("data-unrevealed", step > shown);
      element.toggleAttribute("data-right", rightAt <= shown);
    }
  }

  /** Only a few lines may stand above a demo. More get pages before or after it. @param {Piece} demo */
  #demoPages(demo) {
    /** @param {Piece[]} pieces @returns {Page | undefined} */
    const withDemo = (pieces) => this.#firstFit([{ pieces, layout: "with-demo", scale: 1 }]);
    const whole = withDemo(this.#pieces);
    if (whole) return [whole];
    const before = this.#pieces.slice(0, demo.index);
    const after = this.#pieces.slice(demo.index + 1);
    const shared = withDemo([...before, demo]);
    const goal = before.filter(({ role }) => role === "asked").slice(-1);
    /** @type {Page} */
    const alone = { pieces: [demo], layout: "with-demo", scale: 1 };
    const pages = shared
      ? [shared]
      : [...this.#textPages(before), this.#firstFit([{ ...alone, repeated: goal }]) ?? alone];
    const steps = [...new Set(after.map(({ step }) => step))];
    for (const step of steps) {
      const page = step && withDemo(after.filter((piece) => piece.step === step));
      if (!page) return [...pages, ...this.#textPages(after.filter((next) => next.step >= step))];
      pages.push(page);
    }
    return pages;
  }

  /** @param {Piece[]} pieces @returns {Page[]} */
  #textPages(pieces) {
    if (pieces[0] && this.#followsQuestion(pieces[0]))
      return this.#filledPages(pieces, SCALES[1], SCALES[1]);
    const whole = this.#textPage(pieces, SCALES);
    if (whole) return [whole];
    // A question stays on one page with its options, and with the answer that marks the right one.
    const question = pieces.filter(({ step, role }) => !step || (step === 1 && role === "answer"));
    const isProblem = pieces.some(({ role }) => role === "asked");
    const scales = [...SCALES.slice(1), LAST_RESORT[0]];
    const [, usual, smaller] = SCALES;
    const firstScale = (isProblem && this.#textPage(question, scales)?.scale) || usual;
    const pages = this.#filledPages(pieces, firstScale, usual);
    if (isProblem || pages[pages.length - 1].pieces.length > FEW_PIECES) return pages;
    const tighter = this.#filledPages(pieces, smaller, smaller);
    return tighter.length < pages.length ? tighter : pages;
  }

  /** @param {Piece[]} pieces @param {number} firstScale @param {number} laterScale */
  #filledPages(pieces, firstScale, laterScale) {
    /** @type {Page[]} */
    const pages = [];
    for (let rest = pieces; rest.length; rest = rest.slice(pages.at(-1)?.pieces.length)) {
      const scale = pages.length ? laterScale : firstScale;
      pages.push(
        this.#pageWithQuestion(rest) ??
          this.#fullestPage(rest, scale, () => false) ??
          this.#textPage([rest[0]], [...SCALES, ...LAST_RESORT]) ?? {
            pieces: [rest[0]],
            layout: "stacked",
            scale,
          },
      );
    }
    return pages;
  }

  /** A later page of a problem repeats as much of its question as fits. @param {Piece[]} pieces */
  #pageWithQuestion(pieces) {
    if (!this.#followsQuestion(pieces[0])) return;
    const end = pieces.findIndex(({ part }) => part !== pieces[0].part);
    const together = end < 0 ? pieces : pieces.slice(0, end);
    const [, usual, smaller] = SCALES;
    const [small, smallest] = LAST_RESORT;
    /** @type {[Piece[], number][]} */
    const attempts = [
      [together, usual],
      [together, smaller],
      [together.slice(0, FEW_PIECES), smaller],
      [together.slice(0, FEW_PIECES), small],
      [together.slice(0, 1), small],
      [together.slice(0, 1), smallest],
    ];
    for (const repeats of pieces[0].step ? REPEATS : [isAsked]) {
      // Options that the solution does not cite are not worth the smallest text.
      for (const [least, scale] of repeats === REPEATS[0] ? attempts.slice(0, 4) : attempts) {
        if (this.#textPage(least, [scale], this.#repeated(least, repeats)))
          return this.#fullestPage(pieces, scale, repeats);
      }
    }
  }

  /** @param {Piece} piece */
  #followsQuestion(piece) {
    return this.#pieces.some(({ role, index }) => role === "asked" && index < piece.index);
  }

  /** What is repeated above these pieces. Other parts are left out. @param {Piece[]} pieces @param {Repeats} repeats */
  #repeated(pieces, repeats) {
    const parts = new Set(pieces.map(({ part }) => part));
    // A fold is about the whole problem.
    const showsAllParts = repeats === REPEATS[0] && parts.has(undefined);
    return this.#pieces.slice(0, pieces[0].index).filter((piece) => {
      if (piece.step) return false;
      if (piece.part && !parts.has(piece.part)) return showsAllParts && isAsked(piece);
      const isCited = piece.isCited || pieces.some(({ step }) => step === piece.citedAt);
      return (piece.part || isAsked(piece)) && repeats({ ...piece, isCited });
    });
  }

  /** @param {Piece[]} pieces @param {number} scale @param {Repeats} repeats */
  #fullestPage(pieces, scale, repeats) {
    const pageOf = (/** @type {Piece[]} */ some, kept = repeats, scales = [scale]) =>
      some.length ? this.#textPage(some, scales, this.#repeated(some, kept)) : undefined;
    const first = (/** @type {number} */ count) => pageOf(pieces.slice(0, count));
    let count = 0;
    while (count < pieces.length && first(count + 1)) count++;
    if (count === pieces.length) return first(count);
    // A page does not end within what would fit on the next, or with words that lead on.
    const together = belongingWith(pieces, count);
    const start = pieces.indexOf(together[0]);
    const leavesEnough = start > 1 || (start === 1 && !leadsOn(pieces[0]));
    const isSolution = together[0].step && this.#followsQuestion(together[0]);
    const next = () => (isSolution ? pageOf(together, REPEATS[1], [SCALES[2]]) : pageOf(together));
    if (leavesEnough && next()) count = start;
    return first(count > 1 && leadsOn(pieces[count - 1]) ? count - 1 : count);
  }

  /** @param {Piece[]} pieces @param {number[]} scales @param {Piece[]} [repeated] */
  #textPage(pieces, scales, repeated) {
    const figures = pieces.filter(isFigure);
    const ratio = Number(figures[0]?.element.style.getPropertyValue("--ratio"));
    /** @type {Layout[]} */
    const layouts = figures.length === 1 && ratio < 1.8 ? ["stacked", "beside"] : ["stacked"];
    return this.#firstFit(
      scales.flatMap((scale) => layouts.map((layout) => ({ pieces, repeated, layout, scale }))),
    );
  }

  /** @param {Page[]} pages */
  #firstFit(pages) {
    return pages.find((page) => {
      this.#showPage(page);
      const pieces = [...page.pieces, ...(page.repeated ?? [])];
      const height = this.#heightOf(pieces);
      if (page.layout === "with-demo") {
        const isChallenge = this.#pieces.some(({ role }) => role === "asked");
        const share = isChallenge ? ABOVE_CHALLENGE : ABOVE_DEMO;
        return !pieces.some(isFigure) && height <= share * innerHeight;
      }
      const edge = pieces.find(isFigure)?.element.getBoundingClientRect().left ?? Infinity;
      const reachesFigure = (/** @type {Piece} */ piece) =>
        !isFigure(piece) && rightEdge(piece.element) > edge;
      if (page.layout === "beside" && pieces.some(reachesFigure)) return false;
      return height <= this.#box.clientHeight + 0.5;
    });
  }

  /** @param {Piece[]} pieces */
  #heightOf(pieces) {
    const bottoms = pieces.map(({ element }) => element.getBoundingClientRect().bottom);
    return Math.max(0, ...bottoms) - this.#box.getBoundingClientRect().top + this.#box.scrollTop;
  }

  /** @param {Piece[]} pieces */
  #narrowWhatIsTooWide(pieces) {
    const found = this.#box.querySelectorAll("table, mjx-container, math");
    const wide = /** @type {HTMLElement[]} */ ([...found]).filter(
      (element) => !element.parentElement?.closest("table, mjx-container"),
    );
    if (!wide.length) return;
    for (const { style } of wide) style.zoom = "";
    this.#showPage({ pieces, layout: "stacked", scale: 1 });
    const right = this.#box.getBoundingClientRect().left + this.#box.clientWidth;
    const zooms = wide.map((element) => {
      const { left } = element.getBoundingClientRect();
      return (right - left) / (rightEdge(element) - left);
    });
    for (const [index, zoom] of zooms.entries()) {
      if (zoom < 0.995) wide[index].style.zoom = String(0.97 * zoom);
    }
  }

  /** @param {Page} page */
  #showPage({ pieces, repeated = [], layout, scale }) {
    set(this.#box, { "data-layout": layout, style: `--mlr-scale: ${scale}` });
    const wanted = new Set([...repeated, ...pieces].flatMap((piece) => this.#withAncestors(piece)));
    for (const element of this.#visible) element.toggleAttribute("data-off", !wanted.has(element));
    for (const element of wanted) element.removeAttribute("data-off");
    this.#visible = wanted;
    for (const { element } of this.#blocks) {
      const isRepeated = repeated.some((piece) => piece.element === element);
      element.toggleAttribute("data-repeated", isRepeated && layout !== "with-demo");
    }
  }

  /** @param {Piece} piece */
  #withAncestors({ element }) {
    const line = [element];
    for (let next = element.parentElement; next && next !== this.#box; next = next.parentElement)
      line.push(next);
    return line;
  }
}

/** @param {Piece} piece */
function isAsked({ role }) {
  return role === "asked";
}

/** @param {Piece} piece */
function isReferredTo({ role, isCited = false }) {
  return isCited || role === "legend" || role === "item";
}

/** @param {Piece} piece */
function isFigure({ element }) {
  return element.matches(".mlr-figure");
}

/** Its table, code, paragraph or list item; or the solution of its part. @param {Piece[]} pieces @param {number} index */
function belongingWith(pieces, index) {
  const { element, role } = pieces[index];
  const whole = element.closest("table, pre, p, li:not(li *)") ?? element;
  const opensPart = (/** @type {Piece} */ piece) => piece.step && piece.element.dataset.label;
  const start = pieces.slice(0, index + 1).findLastIndex(opensPart);
  if (start < 0 || !["working", "answer"].includes(role))
    return pieces.filter((piece) => whole.contains(piece.element));
  const end = pieces.findIndex(
    (piece) => piece.index > pieces[index].index && (opensPart(piece) || piece.role === "summary"),
  );
  return pieces.slice(start, end < 0 ? undefined : end);
}

/** @param {Piece} piece */
function leadsOn({ element, role }) {
  return (
    role === "summary" || (!element.closest("pre") && /:\s*$/.test(String(element.textContent)))
  );
}

/** With what overflows it. @param {HTMLElement} element */
function rightEdge(element) {
  const { left, right } = element.getBoundingClientRect();
  const overflow = element.scrollWidth > element.clientWidth + 1 ? left + element.scrollWidth : 0;
  return Math.max(right, overflow);
}
