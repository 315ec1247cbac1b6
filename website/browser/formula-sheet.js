// The formula sheet shows, and prints, only the lessons that are on the student's exam.

import { html } from "../../mlreview_helpers/live/static/dom.js";
import { followRecord } from "./lesson-marks.js";
import { MOVED } from "./links.js";
import { namedByAddress } from "./places.js";
import { myExam } from "./record.js";

/** @param {HTMLElement} page @param {AbortSignal} left */
export function followExam(page, left) {
  const summaries = /** @type {NodeListOf<HTMLElement>} */ (
    page.querySelectorAll("[data-summary-of]")
  );
  if (!summaries.length) return;
  const links = page.querySelectorAll(".contents li");
  const box = html("input", { type: "checkbox", checked: "" });
  const choice = html("label", { class: "exam-only", hidden: "" }, box, "Only my exam's lessons");
  summaries[0].before(choice);

  const show = () => {
    const stems = myExam()?.lessons ?? [];
    const isOff = [...summaries].map(
      ({ dataset }) => stems.length > 0 && !stems.includes(`${dataset.summaryOf}`),
    );
    choice.hidden = !isOff.includes(true);
    summaries.forEach((summary, index) => {
      summary.hidden = isOff[index] && box.checked && !summary.contains(namedByAddress() ?? null);
      links[index].toggleAttribute("hidden", summary.hidden);
    });
  };
  box.addEventListener("change", show);
  addEventListener(MOVED, show, { signal: left });
  followRecord(show, left);
}
