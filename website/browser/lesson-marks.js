// Show the student's record on the lists of lessons, and let them mark a lesson as read.

import { html } from "../../mlreview_helpers/live/static/dom.js";
import { counted } from "../../mlreview_helpers/static/record.js";
import {
  hasRecord,
  isRead,
  markRead,
  myExam,
  onRecordChange,
  recordReady,
  solvedExercises,
  solvedKinds,
} from "./record.js";
import { assetJson } from "./site.js";

/** Call `show` now, and at each change of the record. @param {() => void} show @param {AbortSignal} left */
export async function followRecord(show, left) {
  await recordReady;
  if (left.aborted) return;
  left.addEventListener("abort", onRecordChange(show));
  show();
}

/** @param {HTMLElement} page @param {AbortSignal} left */
export function openLessonMarks(page, left) {
  const links = /** @type {NodeListOf<HTMLElement>} */ (page.querySelectorAll("a[data-lesson]"));
  const box = /** @type {HTMLInputElement | null} */ (page.querySelector("#read"));
  box?.addEventListener("change", () => markRead(box.value, box.checked));
  followRecord(() => {
    for (const link of links) link.toggleAttribute("data-read", isRead(`${link.dataset.lesson}`));
    if (box) box.checked = isRead(box.value);
  }, left);
}

/** Whether the student has set an exam, and it lacks this lesson. @param {string} stem */
export function isOffExam(stem) {
  const stems = myExam()?.lessons ?? [];
  return stems.length > 0 && !stems.includes(stem);
}

/** The first page's list also counts what is solved. @param {HTMLElement} list */
export async function showCounts(list) {
  if (!hasRecord()) return;
  /** @type {Record<string, string[]>} */
  const kindsOf = await assetJson(String(list.dataset.kinds));
  const [exercisesSolved, kindsSolved] = [solvedExercises(), solvedKinds()];
  const links = /** @type {NodeListOf<HTMLElement>} */ (list.querySelectorAll("a[data-lesson]"));
  for (const link of links) {
    const stem = String(link.dataset.lesson);
    const exercises = link.dataset.exercises?.match(/\w+/g) ?? [];
    const solved = exercises.filter((name) => exercisesSolved.has(name)).length;
    const problems = kindsOf[stem].filter((name) => kindsSolved.has(name)).length;
    const done = [
      isRead(stem) && "read",
      solved && `${solved} of ${counted(exercises.length, "exercise")}`,
      problems && `${counted(problems, "problem")} solved`,
    ].filter(Boolean);
    const isOff = isOffExam(stem) && kindsOf[stem].length > 0;
    link.toggleAttribute("data-off-exam", isOff);
    link.querySelector(".state")?.remove();
    if (done.length) link.append(html("small", { class: "state done" }, done.join(" · ")));
    else if (isOff) link.append(html("small", { class: "state" }, "not on your exam"));
  }
}
