// The practice page shows one of its sections at a time, and the address says which.

import { openPractice } from "./cell.js";
import { MOVED } from "./links.js";
import { namedByAddress } from "./places.js";
import { python } from "./python.js";

/** @param {HTMLElement} page @param {AbortSignal} left */
export async function openPracticePage(page, left) {
  const sections = [...page.querySelectorAll("section.task")];
  const tabs = [...page.querySelectorAll(".tabs a")];

  function show() {
    const named = namedByAddress();
    // A link such as "Skip to the text" names no section.
    if (named && !named.closest(".task") && page.querySelector("[data-shown]")) return;
    const current = named?.closest(".task") ?? sections[0];
    sections.forEach((section, index) => {
      const isShown = section === current;
      section.toggleAttribute("data-shown", isShown);
      section.toggleAttribute("data-in-task", isShown && location.hash.startsWith("#task="));
      tabs[index].ariaCurrent = isShown ? "page" : null;
      // A view stores its work, and opens with it again.
      for (const view of section.querySelectorAll(".practice"))
        isShown ? openPractice(/** @type {HTMLElement} */ (view)) : view.replaceChildren();
    });
  }

  addEventListener(MOVED, show, { signal: left });
  // The link that opened a task has gone, so the keyboard goes on from the section's start.
  addEventListener(MOVED, () => focusIfLost(page), { signal: left });
  show();
  python.start();
}

/** @param {HTMLElement} page */
function focusIfLost(page) {
  const heading = /** @type {HTMLElement} */ (page.querySelector("[data-shown] h2"));
  if (document.activeElement?.closest(".tabs")) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}
