// The words of a result, with its matches highlighted.

import { html } from "../../mlreview_helpers/live/static/dom.js";
import { term, terms, WORD, wordsOfFormula } from "./search-words.js";

const LENGTH = 170; // characters
const LEAD = 70; // the most characters before the first match

/** @type {WeakMap<string[], ReturnType<typeof wordsOf>>} */
const split = new WeakMap();

/** @param {string} text @param {Set<string>} matched */
export function highlighted(text, matched) {
  /** @type {(Node | string)[]} */
  const nodes = [];
  let done = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (!matched.has(term(word))) continue;
    nodes.push(text.slice(done, index), html("mark", {}, word));
    done = index + word.length;
  }
  return [...nodes, text.slice(done)];
}

/**
 * The place with the most matches. It is cut only at spaces, so never within a formula.
 * @param {string[]} text plain text and MathML in turn @param {Set<string>} matched @param {boolean} isWhole
 */
export function snippet(text, matched, isWhole) {
  const words = split.get(text) ?? wordsOf(text);
  split.set(text, words);
  const hits = words.map((word) => word.terms.filter((one) => matched.has(one)));
  let [from, to] = [0, words.length];
  if (!isWhole) {
    const scores = hits.map((here, index) => {
      if (!here.length) return 0;
      const isPhrase = new Set(hits.slice(index, index + 2).flat()).size > 1;
      return new Set(hits.slice(index, index + 12).flat()).size + (isPhrase ? 0.5 : 0);
    });
    const best = scores.indexOf(Math.max(...scores));
    const startsSentence = () => from <= 0 || words[from - 1].endsSentence;
    let length = 0;
    for (from = Math.max(0, best); !startsSentence() && length < LEAD; )
      length += words[--from].length;
    for (to = Math.max(0, best); to < words.length && length < LENGTH; )
      length += words[to++].length;
  }
  const shown = words
    .slice(from, to)
    .flatMap(({ parts }) => [
      " ",
      ...parts.flatMap(({ part, isFormula }) =>
        isFormula ? formula(part, matched) : highlighted(part, matched),
      ),
    ]);
  const [isCutBefore, isCutAfter] = [from, to].map((at) => words[at - 1]?.endsSentence === false);
  return [isCutBefore ? "…" : "", ...shown, isCutAfter && to < words.length ? "\u00a0…" : ""];
}

/** What stands between spaces. @param {string[]} text */
function wordsOf(text) {
  /** @type {{part: string, isFormula: boolean}[][]} */
  const words = [[]];
  text.forEach((whole, index) => {
    const isFormula = index % 2 === 1;
    (isFormula ? [whole] : whole.split(" ")).forEach((part, place) => {
      if (place) words.push([]);
      if (part) words.at(-1)?.push({ part, isFormula });
    });
  });
  return words
    .filter((parts) => parts.length)
    .map((parts) => {
      const plain = parts.map(({ part, isFormula }) => (isFormula ? wordsOfFormula(part) : part));
      const letters = plain.join("").replaceAll(" ", "");
      return {
        parts,
        length: letters.length + 1,
        endsSentence: /[.?!]$/.test(letters),
        terms: terms(plain.join(" ")),
      };
    });
}

/** @param {string} mathml which the build made from the notebook @param {Set<string>} matched */
function formula(mathml, matched) {
  const { content } = Object.assign(html("template"), { innerHTML: mathml });
  for (const token of content.querySelectorAll("mi, mtext, msub")) {
    const words = terms(wordsOfFormula(token.outerHTML));
    const isOneWord = token.localName !== "msub" || words.length === 1;
    if (isOneWord && words.some((word) => matched.has(word))) token.classList.add("match");
  }
  return [content];
}
