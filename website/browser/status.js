// A bar at the foot of the window: what Python is doing, and what went wrong.

import { button, html, refill } from "../../mlreview_helpers/live/static/dom.js";
import { python } from "./python.js";
import { UPDATED } from "./site.js";

const SLOW = 700; // ms of work before Stop is offered

const ofPython = html("p", { role: "status" });
const warning = html("p", { role: "alert" });
const progress = html("p", { class: "progress" });
document.body.append(html("div", { class: "status" }, ofPython, progress, warning));
python.addEventListener("change", () => {
  progress.textContent = python.busy ? python.progress : "";
});

/** @returns {(Node | string)[]} */
export function pythonNews() {
  if (python.state === "failed" && python.trouble === UPDATED)
    return [`${UPDATED} `, button("Reload", () => location.reload())];
  if (python.state === "failed")
    return [`${python.trouble} `, button("Try again", () => python.start())];
  if (python.state !== "ready")
    return ["Python is starting. What you do now takes effect when it is ready."];
  return ["Python is working. ", button("Stop", () => python.stop())];
}

let timer = 0;
python.addEventListener("change", () => {
  const show = () => refill(ofPython, python.state, pythonNews);
  if (python.busy) {
    timer ||= window.setTimeout(show, SLOW);
    if (ofPython.textContent?.includes("starting")) refill(ofPython, "", () => []);
    return;
  }
  clearTimeout(timer);
  timer = 0;
  python.state === "ready" ? refill(ofPython, "", () => []) : show();
});

/** @param {string} words */
export function warn(words) {
  warning.replaceChildren(
    `${words} `,
    button("Close", () => warning.replaceChildren()),
  );
}
