// The website as a host for practice views. It stores a text for each entry of progress.

/** @import {Call, Host, Settings} from "../../mlreview_helpers/static/practice.js" */
/** @import {Cells, Code} from "./python.js" */
/**
 * The cell that shows a view with own kinds. Python must have run it to know those kinds.
 * @typedef {object} Origin
 * @property {string} name The page's name for the view.
 * @property {string} codeFile The notebook's file among the assets.
 * @property {string} key The cell.
 * @property {Settings} settings
 * @property {Cells} [cells] The visitor's cells, if the view came from those.
 */

import { html } from "../../mlreview_helpers/live/static/dom.js";
import { lastingStorage, parsed } from "../../mlreview_helpers/live/static/storage.js";
import { fromExamLink, mountPractice, newName } from "../../mlreview_helpers/static/practice.js";
import { progressStore as store } from "./progress.js";
import { python, Stopped } from "./python.js";
import { recordReady, saveAnswer, transfer } from "./record.js";
import { assetJson, build, root, settings } from "./site.js";
import { pythonNews } from "./status.js";

const REFUSED =
  "This browser refuses to store your progress. It is kept only while this tab is open, so export your record before you close this tab.";
const STOPPED =
  "Stopped. If the problem's code has an endless loop, correct it and run this cell again.";
/** These calls come often, and read no progress. */
const WITHOUT_PROGRESS = ["echo", "see", "challenge", "open_card"];
const PAGE = new URL("lessons/practice.html", root).href;
/** The plan as Python last gave it, so that a page can show it before Python has started. */
const LAST_PLAN = `mlreview ${root.pathname} last plan`;
let last = recordReady;

/**
 * @param {HTMLElement} element Its `data-practice` holds the settings.
 * @param {Cells} [cells] The visitor's cells, if the view came from those.
 */
export function fill(element, cells) {
  /** @type {Settings} */
  const view = JSON.parse(String(element.dataset.practice));
  const codeFile = String(element.closest("article")?.dataset.code);
  const key = String(element.closest(".cell")?.id);
  const origin = { name: newName(), codeFile, key, settings: view, cells };
  const host = hostFor(view.own_kinds.length ? origin : undefined);
  element.replaceChildren();
  // In a notebook's cell, the plan has no address of its own, and opens its tasks in place.
  if (element.closest("article")) return mountPractice(element, view, host);
  const offer = fromExamLink(location.hash);
  const task = new URLSearchParams(location.hash.slice(1)).get("task") ?? "";
  mountPractice(element, { ...view, offer, task }, { ...host, ...addresses });
}

/** @type {Partial<Host>} */
const addresses = {
  taskAddress: (task) => `${PAGE}#${task ? new URLSearchParams({ task }) : "Your-plan"}`,
  examAddress: (hash) => PAGE + hash,
  // So that a reload does not make the same offer again.
  closedExamForm: () => history.replaceState({ ...history.state, url: PAGE }, "", PAGE),
};

/** @param {Origin} [origin] @returns {Host} */
function hostFor(origin) {
  return {
    site: root.pathname,
    ask(call) {
      if (call.do === "save_answer")
        return saveAnswer(call).then((isStored) => (isStored ? {} : { warning: REFUSED }));
      // In turn, so that each call sees what the last one stored.
      const reply = last.then(() => ask(call, origin));
      last = reply.catch(() => {});
      return reply;
    },
    transfer,
    whyLate: pythonNews,
    link(link, words) {
      const { href } = new URL(link.replace(/\.ipynb(?=#|$)/, ".html"), PAGE);
      return "course" in settings ? html("a", { href: href.replace(/#$/, "") }, words) : words;
    },
    lastReply() {
      const kept = parsed(lastingStorage.get(LAST_PLAN));
      return kept?.build === build ? kept.plan : undefined;
    },
  };
}

/** @param {Call} call @param {Origin} [origin] @returns {Promise<any>} */
async function ask(call, origin) {
  try {
    const stored = WITHOUT_PROGRESS.includes(call.do) ? {} : Object.fromEntries(store.all());
    const { json } = await askPython({ practice: call, stored }, origin);
    const { reply, written } = JSON.parse(json);
    if (call.do === "plan" && reply.days)
      lastingStorage.set(LAST_PLAN, JSON.stringify({ build, plan: reply }));
    return (await store.write(Object.entries(written))) ? reply : { ...reply, warning: REFUSED };
  } catch (error) {
    if (python.state === "failed")
      await new Promise((retried) => python.addEventListener("change", retried, { once: true }));
    // Of a traceback, the last line gives the cause.
    else if (!(error instanceof Stopped)) return { error: String(error).trim().split("\n").at(-1) };
    // An own kind's code may be the very thing that was stopped.
    else if (origin && error.wasRunning) return { error: STOPPED };
    return ask(call, origin);
  }
}

/** @param {{practice: Call, stored: Record<string, string>}} message @param {Origin} [origin] */
async function askPython(message, origin) {
  if (!origin) return python.ask({ name: "", cells: [], files: {} }, message);
  const { codeFile, cells, ...view } = origin;
  /** @type {Code} */
  const code = await assetJson(codeFile);
  const ofCell = { edited: Boolean(cells), origin: { ...view, cells: cells ?? code.cells } };
  return python.ask(code, { ...message, ...ofCell });
}
