// A formula as MathML. Browsers do not agree on line breaks within a <math> element, so a long
// formula becomes several, and a line can break only between them.

/** @import {Part} from "./mathml.js" */
/** @typedef {(row: Part[], index: number) => boolean} Rule whether a break may come before this part */

import { markup, parse, SCRIPTED } from "./mathml.js";

// Widths in em. A phone's line has 16 to 20, and a table's cell about half of that.
const WIDEST = { display: 13, inline: 7, unbroken: 14 };
const RELATION = /^[=≠≈≡∼≃≅∝<>≤≥≪≫≺≻⪯⪰∈∉⊂⊆≔←→↦⇒⇔⟵⟶⟹⟺]$|^&[lg]t;$/;
const OPERATOR = /^[+−±∓×⋅∘⊙⊗∪∩]$/;
const LARGE_OPERATOR = /^[∑∏∫]$/;

/** @param {string} tex @param {string} before @param {string} after HTML that must stay on its line */
export function inlineFormula(tex, before, after) {
  const { row, isDisplay } = parse(tex, false);
  const rules = [isAfterSpace, following(RELATION), following(OPERATOR), following(/^[,;]$/)];
  const pieces = [split(row, [...rules, isBetweenFactors], WIDEST.inline)].flat(9);
  return /** @type {{row: Part[]}[]} */ (pieces)
    .map((piece, index) => {
      const [left, right] = [index ? "" : before, index < pieces.length - 1 ? "" : after];
      const html = left + math(piece.row, isDisplay) + right;
      if (width(piece.row) > WIDEST.unbroken) return scrolling(html);
      return left || right ? `<span class=tied>${html}</span>` : html;
    })
    .join("");
}

/** Spans nest as the places to break do, so that the best places are used first. @param {string} tex */
export function displayFormula(tex) {
  const { row, isDisplay } = parse(tex, true);
  const rules = [preceding(RELATION), following(/^[,;]$/), preceding(OPERATOR), isBetweenFactors];
  /** @param {Pieces} pieces @returns {string} */
  function nested(pieces) {
    if (Array.isArray(pieces)) return `<span>${pieces.map(nested).join("")}</span>`;
    const html = math(pieces.row, isDisplay);
    return width(pieces.row) > WIDEST.unbroken ? scrolling(html) : html;
  }
  return sideBySide(row)
    .map((formula) => nested(split(formula, rules, WIDEST.display)))
    .join("");
}

/** The last resort. The keyboard must be able to scroll it too. @param {string} html */
const scrolling = (html) => `<span class=wide tabindex=0>${html}</span>`;

/** @typedef {{row: Part[]} | Pieces[]} Pieces */

/** Split by the first rule, and what is still too wide by the next. @param {Part[]} row @param {Rule[]} rules @param {number} widest @returns {Pieces} */
function split(row, [rule, ...others], widest) {
  if (!rule || width(row) <= widest) return { row };
  const pieces = cut(row, rule).map((piece) => split(piece, others, widest));
  return pieces.length > 1 ? pieces : pieces[0];
}

/** Cut where the rule allows it, but never inside brackets. @param {Part[]} row @param {Rule} rule */
function cut(row, rule) {
  /** @type {Part[][]} */
  const pieces = [[]];
  /** @type {string[]} */
  const open = [];
  row.forEach((part, index) => {
    if (index && !open.length && rule(row, index)) pieces.push([]);
    pieces.at(-1)?.push(part);
    const { text, attributes } = nucleus(part);
    if (/^[([{⟨⌈⌊]$/.test(text)) open.push("(");
    else if (/^[)\]}⟩⌉⌋]$/.test(text)) open.length = Math.max(0, open.lastIndexOf("("));
    // A bar with space around it is the "given" of a probability, and not half of a pair.
    else if (/^[|‖]$/.test(text) && !attributes.includes("lspace")) {
      if (open.at(-1) === text && !attributes.includes("prefix")) open.pop();
      else open.push(text);
    }
  });
  return pieces;
}

