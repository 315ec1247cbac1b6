// The form in which a student says what their exam covers, its date, and their minutes a day.

/** @import {ExamAndCourse, Host, Lessons, MyExam} from "./replies.js" */

import { button, html, set } from "../../live/static/dom.js";
import { toExamLink } from "./exam_link.js";
import { dateInWords, localDay } from "./local_day.js";
import { MAIN, newName } from "./markup.js";

const NO_TOPIC = "Choose at least one topic.";

export class MyExamForm {
  #words = html("input", { type: "text", autocapitalize: "none", enterkeyhint: "done" });
  #ticked = html("p", { class: "mlp-faint", role: "status" });
  #date = html("input", { type: "date" });
  #minutes = html("input", { type: "number", inputmode: "numeric", step: "5" });
  #wordsWarning = html("p", { class: "mlp-warning", role: "alert" });
  #warning = html("p", { class: "mlp-warning", role: "alert" });
  #link = html("p", { class: "mlp-faint mlp-address", role: "status" });
  #tools = html("div", { class: "mlp-row" });
  #boxes;
  #isSaving = false;

  /**
   * @param {Host} host
   * @param {ExamAndCourse} state
   * @param {Partial<MyExam> & {typed?: string, warning?: string}} start What it first shows.
   */
  constructor(host, { course, minutes, exam, instructors }, start) {
    this.host = host;
    this.#boxes = course.map(({ stem }) => html("input", { type: "checkbox", value: stem }));
    this.#tick(start.lessons ?? instructors?.lessons ?? []);
    this.#words.value = start.typed ?? "";
    this.#wordsWarning.textContent = start.warning ?? "";
    const choseNoDate = exam && !exam.date;
    this.#date.value = start.date || (choseNoDate ? "" : comingDate(instructors));
    this.#minutes.value = `${start.minutes ?? minutes.usual}`;
    set(this.#date, { min: localDay().today });
    set(this.#minutes, { min: minutes.fewest, max: minutes.most });
    this.#words.addEventListener("keydown", ({ key }) => key === "Enter" && this.#readWords());

    const groups = [...new Set(course.map(({ group }) => group))].map((name) => {
      const ticks = course.flatMap(({ group, title }, n) =>
        group === name ? [html("label", {}, this.#boxes[n], title)] : [],
      );
      return html("fieldset", {}, html("legend", {}, name), ...ticks);
    });
    const add = button("Tick these", () => this.#readWords());
    const example = "Numbers or words, such as: 3-5, ridge, gradient descent, ROC";
    this.element = html(
      "div",
      { class: "mlp-exam-form" },
      // An instructor's topics are few, and are ticked already.
      instructors && !start.typed
        ? ""
        : field("Type your topics, or tick them below", this.#words, example, add),
      this.#wordsWarning,
      this.#ticked,
      html("div", { class: "mlp-topics" }, ...groups),
      html(
        "div",
        { class: "mlp-row" },
        button("Tick all", () => this.tickAll()),
        button("Untick all", () => this.#tick([])),
      ),
      html(
        "div",
        { class: "mlp-fields" },
        field("Date of the exam", this.#date, "If you know it"),
        field("Minutes a day", this.#minutes, "Your time for study"),
      ),
      this.#warning,
      this.#tools,
    );
    this.element.addEventListener("input", () => {
      for (const message of [this.#warning, this.#ticked, this.#link]) message.replaceChildren();
    });
  }

  /** A button that saves the exam. @param {string} words @param {() => void} saved */
  saveButton(words, saved) {
    return button(words, async () => (await this.save()) && saved(), MAIN);
  }

  /** @param {(Node | string)[]} buttons */
  withButtons(...buttons) {
    this.#tools.replaceChildren(...buttons);
    if (this.host.examAddress) {
      const copy = button("Copy a link for a class", () => this.#copyLink(), { class: "mlp-link" });
      this.element.append(copy, this.#link);
    }
    return this.element;
  }

  tickAll() {
    this.#words.value = "";
    this.#wordsWarning.replaceChildren();
    this.#tick(this.#boxes.map(({ value }) => value));
  }

  /** @returns {Promise<boolean>} Whether it is saved. If not, the form says why. */
  async save() {
    if (this.#isSaving) return false;
    this.#isSaving = true;
    const chosen = await this.#chosen();
    const call = { do: "set_exam", ...this.#dateAndMinutes(), today: localDay().today };
    const reply =
      chosen && (await this.host.ask({ ...call, lessons: chosen.lessons }, { ownErrors: true }));
    this.#isSaving = false;
    if (reply?.error) this.#warning.textContent = reply.error;
    return Boolean(reply && !reply.error);
  }

  #dateAndMinutes() {
    const { value, valueAsNumber } = this.#minutes;
    return { date: this.#date.value, minutes: value ? valueAsNumber : "" };
  }

  /** The ticked and typed lessons, unless the form has a fault. */
  async #chosen() {
    const chosen = await this.#readWords();
    if (!chosen) {
      this.#words.focus();
      return undefined;
    }
    const isHalfTyped = this.#date.validity.badInput; // Its value is then empty, as for no date.
    const dateFault = isHalfTyped ? "That is not a whole date. Correct it, or delete it." : "";
    this.#warning.textContent = chosen.lessons.length ? dateFault : NO_TOPIC;
    return this.#warning.textContent ? undefined : chosen;
  }

  /** Tick the lessons that are typed. @returns {Promise<Lessons | undefined>} All ticked ones. */
  async #readWords() {
    const text = this.#words.value;
    const call = { do: "read_topics", text, lessons: this.#lessons() };
    const reply = await this.host.ask(call, { ownErrors: true });
    this.#wordsWarning.textContent = reply.error ?? "";
    if (reply.error) return undefined;
    if (text.trim()) {
      // Python may have been slow, and the student may have gone on meanwhile.
      const named = reply.lessons.filter((/** @type {string} */ s) => !call.lessons.includes(s));
      this.#tick([...this.#lessons(), ...named]);
      if (this.#words.value === text) this.#words.value = "";
      this.#ticked.textContent = `Now ticked: ${reply.words}.`;
    }
    return reply;
  }

  async #copyLink() {
    const chosen = await this.#chosen();
    if (!chosen) return;
    const exam = { topics: chosen.topics.replaceAll(" ", ""), date: this.#date.value };
    const address = html("code", {}, `${this.host.examAddress?.(toExamLink(exam))}`);
    try {
      await navigator.clipboard.writeText(`${address.textContent}`);
      this.#link.replaceChildren("Copied: ", address);
    } catch {
      this.#link.replaceChildren("Copy this link: ", address);
    }
  }

  #lessons() {
    return this.#boxes.filter(({ checked }) => checked).map(({ value }) => value);
  }

  /** @param {string[]} lessons */
  #tick(lessons) {
    for (const box of this.#boxes) box.checked = lessons.includes(box.value);
    this.#ticked.replaceChildren();
    this.#warning.replaceChildren();
  }
}

/** The date of the instructor's exam, unless it has passed. @param {ExamAndCourse["instructors"]} exam */
export function comingDate(exam) {
  return exam && exam.date >= localDay().today ? exam.date : "";
}

/** Such as "lessons 3, 5–7, on Tuesday 5 January". @param {{words: string, date: string}} exam */
export function examInWords({ words, date }) {
  return date ? `${words}, on ${dateInWords(date)}` : words;
}

/** @param {string} label @param {HTMLInputElement} input @param {string} hint @param {Node[]} beside */
function field(label, input, hint, ...beside) {
  const id = `mlp-${newName()}`;
  set(input, { id, "aria-describedby": `${id}-hint` });
  return html(
    "div",
    { class: "mlp-field" },
    html("label", { for: id }, label),
    html("div", { class: "mlp-row" }, input, ...beside),
    html("div", { class: "mlp-faint", id: `${id}-hint` }, hint),
  );
}
