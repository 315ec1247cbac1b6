// A practice cell on the page. It knows no host: calls go to the one that it is given.

/** @import {Host, Settings} from "./replies.js" */

import { html, keepKeys } from "../../live/static/dom.js";
import { announceChange } from "./changes.js";
import { drill } from "./drill.js";
import { Exam } from "./exam.js";
import { CHANGE_EXAM, followMyExam } from "./following.js";
import { Homework } from "./homework.js";
import { PlanView } from "./plan_view.js";
import { progressTable } from "./progress_table.js";
import { Round } from "./round.js";

const LATE = 1500; // ms until the user is told
const CHANGE_PROGRESS = [
  "check",
  "self_mark",
  "mark_formula",
  "hand_in",
  "mark_read",
  ...CHANGE_EXAM,
];

/** @param {HTMLElement} element @param {Settings} settings @param {Host} outerHost */
export function mountPractice(element, settings, outerHost) {
  const [late, failure, warning] = ["status", "alert", "alert"].map((role) =>
    html("p", { class: "mlp-warning", role }),
  );
  const body = html("div");
  const messages = html("div", { class: "mlp-messages" }, late, failure, warning);
  const root = html("div", { class: "mlp-view", "data-view": settings.view }, body, messages);
  keepKeys(root);
  root.addEventListener("click", ignoreSecondClick, { capture: true });
  element.append(root);

  let waiting = 0;
  /** An error stays until its own call is made again, whatever else is asked meanwhile. */
  let failedCall = "";
  /**
   * A call that fails says so here and never resolves, unless the caller shows its own errors.
   * @type {Host["ask"]}
   */
  async function ask(call, { ownErrors = false } = {}) {
    if (call.do === failedCall) failure.textContent = "";
    waiting += 1;
    root.dataset.waiting = "";
    const timer = setTimeout(() => late.replaceChildren(...outerHost.whyLate()), LATE);
    const reply = await outerHost.ask(call).catch((error) => ({ error: error.message }));
    clearTimeout(timer);
    late.replaceChildren();
    waiting -= 1;
    // Later, because the code that waits for this reply may ask again.
    setTimeout(() => waiting || delete root.dataset.waiting);
    const failed = reply.error && !ownErrors;
    if (failed) {
      failure.textContent = reply.error;
      failedCall = call.do;
    }
    if (reply.warning) warning.textContent = reply.warning;
    if (CHANGE_PROGRESS.includes(call.do)) announceChange(call.do);
    return failed ? new Promise(() => {}) : reply;
  }

  const host = { ...outerHost, ask };
  if (settings.view === "plan" || settings.view === "today") new PlanView(body, host, settings);
  else if (settings.view === "homework") new Homework(body, host, settings);
  else if (settings.view === "diagnostic" || settings.view === "exam") {
    const exam = new Exam(body, host, settings);
    if (settings.kinds.length) exam.open();
    else followMyExam(body, host, (state) => exam.follow(state), settings.view === "diagnostic");
  } else {
    const show = settings.view === "progress" ? progress(body, host) : anew(body, host, settings);
    if (settings.kinds.length) show(settings);
    else followMyExam(body, host, show, false);
  }
}

/** Problems or cards, which start again when their kinds change. @param {HTMLElement} body @param {Host} host @param {Settings} settings */
function anew(body, host, { view }) {
  return (/** @type {{kinds: string[]}} */ { kinds }) => {
    const element = html("div"); // A late reply for the earlier kinds goes to the earlier element.
    body.replaceChildren(element);
    if (view === "cards") new Round(element, host, kinds).open();
    else drill(element, host, kinds);
  };
}

/** An import can change the exam, and its message must stay, so this view is made only once. @param {HTMLElement} body @param {Host} host */
function progress(body, host) {
  /** @type {string[]} */
  const shown = [];
  return (/** @type {{kinds: string[]}} */ { kinds }) => {
    const isNew = !shown.length;
    shown.splice(0, shown.length, ...kinds);
    if (isNew) progressTable(body, host, shown);
    else announceChange("my_exam");
  };
}

/** A double-click must not press the button that its first click brings up. @param {MouseEvent} event */
function ignoreSecondClick(event) {
  const onButton = event.target instanceof Element && event.target.closest(".mlp-row > button");
  if (onButton && event.detail > 1) event.stopPropagation();
}
