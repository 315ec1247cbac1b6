// Work on one problem, which is marked at once. The tab remembers it, since a phone may reload.

/** @import {Host, Problem} from "./replies.js" */
/** @typedef {{attempt: string, marks: (boolean | null)[], texts: string[]}} Work */
/** @typedef {{texts: string[], showSolution: boolean}} Checked What was last sent to be marked. */
/** @typedef {{kind: string, seed: number, revision?: number, checksum?: string, work: Work, checked?: Checked}} Remembered */

import { button, html } from "../../live/static/dom.js";
import { Card } from "./card.js";
import { bringIntoView, MAIN, newName } from "./markup.js";

/**
 * @param {Host} host
 * @param {Problem} problem
 * @param {string} heading
 * @param {(state: Remembered, isDecided: boolean) => void} remember A decided problem is solved or missed.
 * @param {Remembered} [resumed]
 */
export function workOn(host, problem, heading, remember, resumed) {
  const { kind, seed, revision, checksum, parts, form } = problem;
  const work = resumed?.work ?? { attempt: newName(), marks: parts.map(() => null), texts: [] };
  let checked = resumed?.checked;
  let hasModel = false;
  const changed = () => {
    const isDecided = hasModel || work.marks.includes(false) || !work.marks.includes(null);
    remember({ kind, seed, revision, checksum, work, checked }, isDecided);
  };
  const card = new Card(host, problem, heading, work.texts, () => {
    work.texts = card.texts;
    changed();
  });

  const failure = html("p", { class: "mlp-warning", role: "alert" });
  card.tools.after(failure);
  let marking = Promise.resolve();
  /** @param {boolean} showSolution @returns {Promise<HTMLElement | undefined>} What to read. */
  const mark = async (showSolution) => {
    const { texts } = card;
    const call = { do: "check", problem: card.reference, show_solution: showSolution };
    const reply = await host.ask({ ...call, ...work, texts }, { ownErrors: true });
    failure.textContent = reply.error ?? "";
    if (reply.error) return failure;
    work.marks = reply.marks;
    checked = { texts, showSolution };
    hasModel = Boolean(reply.model);
    changed();
    if (reply.model) {
      card.lock();
      if (!reply.model.ticks) card.saveTicks(reply.model);
      return card.showModel(reply.model);
    }
    const isBlank = !showSolution && !texts.join("").trim();
    const advice = form === "challenge" ? "Change the demo first." : "No answer yet.";
    const verdict = card.showVerdicts(reply.verdicts, isBlank ? advice : "");
    return showSolution ? card.showSolution(reply.solution, true) : verdict;
  };
  // An answer that has been changed since must not be marked, because that could count.
  if (checked && JSON.stringify(checked.texts) === JSON.stringify(card.texts))
    marking = mark(checked.showSolution).then(() => {});
  /** In turn, since each needs the marks of the last. @param {boolean} showSolution */
  const check = (showSolution) => {
    marking = marking.then(async () => {
      const toRead = await mark(showSolution);
      if (toRead?.matches(".mlp-model")) toRead.focus({ preventScroll: true });
      bringIntoView(toRead);
    });
  };
  card.onEnter(() => check(false));
  card.tools.append(
    button(form === "explain" ? "Compare" : "Check", () => check(false), MAIN),
    button("Solution", () => check(true)),
    ...card.seeButton(),
  );
  changed();
  return card;
}

/**
 * The remembered problem, unless the course now lacks it, and the work if it still fits.
 * @param {Host} host @param {Remembered} last
 * @returns {Promise<{problem?: Problem, resumed?: Remembered}>}
 */
export async function reopen(host, last) {
  const { kind, seed, revision = 1 } = last;
  const call = { do: "reopen", problem: { kind, seed, revision } };
  const { card } = await host.ask(call, { ownErrors: true });
  if (!card) return {};
  const isSame = (last.checksum ?? card.checksum) === card.checksum;
  const fits = isSame && card.parts.length === last.work.marks.length;
  return { problem: card, resumed: fits ? last : undefined };
}
