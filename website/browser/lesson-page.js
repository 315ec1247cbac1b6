// What surrounds a lesson's cells: its contents, its downloads, and printing.

import { followExam } from "./formula-sheet.js";
import { rememberReading } from "./last-read.js";
import { Lesson } from "./lesson.js";
import { fetchAhead } from "./links.js";
import { downloadNotebook } from "./notebook.js";
import { python } from "./python.js";
import { warn } from "./status.js";

const PAPER_WIDTH = 660; // px, on A4 and on Letter

/** @param {HTMLElement} page @param {AbortSignal} left */
export async function openLessonPage(page, left) {
  const article = /** @type {HTMLElement} */ (page.querySelector("article"));
  const lesson = new Lesson(article, left);
  page.querySelector("#download")?.addEventListener("click", (event) => {
    event.preventDefault();
    downloadNotebook(lesson.name, lesson.edits()).catch((error) => warn(error.message));
  });
  addEventListener("beforeprint", () => prepareForPaper(article), { signal: left });
  followExam(page, left);
  followReading(page, article, left);
  await lesson.start();
  const next = /** @type {HTMLAnchorElement | null} */ (page.querySelector("a[rel=next]"));
  if (next) whenPythonIsIdle(() => fetchAhead(next.href).catch(() => {}), left);
}

/** @param {() => void} action @param {AbortSignal} left */
function whenPythonIsIdle(action, left) {
  if (left.aborted) return;
  if (python.idle) return action();
  setTimeout(whenPythonIsIdle, 300, action, left);
}

/** Mark the section that is being read in the contents. @param {HTMLElement} page @param {HTMLElement} article @param {AbortSignal} left */
function followReading(page, article, left) {
  const headings = [...article.querySelectorAll("h2[id]")];
  const links = [...page.querySelectorAll(".contents a")];
  const title = article.querySelector("h1")?.textContent ?? "";
  let current = /** @type {number | undefined} */ (undefined);
  const update = () => {
    // Measuring would lay out the whole page, which can wait until it is scrolled.
    const index = (scrollY ? headings : []).findLastIndex((heading) => {
      const { top, height } = heading.getBoundingClientRect();
      return height && top < innerHeight / 3;
    });
    if (index === current || "loading" in document.documentElement.dataset) return;
    current = index;
    links.forEach((link, n) => {
      link.ariaCurrent = n === index ? "location" : null;
    });
    const link = /** @type {HTMLAnchorElement | undefined} */ (links[index]);
    if ("isLesson" in article.dataset)
      rememberReading(link?.href ?? location.href.split("#")[0], title, link?.textContent ?? "");
  };
  addEventListener("scroll", update, { signal: left });
  requestAnimationFrame(() => left.aborted || update());
}

/** Folded passages are opened, and demos are scaled to the paper. @param {HTMLElement} article */
function prepareForPaper(article) {
  const hosts = /** @type {NodeListOf<HTMLElement>} */ (article.querySelectorAll(".mlr-host"));
  for (const host of hosts) {
    host.style.setProperty("--screen-width", `${host.clientWidth}px`);
    host.style.setProperty("--print-zoom", `${Math.min(1, PAPER_WIDTH / host.clientWidth)}`);
  }
  const folded = [...article.querySelectorAll(".prose details:not([open])")];
  for (const details of folded) details.toggleAttribute("open");
  addEventListener("afterprint", () => folded.map((details) => details.removeAttribute("open")), {
    once: true,
  });
}
