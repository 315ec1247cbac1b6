// The script of every page but the lecture.

import { answersReady, unreadable } from "./answers.js";
import { openHeader } from "./header.js";
import { openHome } from "./home.js";
import { openLessonMarks } from "./lesson-marks.js";
import { openLessonPage } from "./lesson-page.js";
import { followLinks } from "./links.js";
import { openPracticePage } from "./practice-page.js";
import { recordTools } from "./record.js";
import { keepForOffline, showOfflineState } from "./site.js";
import { dismissWarning, warn } from "./status.js";

/** @type {Record<string, (page: HTMLElement, left: AbortSignal) => Promise<void>>} */
const OPENERS = { home: openHome, lesson: openLessonPage, practice: openPracticePage };

followLinks((page, left) => {
  left.addEventListener("abort", dismissWarning);
  openHeader(page, left);
  openLessonMarks(page, left);
  page.querySelector("#record")?.append(recordTools());
  showOfflineState();
  const open = OPENERS[String(page.dataset.kind)];
  open?.(page, left).catch((error) => left.aborted || warn(error.message));
  if (!open) setTimeout(() => left.aborted || keepForOffline(), 1000);
});

await answersReady;
if (unreadable().length)
  warn(
    "Some of your stored code is damaged or from a newer version. It is kept as it is, and is in an export.",
  );
