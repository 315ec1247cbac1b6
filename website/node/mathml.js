// TeX as a tree of MathML, and that tree as short markup which browsers set as TeX would.

/** @typedef {{tag: string, attributes: string, text: string, children: Part[]}} Part */

import temml from "temml";

export const SCRIPTED = /^m(sub|sup|subsup)$/;
const FUNCTION_AFTER_FACTOR =
  /(<\/m(frac|su[bp]|subsup)>|[)\]]<\/mo>(<\/mrow>)?)<mrow>(?=<mi>\w+<\/mi><mo>\u2061)/g;
const THIN_SPACE = '<mspace width="0.1667em"></mspace>';

/** The formula's outermost row. @param {string} tex @param {boolean} displayMode */
export function parse(tex, displayMode) {
  const html = temml
    .renderToString(tex, { displayMode, throwOnError: true, wrap: "none" })
    .replace(/(?<=-acc"[^>]*>)‾/g, "¯") // Safari sets the first of these bars too high.
    // Temml leaves out the space between a factor and a function, as in "N_k log".
    .replace(FUNCTION_AFTER_FACTOR, `$&${THIN_SPACE}`);
  /** @type {Part[]} */
  const open = [{ tag: "", attributes: "", text: "", children: [] }];
  for (const [, closes, tag, attributes, text] of html.matchAll(/<(\/?)(\w+)([^>]*)>([^<]*)/g)) {
    const part = { tag, attributes, text, children: [] };
    if (closes) open.pop();
    else {
      open.at(-1)?.children.push(part);
      open.push(part);
    }
  }
  let row = open[0].children[0].children;
  let isDisplay = displayMode;
  while (row.length === 1) {
    const [{ tag, attributes, children }] = row;
    const hasBrackets = /fence="true".*stretchy="true"/.test(children[0]?.attributes ?? "");
    if (tag === "mstyle" && attributes === ' scriptlevel="0" displaystyle="true"') isDisplay = true;
    else if (tag !== "mrow" || attributes || hasBrackets) break;
    row = children;
  }
  if (row.at(-2)?.text === "\u2061" && row.at(-1)?.tag === "mspace") row.pop(); // as in "$\ln$,"
  return { row, isDisplay };
}

/** @param {Part[]} row @param {boolean} isDisplay */
export function markup(row, isDisplay) {
  const isNumbered = row[0]?.attributes.includes("width:100%");
  const style = isNumbered ? " display=block" : isDisplay ? " displaystyle=true" : "";
  return `<math${style}>${row.map((part) => element(part, isDisplay, false)).join("")}</math>`;
}

/**
 * TeX sets scripts at one height for all letters and plain brackets. A browser would move them
 * for an accent, for the tail of a "y", and for what is inside the brackets.
 * @param {string} base its markup @param {string} tag the element that gives it scripts
 */
function asBase(base, tag) {
  const hasAccent = /^<mover><mi>[^<]*<\/mi><mo stretchy=false/.test(base);
  const hasTail = /^<mi>[fgjpqyβγζημξρφχψϕ]</.test(base);
  const inBrackets =
    /^<mrow><mo stretchy=false>[([]/.test(base) && !/<m(frac|sqrt|root|under|table)/.test(base);
  const depth = tag !== "msup" && (hasAccent || hasTail) ? " depth=0" : "";
  const height = tag !== "msub" && (hasAccent || inBrackets) ? " height=0.7em" : "";
  return depth || height ? `<mpadded${depth}${height}>${base}</mpadded>` : base;
}

/** @param {Part} part @param {boolean} isDisplay @param {boolean} isScript @returns {string} */
function element({ tag, attributes, text, children }, isDisplay, isScript) {
  if (tag === "mtable") isDisplay = false;
  if (attributes.includes("displaystyle")) isDisplay = attributes.includes('displaystyle="true"');
  const hasScripts = /^m(sub|sup|under|over)/.test(tag);
  const inner = children.map((child, index) =>
    hasScripts && index > 0
      ? element(child, false, true)
      : element(child, isDisplay && tag !== "mfrac", isScript),
  );
  if (SCRIPTED.test(tag)) inner[0] = asBase(inner[0], tag);
  if (tag === "mfrac" && !isDisplay && !isScript) attributes += ' class="small"';
  if (tag === "mo" && isScript && /^[=+−<>≠≤≥∈]$/.test(text) && !attributes)
    attributes = ' lspace="0" rspace="0"';
  const needed = attributes
    .replace(/ (fence|separator)="\w+"/g, "")
    .replace(/ form="\w+"/, (form) => (/^[()[\]]$/.test(text) ? "" : form))
    .replace(/="([\w.:;-]+?);?"/g, "=$1");
  return `<${tag}${needed}>${text}${inner.join("")}</${tag}>`;
}
