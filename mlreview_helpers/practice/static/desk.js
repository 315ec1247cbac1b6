// A practice cell on the page. It knows no host: calls go to the one that it is given.

/** @import {Host, Settings} from "./replies.js" */

import { html, keepKeys } from "../../live/static/dom.js";
import { drill } from "./drill.js";
import { CHANGED, record } from "./record.js";
import { Sitting } from "./sitting.js";

const LATE = 1500; // ms until the user is told
const MARKING = ["check", "solve", "hand_in", "take_in"];

/** @param {HTMLElement} element @param {Settings} settings @param {Host} outer */
export function mountDesk(element, settings, outer) {
  const [late, failure, warning] = ["status", "alert", "alert"].map((role) =>
    html("p", { class: "mlp-trouble", role }),
  );
  const body = html("div");
  const news = html("div", { class: "mlp-news" }, late, failure, warning);
  const root = html("div", { class: "mlp-desk", "data-view": settings.view }, body, news);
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
    const timer = setTimeout(() => late.replaceChildren(...outer.whyLate()), LATE);
    const reply = await outer.ask(call).catch((error) => ({ error: error.message }));
    clearTimeout(timer);
    late.replaceChildren();
    waiting -= 1;
    // After whatever the reply sets going, which may ask again.
    setTimeout(() => waiting || delete root.dataset.waiting);
    const failed = reply.error && !ownErrors;
    if (failed) {
      failure.textContent = reply.error;
      failedCall = call.do;
    }
    if (reply.warning) warning.textContent = reply.warning;
    if (MARKING.includes(call.do)) dispatchEvent(new Event(CHANGED));
    return failed ? new Promise(() => {}) : reply;
  }

  const host = { ...outer, ask };
  if (settings.view === "problems") drill(body, host, settings.kinds);
  else if (settings.view === "progress") record(body, host);
  else new Sitting(body, host, settings).resume();
}

/** A double-click must not press the button that its first click brings up. @param {MouseEvent} event */
function ignoreSecondClick(event) {
  const onButton = event.target instanceof Element && event.target.closest(".mlp-row > button");
  if (onButton && event.detail > 1) event.stopPropagation();
}
