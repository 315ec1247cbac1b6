// A bar at the foot of the window: what Python is doing, and what went wrong.

import { button, html, refill } from "../../mlreview_helpers/live/static/dom.js";
import { python } from "./python.js";
import { UPDATED } from "./site.js";

const SLOW = 700; // ms of work before Stop is offered

const pythonStatus = html("p", { role: "status" });
const warning = html("p", { role: "alert" });
const progress = html("p", { class: "progress" });
document.body.append(html("div", { class: "status" }, pythonStatus, progress, warning));
python.addEventListener("change", () => {
  progress.textContent = python.busy ? python.progress : "";
});

/** @returns {(Node | string)[]} */
export function pythonNews() {
  if (python.state === "failed" && python.error === UPDATED)
    return [`${UPDATED} `, button("Reload", () => location.reload())];
  if (python.state === "failed")
    return [`${python.error} `, button("Try again", () => python.start())];
  if (python.state !== "ready")
    return ["Python is starting. What you do now takes effect when it is ready."];
  return ["Python is working. ", button("Stop", () => python.stop())];
}

let timer = 0;
python.addEventListener("change", () => {
  const news = python.state === "starting" ? () => ["Python is starting …"] : pythonNews;
  const show = () => refill(pythonStatus, python.state, news);
  if (python.busy) {
    timer ||= window.setTimeout(show, SLOW);
    if (pythonStatus.textContent?.includes("starting")) refill(pythonStatus, "", () => []);
    return;
  }
  clearTimeout(timer);
  timer = 0;
  python.state === "ready" ? refill(pythonStatus, "", () => []) : show();
});

/** @param {string} words @param {HTMLElement[]} buttons */
export function warn(words, ...buttons) {
  warning.replaceChildren(`${words} `, ...buttons, button("Close", dismissWarning));
}

export function dismissWarning() {
  warning.replaceChildren();
}
