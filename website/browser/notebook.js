// A lesson as a notebook to download, which can install the course from this site.

import { download, get, root, settings } from "./site.js";

const CODE_CELL = { cell_type: "code", metadata: {}, outputs: [], execution_count: null };
const COLLAPSED = { metadata: { jupyter: { source_hidden: true } } };

/** @param {string} wheel Its address, which only the browser knows. */
const installer = (wheel) => `\
# Installs the course if it is missing. In Colab, it leaves Colab's own libraries as they are.
import importlib.util
import sys

if importlib.util.find_spec("mlreview_helpers") is None:
    options = "--no-deps latex2mathml" if "google.colab" in sys.modules else ""
    %pip install --quiet {options} "${wheel}"`;

/**
 * @param {string} name
 * @param {[key: string, text: string | undefined][]} edits The page's cells in order, with the student's text.
 */
export async function downloadNotebook(name, edits) {
  const file = `${name}.ipynb`;
  /** @type {{cells: {id: string, cell_type: string, source: string | string[]}[]}} */
  const notebook = await (await get(`${root}lessons/${encodeURIComponent(file)}`)).json();
  const { cells } = notebook;
  let index = -1;
  for (const [key, text] of edits) {
    const found = cells.findIndex(({ id }) => id === key.slice(0, 64));
    index = found < 0 ? index + 1 : found;
    if (found < 0) cells.splice(index, 0, { ...CODE_CELL, id: `added-${index}`, source: "" });
    cells[index].source = text ?? cells[index].source;
  }
  const firstCode = cells.findIndex((cell) => cell.cell_type === "code");
  const source = installer(new URL(settings.wheel, root).href);
  if (firstCode >= 0)
    cells.splice(firstCode, 0, { ...CODE_CELL, ...COLLAPSED, id: "install-the-course", source });
  download(file, notebook);
}
