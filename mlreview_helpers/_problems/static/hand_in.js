// Handing in, and the warning about answers that would not be marked.

/** @import {Unmarked} from "./replies.js" */

import { button, html } from "../../live/static/dom.js";
import { bringIntoView } from "./markup.js";

const REASONS = {
  unreadable: "Not finished, or cannot be read",
  digits: "Too few digits, or not clear enough to mark",
  blank: "Blank",
};

/**
 * The warning has a button of its own, so pressing "Hand in" twice cannot skip it.
 * @template {{unmarked: Unmarked[]}} Checked
 * @param {object} steps
 * @param {[main: string, anyway: string]} steps.words Those on the two buttons.
 * @param {() => Promise<Checked>} steps.check
 * @param {(checked?: Checked) => void} steps.handIn It gets the check's reply if that is new.
 * @param {(problem: number) => void} steps.goTo Problems are numbered from 1.
 * @param {HTMLElement | ""} [steps.otherButton]
 */
export function handInControls({ words, check, handIn, goTo, otherButton = "" }) {
  const warning = html("div", { class: "mlp-warning", role: "alert" });
  const warnOrHandIn = async () => {
    const checked = await check();
    if (!checked.unmarked.length) return handIn(checked);
    const anyway = button(words[1], () => handIn());
    warning.replaceChildren(
      html("p", {}, "These answers would earn no marks as they are."),
      ...byReason(checked.unmarked, goTo),
      ...checked.unmarked.flatMap(({ problem, label, advice }) =>
        advice ? html("p", {}, `Problem ${problem}${label}: ${advice}`) : [],
      ),
      html("div", { class: "mlp-row" }, anyway),
    );
    bringIntoView(warning);
  };
  const main = button(words[0], warnOrHandIn, { class: "mlp-main" });
  return {
    element: html("div", {}, html("div", { class: "mlp-row" }, main, otherButton), warning),
    clearWarning: () => warning.replaceChildren(),
  };
}

/** @param {Unmarked[]} unmarked @param {(problem: number) => void} goTo */
function byReason(unmarked, goTo) {
  return Object.entries(REASONS).flatMap(([reason, words]) => {
    /** @type {Map<number, string>} */
    const labels = new Map();
    for (const { problem, label, why } of unmarked)
      if (why === reason) labels.set(problem, (labels.get(problem) ?? "") + label);
    if (!labels.size) return [];
    const list = [...labels].flatMap(([problem, parts], n) => [
      n ? ", " : "",
      button(`${problem}${parts}`, () => goTo(problem), { class: "mlp-link" }),
    ]);
    const problems = labels.size > 1 ? "problems" : "problem";
    return [html("p", {}, html("b", {}, `${words}:`), ` ${problems} `, ...list, ".")];
  });
}
