// The website as a host for practice desks. It stores a text for each entry of progress.

/** @import {Call, Host} from "../../mlreview_helpers/practice/static/replies.js" */

import { html } from "../../mlreview_helpers/live/static/dom.js";
import { mountDesk } from "../../mlreview_helpers/practice/static/desk.js";
import { python, Stopped } from "./python.js";
import { root, settings } from "./site.js";
import { pythonNews } from "./status.js";
import { Store } from "./store.js";

const REMINDER =
  "A browser can delete what a site has stored, and Safari does after seven days without a visit. Export your progress to keep a copy.";
const REFUSED =
  "This browser refuses to store your progress. It is kept only while this page is open, so export it from the practice page before you leave.";
/** These come often, and read no progress. */
const LIGHT = ["echo", "see", "upload_piece"];
const store = new Store("progress");
let last = store.ready;

/** @param {HTMLElement} element Its `data-desk` holds the settings. */
export function fill(element) {
  element.replaceChildren();
  const desk = JSON.parse(String(element.dataset.desk));
  mountDesk(element, desk, host);
  if (desk.view === "progress") element.append(html("p", { class: "reminder" }, REMINDER));
}

/** @type {Host} */
const host = {
  site: root.pathname,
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
    const stored = LIGHT.includes(call.do) ? {} : Object.fromEntries(store.all(start));
    const { json } = await python.ask({ name: "", cells: [], files: {} }, { desk: call, stored });
    const { reply, written } = JSON.parse(json);
    return (await store.write(Object.entries(written))) ? reply : { ...reply, warning: REFUSED };
  } catch (error) {
    if (python.state === "failed")
      await new Promise((retried) => python.addEventListener("change", retried, { once: true }));
    else if (!(error instanceof Stopped)) throw error;
    return ask(call);
  }
}
