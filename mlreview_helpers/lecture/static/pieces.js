// A slide's text, cut into the smallest pieces that a page may hold: paragraphs, items, rows, lines.

import { html } from "../../live/static/dom.js";

const DIVISIBLE = "div:not(.mlr-figure), center, blockquote, ul, ol, table, tbody, pre";
const BLOCK = `${DIVISIBLE}, .mlr-figure, p, h1, h2, h3, h4, h5, h6, hr, style`;
const LONG_PARAGRAPH = 500; // characters
const ICON = 80; // px; a picture that is no taller stays in its line

/** @param {HTMLElement} block Its pictures have loaded. @returns {HTMLElement[]} */
export function piecesOf(block) {
  if (!["text", "fold"].includes(String(block.dataset.role))) return [block];
  for (const table of block.querySelectorAll("table")) repeatSpanningCells(table);
  for (const list of block.querySelectorAll("ol")) {
    for (const [index, item] of [...list.children].entries())
      item.setAttribute("value", String(list.start + index));
  }
  wrapLooseText(block);
  setFiguresApart(block);
  return [...block.children].flatMap(cut);
}

/** @param {Element} element @returns {HTMLElement[]} */
function cut(element) {
  if (!(element instanceof HTMLElement)) return [wrapped("div", [element])];
  if (element.matches("style, script, hr, thead, caption, colgroup")) return [];
  if (element.matches("p:not(.formula)") && String(element.textContent).length > LONG_PARAGRAPH)
    return sentencesOf(element);
  if (element.matches("pre") && element.querySelector("code + code"))
    return [...element.querySelectorAll("code")];
  const hasParts = [...element.children].some((child) => child.matches(`${BLOCK}, li, tr`));
  if (!hasParts || !element.matches(`${DIVISIBLE}, li`)) return [element];
  if (!element.matches("ul, ol, table, tbody")) wrapLooseText(element);
  return [...element.children].flatMap(cut);
}

/** @param {"div" | "p" | "span"} tag @param {ChildNode[]} nodes */
function wrapped(tag, nodes) {
  const wrapper = html(tag);
  nodes[0].before(wrapper);
  wrapper.append(...nodes);
  return wrapper;
}

/** @param {HTMLElement} parent */
function wrapLooseText(parent) {
  /** @type {ChildNode[][]} */
  const runs = [[]];
  for (const node of parent.childNodes) {
    if (node instanceof Element && node.matches(BLOCK)) runs.push([]);
    else runs.at(-1)?.push(node);
  }
  for (const run of runs) {
    if (run.some((node) => node instanceof Element || node.textContent?.trim())) wrapped("p", run);
  }
}

/** @param {HTMLElement} paragraph */
function sentencesOf(paragraph) {
  /** @type {ChildNode[][]} */
  const sentences = [[]];
  for (const node of [...paragraph.childNodes]) {
    const texts = node instanceof Text ? node.data.split(/(?<=[.?!]\s)/) : [];
    const nodes = node instanceof Text ? texts.map((text) => new Text(text)) : [node];
    node.replaceWith(...nodes);
    for (const part of nodes) {
      sentences.at(-1)?.push(part);
      if (part instanceof Text && /[.?!]\s$/.test(part.data)) sentences.push([]);
    }
  }
  return sentences.filter((nodes) => nodes.length).map((nodes) => wrapped("span", nodes));
}

/** Or a row that starts a page would lack its first cells, and the others would shift. @param {HTMLTableElement} table */
function repeatSpanningCells(table) {
  for (const row of table.rows) {
    for (const cell of row.cells) {
      const next = row.nextElementSibling;
      if (cell.rowSpan < 2 || !next) continue;
      const copy = /** @type {HTMLTableCellElement} */ (cell.cloneNode(true));
      [copy.rowSpan, cell.rowSpan] = [cell.rowSpan - 1, 1];
      next.insertBefore(copy, next.children[cell.cellIndex] ?? null);
    }
  }
}

/** A table that is too wide becomes several, each with the rows' names. @param {HTMLTableElement} table @param {number} widest */
export function splitColumns(table, widest) {
  if (table.offsetWidth <= widest || table.querySelector("[colspan]")) return;
  repeatSpanningCells(table);
  const cells = [...table.rows[table.rows.length - 1].cells];
  const names = Math.max(
    1,
    cells.findIndex(({ localName }) => localName === "td"),
  );
  const start = cells[0].offsetLeft;
  const beyond = cells.findIndex((cell) => cell.offsetLeft - start + cell.offsetWidth > widest);
  const count = Math.max(beyond, names + 1);
  if (count >= cells.length) return;
  const rest = /** @type {HTMLTableElement} */ (table.cloneNode(true));
  for (const row of table.rows) for (const cell of [...row.cells].slice(count)) cell.remove();
  for (const row of rest.rows) for (const cell of [...row.cells].slice(names, count)) cell.remove();
  table.after(rest);
  splitColumns(rest, widest);
}

/** A figure takes the room that the text leaves. Those of one paragraph share a row. @param {HTMLElement} block */
function setFiguresApart(block) {
  for (const holder of [...block.children]) {
    const images = [...holder.querySelectorAll("img:not(li *, td *)")].filter(
      /** @returns {image is HTMLImageElement} */
      (image) => image instanceof HTMLImageElement && image.naturalHeight > ICON,
    );
    if (!images.length) continue;
    const before = new Range();
    before.setStart(holder, 0);
    before.setEndBefore(images[0]);
    const ratios = images.map((image) => image.naturalWidth / image.naturalHeight);
    // In em. A notebook's text has about 14 px, and a picture keeps its size relative to the text.
    const heights = images.map((image, index) => {
      const width = Number(image.getAttribute("width")) || image.naturalWidth;
      image.removeAttribute("style");
      return (Number(image.getAttribute("height")) || width / ratios[index]) / 14;
    });
    const ratio = ratios.reduce((sum, next) => sum + next);
    const style = `--ratio: ${ratio}; --tallest: ${Math.max(...heights)}em`;
    const figure = html("div", { class: "mlr-figure", style });
    holder[before.toString().trim() ? "after" : "before"](figure);
    figure.append(...images);
    if (!holder.textContent?.trim() && !holder.querySelector("img, svg")) holder.remove();
  }
}
