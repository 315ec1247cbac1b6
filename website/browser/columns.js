// Find the tables in printed text, and how narrow their columns can be. Lengths are in characters.

/** What fits across a phone of 360 px. */
const NARROW = 45;
/** Two spaces divide columns, and so does one between numbers. */
const GAP = /^ +| {2,}|(?<=\d\.?) (?=[-+]?\d)/g;

/**
 * @typedef {object} Column
 * @property {string[]} cells One for each row, with its padding.
 * @property {number} width
 * @property {number} gap The spaces before it.
 * @property {number} narrowWidth On a phone.
 * @property {number} narrowGap
 * @property {boolean} isRightAligned
 */

/** Each block is one line, or the rows of one table. @param {string[]} lines */
export function blocksOf(lines) {
  /** @type {string[][]} */
  const blocks = [];
  let table = "";
  for (const line of lines) {
    const both = overlaid(table, line);
    const sharedLength = Math.min(table.length, lengthOf(line));
    const sharesAGap = spansOf(both).some(({ start }, index) => index && start < sharedLength);
    if (isRow(line) && sharesAGap) {
      blocks.at(-1)?.push(line);
      table = both;
    } else {
      blocks.push([line]);
      table = isRow(line) ? overlaid("", line) : "";
    }
  }
  return blocks;
}

/** One line with one gap is taken for a sentence. @param {string[]} block */
export function isWideTable(block) {
  const all = block.reduce(overlaid, "");
  return isRow(block[0]) && all.length > NARROW && (block.length > 1 || spansOf(all).length > 2);
}

/** @param {string[]} rows @returns {Column[]} */
export function columnsOf(rows) {
  const characters = rows.map((row) => [...row]);
  const columns = spansOf(rows.reduce(overlaid, "")).map(({ start, end, gap }, index) => {
    const cells = characters.map((row) => row.slice(start, end).join(""));
    const width = end - start;
    const filled = cells.filter((cell) => cell.trim());
    const isRightAligned =
      filled.every((cell) => lengthOf(cell) === width) && filled.some((cell) => cell[0] === " ");
    const narrowGap = index ? Math.min(gap, 2) : 0;
    return { cells, width, gap, narrowWidth: width, narrowGap, isRightAligned };
  });
  return fitted(columns, 1) ?? fitted(columns, 2) ?? fitted(columns, 3) ?? columns;
}

/** The columns within a phone's width, if no cell then takes more lines than this. @param {Column[]} wide @param {number} lines */
function fitted(wide, lines) {
  const least = wide.map(({ cells, isRightAligned }) =>
    cells.reduce(
      (most, cell) => Math.max(most, leastWidth(isRightAligned ? cell.trim() : cell, lines)),
      1,
    ),
  );
  const widestFirst = [...wide.keys()].sort((one, other) => wide[other].width - wide[one].width);
  for (const gap of [2, 1]) {
    const columns = wide.map((column) => ({
      ...column,
      narrowGap: Math.min(column.narrowGap, gap),
    }));
    let excess = columns.reduce((sum, { width, narrowGap }) => sum + width + narrowGap, -NARROW);
    for (const index of widestFirst) {
      const saving = Math.max(0, Math.min(excess, columns[index].width - least[index]));
      columns[index].narrowWidth -= saving;
      excess -= saving;
    }
    // With one space between them, the words of two columns that wrap would run together.
    const wrapping = columns.filter(({ width, narrowWidth }) => narrowWidth < width);
    if (excess <= 0 && wrapping.length <= (gap === 1 ? 1 : Infinity)) return columns;
  }
}

/** The least width at which a cell wraps to this many lines. @param {string} cell @param {number} lines */
function leastWidth(cell, lines) {
  const text = cell.trimEnd();
  if (lines === 1 || !text.includes(" ")) return lengthOf(text);
  // Numbers side by side may be columns that the other rows hide. Wrapped, they would be misread.
  if (/\d +[-+]?\d/.test(text)) return lengthOf(text);
  for (let width = 1; width < Math.min(lengthOf(text), NARROW); width += 1)
    if (new RegExp(`^(.{1,${width}}(?<! )( +|$)){1,${lines}}$`, "u").test(text)) return width;
  return lengthOf(text);
}

/** It has a gap of two spaces, or is a row of a NumPy matrix. @param {string} line */
function isRow(line) {
  return !line.includes("\t") && /\S {2,}\S|^(\[\[| +\[)[-+\d. ]/.test(line);
}

/** One line printed over another. What stays blank lies between columns. @param {string} under @param {string} over */
function overlaid(under, over) {
  const characters = [...under];
  // Python pads by code points, so each must have the length 1.
  [...over.trimEnd()].forEach((character, index) => {
    if (character !== " " || index >= characters.length) characters[index] = character[0];
  });
  return characters.join("");
}

/** Where a line's columns lie. @param {string} line */
function spansOf(line) {
  const gaps = [...line.matchAll(GAP)].map(({ index, 0: spaces }) => [index, spaces.length]);
  if (gaps[0]?.[0] !== 0) gaps.unshift([0, 0]);
  return gaps.map(([at, gap], index) => ({
    gap,
    start: at + gap,
    end: gaps[index + 1]?.[0] ?? line.length,
  }));
}

/** @param {string} text */
function lengthOf(text) {
  return [...text.trimEnd()].length;
}