/** The symbol itself, without its scripts. @param {Part} part @returns {Part} */
function nucleus(part) {
  const [first, ...others] = part.children;
  const isWrapped = part.tag === "mrow" && first && !others.some(widthOf);
  return SCRIPTED.test(part.tag) || isWrapped ? nucleus(first) : part;
}

/** A minus that is a number's sign is marked as a prefix. @param {Part} part @param {RegExp} signs */
const is = ({ tag, text, attributes }, signs) =>
  tag === "mo" && signs.test(text) && !attributes.includes("prefix");

/** @param {RegExp} signs @returns {Rule} */
const preceding = (signs) => (row, index) => is(row[index], signs) && !is(row[index - 1], signs);

/** @param {RegExp} signs @returns {Rule} */
const following = (signs) => (row, index) =>
  index > 1 && is(row[index - 1], signs) && !is(row[index], signs);

/** @param {Part} part */
const isQuad = (part) => part.tag === "mspace" && widthOf(part) >= 1;

/** @type {Rule} */
const isAfterSpace = (row, index) => isQuad(row[index - 1]) && !isQuad(row[index]);

/** In a product: where the author left a space, or before a sum or an integral. @type {Rule} */
function isBetweenFactors(row, index) {
  const [last, next] = [row[index - 1], row[index]];
  const symbol = next.tag.startsWith("munder") ? next.children[0] : nucleus(next);
  const isPlace =
    last.text.endsWith("\u00a0") || (LARGE_OPERATOR.test(symbol.text) && last.tag !== "mo");
  return isPlace && Math.min(width(row.slice(0, index)), width(row.slice(index))) > 3;
}

/** The formulas that \quad sets apart. A lone arrow or word goes with the next. @param {Part[]} row */
function sideBySide(row) {
  /** @type {Part[][]} */
  const formulas = [];
  let link = /** @type {Part[]} */ ([]);
  for (const piece of cut(row, isAfterSpace)) {
    const formula = piece.slice(0, piece.findLastIndex((part) => !isQuad(part)) + 1);
    const isLink = formula.length === 1 && /^(mo|mtext)$/.test(formula[0].tag);
    const isArrow = formula.some((part) => /^[⟹⟺]$/.test(part.text)) && width(formula) < 3;
    if (isLink || isArrow) link.push(...piece);
    else if (formula.length) {
      formulas.push([...link, ...formula]);
      link = [];
    }
  }
  return link.length ? [...formulas, link] : formulas;
}

/** An estimate, in em. @param {Part[]} row @returns {number} */
const width = (row) => row.reduce((sum, part) => sum + widthOf(part), 0);

/** @param {Part} part @returns {number} */
function widthOf({ tag, attributes, text, children }) {
  const [base = 0, ...scripts] = children.map(widthOf);
  if (tag === "mspace") return Number(attributes.match(/width="([\d.]+)em/)?.[1] ?? 0);
  if (tag === "mtd") return width(children) + 1;
  if (tag === "mfrac" || tag === "mtable") return Math.max(base, ...scripts) + 0.2;
  if (tag === "msqrt" || tag === "mroot") return width(children) + 1;
  if (SCRIPTED.test(tag)) return base + 0.75 * Math.max(...scripts);
  if (/^m(under|over)/.test(tag)) return Math.max(base, 0.75 * Math.max(...scripts));
  if (RELATION.test(text) || OPERATOR.test(text) || LARGE_OPERATOR.test(text)) return 1.3;
  return width(children) + 0.52 * [...text.replace("\u2061", "")].length;
}

/** @param {Part[]} row @param {boolean} isDisplay */
function math(row, isDisplay) {
  // At the edge of a piece, a browser would take an operator for a sign, and set it closer.
  const spaced = row.map((part, index) =>
    (index === 0 || index === row.length - 1) && row.length > 1 && is(part, OPERATOR)
      ? { ...part, attributes: `${part.attributes} form="infix"` }
      : part,
  );
  return markup(spaced, isDisplay);
}
