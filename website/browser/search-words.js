// The words of a text, each in one form for all of its spellings.

const GREEK =
  `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
  sigma sigma tau upsilon phi chi psi omega`.split(/\s+/);

const IRREGULAR = new Map(
  `analyses:analysis axes:axis biases:bias criteria:criterion grey:gray hypotheses:hypothesis
  indices:index judgement:judgment licence:license maths:math matrices:matrix maxima:maximum
  minima:minimum optima:optimum practise:practice vertices:vertex`
    .split(/\s+/)
    .map((pair) => /** @type {[string, string]} */ (pair.split(":"))),
);

/** An abbreviation such as "i.i.d.", a Greek letter, or a word with its "'s". */
export const WORD =
  /(?:[a-z]\.){2,}|\p{Script=Greek}|(?:(?!\p{Script=Greek})[\p{L}\p{N}\p{M}])+(?:['’]s\b)?/giu;

/** Lower case, without accents, and with British and American spellings made the same. @param {string} word */
export function spelling(word) {
  const plain = word
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|\.|['’]s$/gu, "");
  return (plain.length === 1 ? (GREEK[plain.charCodeAt(0) - "α".charCodeAt(0)] ?? plain) : plain)
    .replace(/(?<=..[iy])z/g, "s")
    .replace(/(?<=...)our/, "or")
    .replace(/(?<=..)t(?:re(s?)|r(ed|ing))$/, "ter$1$2")
    .replace(/(?<=...)ell(?=ed|ing|er)/, "el");
}

/** @type {Map<string, string>} */
const known = new Map();

/** Its spelling in the singular. Other endings stay, so "mapping" is not "map". @param {string} word */
export function term(word) {
  let singular = known.get(word);
  if (singular === undefined) {
    const spelt = spelling(word);
    singular =
      IRREGULAR.get(spelt) ??
      spelt
        .replace(/(?<=..)ies$/, "y")
        .replace(/(?<=ss|x|ch|sh)es$/, "")
        .replace(/(?<=..[^isu])(?<!bia)s$/, "");
    known.set(word, singular);
  }
  return singular;
}

/** @param {string} text */
export const terms = (text) => (text.match(WORD) ?? []).map(term);

/** A formula's symbols and words. A digit below a letter stays with it, as in "F1". @param {string} mathml */
export function wordsOfFormula(mathml) {
  return mathml
    .replace(/<msub><mi>([^<])<\/mi><mn>(\d)<\/mn>/gu, " $1$2 ")
    .replace(/<[^>]*>|&\w+;/g, " ")
    .normalize("NFKC");
}
