// Find and rank the records of `website/search.py`.

/** @import {Query, SearchResult} from "minisearch" */
/** @typedef {{kind: "section" | "glossary" | "demo", title: string, page: string, href: string, text: string[], terms?: string[], bold?: string[]}} Entry */

import MiniSearch from "minisearch";
import { spelling, term, terms, WORD, wordsOfFormula } from "./search-words.js";

const FILLERS = new Set(
  terms("a an and are do does for how in is of on the to versus vs what when which why with"),
);
const LONG_WORD = 5; // letters. A shorter word that the lessons have is not taken as a prefix.

export class Index {
  /** @param {Entry[]} entries */
  constructor(entries) {
    this.entries = entries;
    /** @type {Set<string>} */
    this.vocabulary = new Set();
    /** Two words that stand side by side somewhere, by how they are spelt as one. @type {Map<string, string[]>} */
    this.pairs = new Map();
    this.library = new MiniSearch({
      fields: ["title", "names", "page", "text"],
      tokenize: (text) => this.learn(terms(text)),
      processTerm: (word) => word,
      searchOptions: {
        boost: { title: 3, names: 2, page: 0.7 },
        tokenize: (word) => [word],
        weights: { prefix: 0.6, fuzzy: 0.6 },
      },
    });
    const documents = entries.map(({ title, page, text, terms = [], bold = [] }, id) => ({
      id,
      title,
      page,
      names: [...terms, ...bold].join(" "),
      text: text.map((part, index) => (index % 2 ? wordsOfFormula(part) : part)).join(" "),
    }));
    this.library.addAll(documents);
    this.phrases = documents.map(({ text }) => ` ${essential(terms(text)).join(" ")} `);
  }

  /** @param {string[]} words */
  learn(words) {
    words.forEach((word, index) => {
      this.vocabulary.add(word);
      if (index) this.pairs.set(words[index - 1] + word, [words[index - 1], word]);
    });
    return words;
  }

  /** The best come first. `matched` are the terms to highlight. @param {string} typed */
  search(typed) {
    const all = (typed.match(WORD) ?? []).slice(0, 12);
    const isTyping = typed.endsWith(all.at(-1) ?? " ");
    const queries = [];
    for (let index = 0; index < all.length; index++) {
      const [word, next] = [all[index], all[index + 1]];
      const isLast = index === all.length - 1;
      if (FILLERS.has(term(word)) && !all.every((other) => FILLERS.has(term(other)))) continue;
      // As "mini batch" for "minibatch".
      if (next && !FILLERS.has(term(next)) && this.vocabulary.has(term(word + next))) {
        queries.push(either(term(word + next), both(term(word), term(next))));
        index++;
      } else queries.push(this.readings(word, isLast && isTyping));
    }
    let found = this.library.search(both(...queries));
    const isPartial = !found.length;
    if (isPartial) found = this.library.search(either(...queries));
    const wanted = essential(all.map(term));
    const results = found
      .filter(({ match }) => Object.values(match).some((fields) => String(fields) !== "page"))
      .map((result) => ({ result, ...this.rank(result, wanted) }))
      .sort((first, second) => second.tier - first.tier || second.score - first.score)
      .map(({ result }) => ({ entry: this.entries[result.id], matched: new Set(result.terms) }));
    // An entry of the glossary comes just after the section that it leads to.
    const best = results.findIndex(
      ({ entry }) => entry.kind === "section" && entry.href === results[0].entry.href,
    );
    if (best > 0) results.unshift(...results.splice(best, 1));
    return { results, isPartial };
  }

  /** What one typed word may stand for. @param {string} word @param {boolean} isUnfinished @returns {Query} */
  readings(word, isUnfinished) {
    const whole = term(word);
    const isKnown = this.vocabulary.has(whole);
    /** @type {Query[]} */
    const readings = [whole];
    const pair = this.pairs.get(whole);
    if (pair && (!isKnown || (whole.length >= LONG_WORD && essential(pair).length === 2)))
      readings.push(both(...pair));
    if (isUnfinished && (!isKnown || word.length >= LONG_WORD))
      readings.push({ queries: [spelling(word)], prefix: true });
    if (isKnown || whole.length < 4 || this.library.search(either(...readings)).length)
      return either(...readings);
    // A typing error. The library counts two swapped letters as two errors.
    const swaps = [...whole].map((_, at) =>
      whole.replace(new RegExp(`^(.{${at}})(.)(.)`, "u"), "$1$3$2"),
    );
    const near = either(...swaps, { queries: [whole], fuzzy: 1 });
    return this.library.search(near).length || whole.length < 9
      ? near
      : { queries: [whole], fuzzy: 2 };
  }

  /**
   * The section that defines the very words comes first, then their entry in the glossary.
   * Otherwise a title or a term counts for more, the more of it was typed.
   * @param {SearchResult} result @param {string[]} wanted
   */
  rank({ id, score, terms: matched, queryTerms }, wanted) {
    const { kind, title, terms: defined = [], bold = [] } = this.entries[id];
    /** @param {string} name */
    const share = (name) => {
      const words = essential(terms(name));
      if (words.join("") === wanted.join("")) return 1;
      const found = new Set(words.filter((word) => matched.includes(word))).size;
      // A name must have all that was typed. A mere beginning of its word is less sure.
      const sureness = words.some((word) => queryTerms.includes(word)) ? 1 : 0.9;
      // "KL" means "KL divergence" more often than "forward KL".
      const start = matched.includes(words[0]) ? 1 : 0.6;
      return found < wanted.length ? 0 : (sureness * start * found) / words.length;
    };
    const [inGlossary, inTitle, inBold] = [defined, [title], bold].map((names) =>
      Math.max(0, ...names.map(share)),
    );
    const isPhrase = wanted.length > 1 && this.phrases[id].includes(` ${wanted.join(" ")} `);
    const isSection = kind === "section";
    let tier = 0;
    if (inGlossary >= 0.9) tier = (isSection ? 3 : 2) + 2 * Math.floor(inGlossary);
    else if (Math.max(inTitle, inBold) === 1) tier = 1;
    const weight = 1 + 4 * inGlossary + 3 * inTitle + 2 * inBold + Number(isPhrase);
    return { tier, score: score * weight * (isSection ? 1 : 0.55) };
  }
}

/** @param {string[]} words */
const essential = (words) => words.filter((word) => !FILLERS.has(word));

/** @param {Query[]} queries @returns {Query} */
const both = (...queries) => ({ combineWith: "AND", queries });

/** @param {Query[]} queries @returns {Query} */
const either = (...queries) => ({ combineWith: "OR", queries });
