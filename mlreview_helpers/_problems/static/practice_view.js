// A practice cell on the page. It knows no host: calls go to the one that it is given.

/** @import {Host, Settings} from "./replies.js" */

import { html, keepKeys } from "../../live/static/dom.js";
import { drill } from "./drill.js";
import { Exam } from "./exam.js";
import { CHANGED, progressTable } from "./progress_table.js";
import { Round } from "./round.js";

const LATE = 1500; // ms until the user is told
const CHANGE_PROGRESS = [
  "check",
  "self_mark",
  "mark_formula",
  "hand_in",
  "mark_read",
  "import_progress",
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
    if (CHANGE_PROGRESS.includes(call.do)) dispatchEvent(new Event(CHANGED));
    return failed ? new Promise(() => {}) : reply;
  }

  const host = { ...outerHost, ask };
  if (settings.view === "problems") drill(body, host, settings.kinds);
  else if (settings.view === "progress") progressTable(body, host, settings.kinds);
  else if (settings.view === "cards") new Round(body, host, settings.kinds).open();
  else new Exam(body, host, settings).open();
}

/** A double-click must not press the button that its first click brings up. @param {MouseEvent} event */
function ignoreSecondClick(event) {
  const onButton = event.target instanceof Element && event.target.closest(".mlp-row > button");
  if (onButton && event.detail > 1) event.stopPropagation();
}
