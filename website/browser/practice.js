// The website as a host for practice desks. Progress is in `localStorage`, an item for each entry.

/** @import {Call, Host} from "../../mlreview_helpers/practice/static/replies.js" */

import { html } from "../../mlreview_helpers/live/static/dom.js";
import { mountDesk } from "../../mlreview_helpers/practice/static/desk.js";
import { python, Stopped } from "./python.js";
import { settings } from "./site.js";
import { pythonNews } from "./status.js";

const PREFIX = "mlreview progress ";
const REFUSED =
  "This browser refuses to store your progress. It is kept only while this page is open, so export it from the practice page before you leave.";
/** These come often, and read no progress. */
const LIGHT = ["echo", "see", "upload_piece"];
/** @type {Map<string, string>} */
const unsaved = new Map();
let last = Promise.resolve();

/** @param {HTMLElement} element Its `data-desk` holds the settings. */
export function fill(element) {
  element.replaceChildren();
  mountDesk(element, JSON.parse(String(element.dataset.desk)), host);
}

/** @type {Host} */
const host = {
  ask(call) {
    // In turn, so that each call sees what the last one stored.
    const reply = last.then(() => ask(call));
    last = reply.catch(() => {});
    return reply;
  },
  whyLate: pythonNews,
  link: (href, words) =>
    "course" in settings ? html("a", { href: href.replace(".ipynb#", ".html#") }, words) : words,
};

/** @param {Call} call @returns {Promise<any>} */
async function ask(call) {
  try {
    // A typed answer is ordered after the other answers of its exam, and needs only those.
    const start = call.do === "write" ? `${call.sitting}-` : "";
    const stored = LIGHT.includes(call.do) ? {} : read(start);
    const { json } = await python.ask({ name: "", cells: [], files: {} }, { desk: call, stored });
    const { reply, written } = JSON.parse(json);
    write(written);
    return unsaved.size ? { ...reply, warning: REFUSED } : reply;
  } catch (error) {
    if (python.state === "failed")
      await new Promise((retried) => python.addEventListener("change", retried, { once: true }));
    else if (!(error instanceof Stopped)) throw error;
    return ask(call);
  }
}

/** @param {string} start Of the names of the entries that are wanted. */
function read(start) {
  /** @type {[string, string][]} */
  let items = [];
  try {
    items = Object.entries(localStorage).filter(([name]) => name.startsWith(PREFIX + start));
  } catch {
    // The first write says so.
  }
  const entries = items.map(([name, text]) => [name.slice(PREFIX.length), text]);
  return Object.fromEntries([...entries, ...unsaved]);
}

/** @param {Record<string, string>} entries */
function write(entries) {
  for (const [name, text] of Object.entries(entries)) unsaved.set(name, text);
  try {
    for (const [name, text] of unsaved) {
      localStorage.setItem(PREFIX + name, text);
      unsaved.delete(name);
    }
  } catch {
    // They are tried again with the next call.
  }
}
