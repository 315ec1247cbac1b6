// The first page: a live demo, and for a returning student today's plan and where to continue.

import { html } from "../../mlreview_helpers/live/static/dom.js";
import { openPractice } from "./cell.js";
import { Figure } from "./figure.js";
import { lastReading } from "./last-read.js";
import { followRecord, isOffExam, showCounts } from "./lesson-marks.js";
import { python } from "./python.js";
import { isRead, myExam } from "./record.js";
import { RemoteDemo } from "./remote.js";
import { afterPaint, settings } from "./site.js";

/** @param {HTMLElement} page @param {AbortSignal} left */
export async function openHome(page, left) {
  followRecord(() => showContinue(page), left);
  if ("course" in settings) followRecord(() => showRecord(page), left);
  const element = /** @type {HTMLElement | null} */ (page.querySelector(".demo"));
  if (!element) return python.start();
  const { code, key, index } = /** @type {Record<string, string>} */ (element.dataset);
  const figure = new Figure(element, new RemoteDemo(code, key, Number(index)));
  left.addEventListener("abort", () => {
    figure.remove();
    python.leave(String(element.dataset.notebook));
  });
  await figure.showFirstFrame();
  await afterPaint();
  if (left.aborted) return;
  python.start();
  figure.warmUp();
}

/** @param {HTMLElement} page */
function showRecord(page) {
  showCounts(/** @type {HTMLElement} */ (page.querySelector(".groups"))).catch(() => {});
  const today = /** @type {HTMLElement} */ (page.querySelector("#today"));
  if (!myExam() || today.dataset.practice) return;
  page.querySelector(".welcome")?.toggleAttribute("data-returning", true);
  today.dataset.practice = JSON.stringify({ view: "today", kinds: [], own_kinds: [] });
  today.before(html("h2", { class: "unseen" }, "Your plan"));
  openPractice(today);
}

/** Where the student last was, or after a lesson that is read, the next one to read. @param {HTMLElement} page */
function showContinue(page) {
  const last = lastReading();
  const links = /** @type {HTMLAnchorElement[]} */ ([
    ...page.querySelectorAll("main [data-lesson]"),
  ]);
  const index = links.findIndex(({ href }) => href === last?.address.split("#")[0]);
  if (!last || index < 0) return;
  const next = links.slice(index).find(({ dataset }, n) => {
    const stem = String(dataset.lesson);
    return !isRead(stem) && !(n > 0 && isOffExam(stem));
  });
  const [href, where] =
    next === links[index]
      ? [last.address, [last.lesson, last.section].filter(Boolean).join(": ")]
      : [next?.href, next?.querySelector("b")?.textContent ?? ""];
  const link = href ? html("a", { class: "card", href }, html("small", {}, "Continue"), where) : "";
  page.querySelector("#continue")?.replaceChildren(link);
}
