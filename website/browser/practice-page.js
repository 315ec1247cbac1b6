// The practice page shows one of its sections at a time, and the address says which.

import { openPractice } from "./cell.js";
import { MOVED } from "./links.js";
import { namedByAddress } from "./places.js";
import { python } from "./python.js";

/** @param {HTMLElement} page @param {AbortSignal} left */
export async function openPracticePage(page, left) {
  const sections = /** @type {HTMLElement[]} */ ([...page.querySelectorAll("section.task")]);
  const tabs = [...page.querySelectorAll(".tabs a")];
  const show = () => {
    const current =
      sections.find((section) => section.contains(namedByAddress() ?? null)) ?? sections[0];
    sections.forEach((section, index) => {
      section.toggleAttribute("data-shown", section === current);
      tabs[index].ariaCurrent = section === current ? "page" : null;
    });
    for (const view of current.querySelectorAll(".practice:empty"))
      openPractice(/** @type {HTMLElement} */ (view));
  };
  addEventListener(MOVED, show, { signal: left });
  show();
  python.start();
}
