// A view with no topics of its own follows the student's exam. One line says so, and can change it.

/** @import {ExamAndCourse, Host} from "./replies.js" */
/** @typedef {ExamAndCourse & {kinds: string[]}} Followed */

import { button, html } from "../../live/static/dom.js";
import { onChange } from "./changes.js";
import { bringIntoView } from "./markup.js";
import { MyExamForm } from "./my_exam_form.js";

/** The other calls that change the record leave the exam as it is. */
export const CHANGE_EXAM = ["set_exam", "import_progress"];

/**
 * @param {HTMLElement} body The view, before which the line is put.
 * @param {Host} host
 * @param {(followed: Followed) => void} show It is called at first, and when the topics change.
 * @param {boolean} asksItself Whether the view asks for the topics if there is no exam.
 */
export function followMyExam(body, host, show, asksItself) {
  /** @type {Followed} */
  let state;
  const words = html("span");
  const change = button("", openForm, { class: "mlp-link" });
  const line = html("p", { class: "mlp-following", hidden: "" }, words, " ", change);
  const holder = html("div");
  body.before(line, holder);

  async function refresh() {
    const topics = () => `${state?.kinds} ${Boolean(state?.exam)}`;
    const reply = await host.ask({ do: "my_exam" });
    const before = topics();
    state = reply;
    words.textContent = state.exam ? `Your exam: ${state.exam.words}.` : "All lessons.";
    change.textContent = state.exam ? "Change" : "Choose your exam's topics";
    line.hidden = body.hidden || (asksItself && !state.exam);
    if (topics() !== before) show(state);
  }

  function openForm() {
    const form = new MyExamForm(host, state, state.exam ?? {});
    const heading = html("h3", { tabindex: "-1" }, "Your exam");
    const buttons = [form.saveButton("Save", closeForm), button("Cancel", closeForm)];
    holder.replaceChildren(heading, form.withButtons(...buttons));
    body.hidden = line.hidden = true;
    heading.focus();
  }

  function closeForm() {
    holder.replaceChildren();
    body.hidden = line.hidden = false;
    change.focus({ preventScroll: true });
    bringIntoView(line);
  }

  onChange(body, (call) => (!call || CHANGE_EXAM.includes(call)) && refresh());
  refresh();
}
