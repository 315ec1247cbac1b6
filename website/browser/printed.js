// Elements for text that is not in the page as it was built.

import { html } from "../../mlreview_helpers/live/static/dom.js";
import { codeHtml, printedHtml } from "./lines.js";

/** Code that has no editor, such as a solution. @param {string} text */
export function codeElement(text) {
  return elementOf(codeHtml(text));
}

/** What a cell printed, or its error. @param {string} text @param {string} kind Its class. */
export function printedElement(text, kind) {
  // A traceback holds code, in which two spaces do not start a column.
  const element = elementOf(kind === "error" ? codeHtml(text.trimEnd()) : printedHtml(text));
  element.classList.add(kind);
  return element;
}

/** @param {string} source */
function elementOf(source) {
  const template = Object.assign(html("template"), { innerHTML: source });
  return /** @type {HTMLElement} */ (template.content.firstElementChild);
}
