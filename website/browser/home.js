// The first page: a live demo, and for a returning student today's plan and where to continue.

import { html } from "../../mlreview_helpers/live/static/dom.js";
import { openPractice } from "./cell.js";
import { Figure } from "./figure.js";
import { lastReading } from "./last-read.js";
import { followRecord, showCounts } from "./lesson-marks.js";
import { python } from "./python.js";
import { myExam } from "./record.js";
import { RemoteDemo } from "./remote.js";
import { afterPaint, settings } from "./site.js";

/** @param {HTMLElement} page @param {AbortSignal} left */
export async function openHome(page, left) {
  showContinue(page);
  if ("course" in settings) followRecord(() => showRecord(page), left);
  const element = /** @type {HTMLElement | null} */ (page.querySelector(".demo"));
  if (!element) return python.start();
  const { code, key, index } = /** @type {Record<string, string>} */ (element.dataset);
  const figure = new Figure(element, new RemoteDemo(code, key, Number(index)));
  left.addEventListener("abort", () => figure.demo.remove());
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

/** @param {HTMLElement} page */
function showContinue(page) {
  const last = lastReading();
  const lessons = /** @type {NodeListOf<HTMLAnchorElement>} */ (page.querySelectorAll("main a"));
  if (!last || ![...lessons].some(({ href }) => href === last.address.split("#")[0])) return;
  const where = [last.lesson, last.section].filter(Boolean).join(": ");
  const link = html(
    "a",
    { class: "card", href: last.address },
    html("small", {}, "Continue"),
    where,
  );
  page.querySelector("#continue")?.replaceChildren(link);
}
