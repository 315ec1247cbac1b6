// Code and printed text as HTML that wraps on a narrow screen and keeps its shape.
// The build imports this too, so it uses no DOM. `code.css` has the styles.

import { blocksOf, columnsOf, isWideTable } from "./columns.js";

/** @import {Column} from "./columns.js" */

/** More lines than this scroll inside their box. */
const TALL = 60;

/** A line's indentation, after which it must not wrap. */
export const INDENTATION = /^[ \t]+/;

/** The style that makes a line's wrapped part hang below its own indentation. @param {string} indentation */
export function hangingStyle(indentation) {
  return `--indent:${indentation.replaceAll("\t", "    ").length}`;
}

/** A `pre` element for code. @param {string} text */
export function codeHtml(text) {
  return preHtml('class="lines"', text.split("\n").map(lineHtml));
}

/** A `pre` element in which sentences wrap and tables keep their columns. @param {string} text */
export function printedHtml(text) {
  const lines = text.trimEnd().split(/\r?\n/);
  const blocks = blocksOf(lines).map((block) =>
    isWideTable(block) ? tableHtml(columnsOf(block)) : block.map(lineHtml).join(""),
  );
  const attributes = lines.length > TALL ? 'class="lines tall" tabindex="0"' : 'class="lines"';
  return preHtml(attributes, blocks);
}

/** Its text is the given text exactly, so its last line has no line break. @param {string} attributes @param {string[]} blocks */
function preHtml(attributes, blocks) {
  return `<pre ${attributes}>${blocks.join("").replace(/\n(?=(<\/span>)+$)/, "")}</pre>`;
}

/** @param {string} line */
function lineHtml(line) {
  const [indentation] = INDENTATION.exec(line) ?? [];
  const style = indentation ? ` style="${hangingStyle(indentation)}"` : "";
  return `<span${style}>${textHtml(line)}\n</span>`;
}

/** @param {string} text */
function textHtml(text) {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return escaped.replace(INDENTATION, '<span class="indentation">$&</span>');
}

/**
 * With room, a table is as it was printed. With less, its gaps narrow, and then the words in its
 * widest columns wrap. If that is not enough, every row wraps after the same column.
 * @param {Column[]} columns
 */
function tableHtml(columns) {
  let [gapRange, widthRange, withNarrowGaps] = [0, 0, 0];
  for (const { gap, narrowGap, width, narrowWidth } of columns) {
    gapRange += gap - narrowGap;
    widthRange += width - narrowWidth;
    withNarrowGaps += narrowGap + width;
  }
  const styles = columns.map(({ gap, narrowGap, width, narrowWidth, isRightAligned }) =>
    [
      `margin-left:${elastic(narrowGap, gap, narrowGap, gapRange)}`,
      `--width:${elastic(narrowWidth, width, width, widthRange)}`,
      ...(isRightAligned ? ["text-align:right"] : []),
    ].join(";"),
  );
  const rows = columns[0].cells.map((_, row) => {
    const last = columns.findLastIndex(({ cells }) => cells[row].trim());
    const html = columns.slice(0, last + 1).map(({ cells, gap, isRightAligned }, index) => {
      const cell = cells[row];
      const text = isRightAligned ? cell.trim() : cell.trimEnd();
      const before = cell.indexOf(text);
      const after = cell.length - before - text.length;
      const box = `<span style="${styles[index]}">${textHtml(text)}</span>`;
      return padding(gap + before) + box + padding(after);
    });
    return `<span class="row">${html.join("")}\n</span>`;
  });
  return `<span class="table" style="--columns:${withNarrowGaps}">${rows.join("")}</span>`;
}

/**
 * A length in characters that takes its share of `--room`, which is what the screen has beyond
 * the table with narrow gaps. It is negative on a screen that is too narrow for that.
 * @param {number} least @param {number} most @param {number} atNoRoom
 * @param {number} range The sum of `most - least` over the lengths that share the room.
 */
function elastic(least, most, atNoRoom, range) {
  if (least === most) return `${most}ch`;
  const share = ((most - least) / range).toFixed(4);
  return `clamp(${least}ch,${atNoRoom}ch + ${share}*var(--room),${most}ch)`;
}

/** Spaces that take no room, and are there for a reader who copies the table. @param {number} count */
function padding(count) {
  return count ? `<i>${" ".repeat(count)}</i>` : "";
}
