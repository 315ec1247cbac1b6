// Code that came from the website in an import. Jupyter has no cells for it, so it is listed.

/** @import {Host} from "./replies.js" */
/** @typedef {{topic: string, key: string, text: string}} Cell */

import { button, html, set } from "../../live/static/dom.js";
import { counted } from "./record_tools.js";

/** The code is fetched only when the student unfolds it. @param {Host} host */
export function importedCode(host) {
  const summary = html("summary");
  const list = html("div");
  const element = html("details", { class: "mlp-code", hidden: "" }, summary, list);
  let [count, listed] = [0, 0];

  async function fill() {
    if (!element.open || listed === count) return;
    /** @type {{cells: Cell[]}} */
    const { cells } = await host.ask({ do: "imported_code" });
    listed = cells.length;
    list.replaceChildren(...cells.map(listing));
  }
  element.addEventListener("toggle", fill);

  /** @param {number} cells How many there are now. */
  function show(cells) {
    count = cells;
    element.hidden = !count;
    set(summary, { text: `Your code from the website (${counted(count, ["cell", "cells"])})` });
    fill();
  }
  return { element, show };
}

/** @param {Cell} cell @param {number} index @param {Cell[]} cells */
function listing({ topic, key, text }, index, cells) {
  const before = cells[index - 1];
  const isAnother = before?.topic === topic && before.key === key;
  const name = `${topic}: ${nameOf(key)}${isAnother ? " (another version)" : ""}`;
  const code = html("pre", { tabindex: "0" }, text);
  const status = html("span", { role: "status", class: "mlp-faint" });
  async function copy() {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = "Copied.";
    } catch {
      status.textContent = "The browser refused to copy. The code is selected, so press Ctrl+C.";
    }
  }
  const heading = html(
    "div",
    { class: "mlp-row" },
    html("span", {}, name),
    status,
    button("Copy", copy, { "aria-label": `Copy ${name}` }),
  );
  return html("div", {}, heading, code);
}

/** @param {string} key */
function nameOf(key) {
  if (key.startsWith("exercise-")) return key.replace("-", " ");
  return key.startsWith("added-") ? "a cell that you added" : "a cell that you edited";
}
