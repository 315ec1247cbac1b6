// Small pieces that the practice views share.

/** @import {Host, Reading} from "./replies.js" */

import { html } from "../../live/static/dom.js";

export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export const MAIN = { class: "mlp-main" };

/** Such as "1 minute" or "4 minutes". @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const newName = () => Math.random().toString(36).slice(2, 12);

/** Only for HTML that Python has typeset. @param {string} words @param {string} name Its class. */
export function markup(words, name = "mlp-words") {
  return Object.assign(html("div", { class: name }), { innerHTML: words });
}

/** Scroll no further than is needed. Of a tall element, show the start. @param {Element} [element] */
export function bringIntoView(element) {
  element?.scrollIntoView({ block: "nearest" });
  element?.firstElementChild?.scrollIntoView({ block: "nearest" });
}

/** Move the focus there, and scroll it to the top. @param {HTMLElement} element */
export function goTo(element) {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView();
}

/** A link to the section, or for an own kind its name. @param {Host} host @param {Reading} reading */
export function sectionLink(host, { link, section }) {
  return link ? host.link(link, section) : section;
}

/** A sentence on what to read, if there is a section. @param {Host} host @param {Reading} reading */
export function whatToRead(host, reading) {
  const where = reading.link ? `, in ${reading.topic}` : "";
  return reading.section ? html("p", {}, "Read: ", sectionLink(host, reading), `${where}.`) : "";
}
