// TeX as a tree of MathML, and that tree as short markup which browsers set as TeX would.

/** @typedef {{tag: string, attributes: string, text: string, children: Part[]}} Part */

import temml from "temml";

export const SCRIPTED = /^m(sub|sup|subsup)$/;
const THIN_SPACE = '<mspace width="0.1667em"></mspace>';

/** The formula's outermost row. @param {string} tex @param {boolean} displayMode */
export function parse(tex, displayMode) {
  const html = temml
    .renderToString(tex, { displayMode, throwOnError: true, wrap: "none" })
    .replace(/(?<=-acc"[^>]*>)‾/g, "¯") // Safari sets the first of these bars too high.
    // Temml leaves out the space between a factor and a function, as in "N_k log".
    .replace(/(<\/m(?:frac|su[bp]|subsup)><mrow>)(?=<mi>\w+<\/mi><mo>\u2061)/g, `$1${THIN_SPACE}`);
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
    const hasBrackets = children[0]?.attributes.includes('stretchy="true"');
    if (tag === "mstyle" && attributes === ' scriptlevel="0" displaystyle="true"') isDisplay = true;
    else if (tag !== "mrow" || attributes || hasBrackets) break;
    row = children;
  }
  return { row, isDisplay };
}

/** @param {Part[]} row @param {boolean} isDisplay */
export function markup(row, isDisplay) {
  const isNumbered = row[0]?.attributes.includes("width:100%");
  const style = isNumbered ? " display=block" : isDisplay ? " displaystyle=true" : "";
  return `<math${style}>${row.map((part) => element(part, isDisplay, false)).join("")}</math>`;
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
  // Scripts are placed by the letter, and not by its accent.
  if (SCRIPTED.test(tag) && children[0].tag === "mover" && children[0].children[0].tag === "mi")
    inner[0] = `<mpadded depth=0${tag === "msub" ? "" : " height=0.7em"}>${inner[0]}</mpadded>`;
  if (tag === "mfrac" && !isDisplay && !isScript) attributes += ' class="small"';
  if (tag === "mo" && isScript && /^[=+−<>≠≤≥∈]$/.test(text) && !attributes)
    attributes = ' lspace="0" rspace="0"';
  const needed = attributes
    .replace(/ (fence|separator)="\w+"/g, "")
    .replace(/ form="\w+"/, (form) => (/^[()[\]]$/.test(text) ? "" : form))
    .replace(/="([\w.:;-]+?);?"/g, "=$1");
  return `<${tag}${needed}>${text}${inner.join("")}</${tag}>`;
}
