// The diagnostic and the mock exam: a form, then the paper, then the result.

/** @import {ExamAndCourse, Host, ListedExam, Paper, Settings} from "./replies.js" */

import { button, html } from "../../live/static/dom.js";
import { Card, PAGE } from "./card.js";
import { examChoices } from "./exam_choices.js";
import { handInControls } from "./hand_in.js";
import { counted, goTo, MAIN } from "./markup.js";
import { MyExamForm } from "./my_exam_form.js";
import { clock, result } from "./result.js";
import { selfMarkedTotal } from "./self_marking.js";

const BLANKS = "Leave blank what you would have to guess: your plan will be better for it.";
const IN_PLAN = "Your plan uses this result, and brings back what you missed.";

export class Exam {
  /** @type {ListedExam[]} */ #all = [];
  /** @type {ExamAndCourse | undefined} Set if the student has yet to say what their exam covers. */
  #unset;
  #showsPaper = false;
  #isStarting = false;

  /**
   * @param {HTMLElement} element
   * @param {Host} host
   * @param {Settings} settings
   * @param {() => HTMLElement} [leave] If it is an item of the plan, this makes the way back.
   */
  constructor(element, host, settings, leave) {
    this.element = element;
    this.host = host;
    this.kinds = settings.kinds;
    this.minutes = settings.minutes ?? 15;
    this.purpose = settings.view;
    this.leave = leave;
  }

  /** @param {string} exam Empty for the latest. An old diagnostic on other topics is of no use. */
  async open(exam = "") {
    const kinds = this.purpose === "diagnostic" ? this.kinds : [];
    await this.#show(await this.host.ask({ do: "open_exam", purpose: this.purpose, exam, kinds }));
  }

  /** @param {string} exam Empty for a new one. */
  openTask(exam) {
    return exam ? this.open(exam) : this.#form();
  }

  /** Take the topics of the student's exam. @param {ExamAndCourse & {kinds: string[]}} followed */
  follow(followed) {
    this.kinds = followed.kinds;
    this.#unset = followed.exam ? undefined : followed;
    const keepsPaper = this.#showsPaper && this.purpose === "exam";
    if (!keepsPaper && !this.#isStarting) this.open();
  }

  /** @param {{all: ListedExam[], paper?: Paper}} reply */
  #show({ all, paper }) {
    this.#all = all;
    if (!paper) return this.#form();
    this.#showsPaper = true;
    const missing = all.find(({ id }) => id === paper.id)?.missing ?? [];
    const controls = this.#handIn(paper, missing, (problem) => goTo(cards[problem - 1].heading));
    const cards = paper.problems.map(({ index, card, texts }, n) => {
      // A title would be a hint, so it comes with the result.
      const heading = `Problem ${n + 1}${paper.result ? `: ${card.title}` : ""}`;
      return new Card(this.host, card, heading, texts, (part, text) => {
        controls.clearWarning();
        this.host.ask({
          do: "save_answer",
          exam: paper.id,
          page: PAGE,
          problem: index,
          part,
          text,
        });
      });
    });
    const notice = missing.length ? missingNotice("This exam", missing) : changedNotice(paper);
    const elements = cards.map(({ element }) => element);
    if (!paper.result) {
      this.element.replaceChildren(...this.#opening(paper), notice, ...elements, controls.element);
      return;
    }
    const selfMarked = html("p", { role: "status" });
    const showSelfMarked = () => {
      selfMarked.textContent = selfMarkedTotal(paper.problems.flatMap(({ model }) => model ?? []));
    };
    showSelfMarked();
    for (const [n, card] of cards.entries()) {
      const { verdicts, solution, model } = paper.problems[n];
      card.lock();
      if (model) {
        card.showModel(model, showSelfMarked);
        continue;
      }
      card.showVerdicts(verdicts, "Not answered.");
      card.showSolution(solution, false);
      card.tools.append(...card.seeButton());
    }
    const another =
      this.leave?.() ?? button(`Start a new ${this.purpose}`, () => this.#form(), MAIN);
    const summary = result(this.host, paper, paper.result, this.purpose === "diagnostic");
    if (this.leave) summary.querySelector(".mlp-plan")?.replaceChildren(html("p", {}, IN_PLAN));
    summary.querySelector("h3")?.after(selfMarked);
    const tools = html("div", { class: "mlp-row" }, another, this.#otherExams(paper.id));
    this.element.replaceChildren(summary, tools, notice, ...elements);
  }

  async #form() {
    this.#showsPaper = false;
    const latest = this.#all.at(-1);
    const isWaiting = latest && !latest.done && latest.missing.length > 0;
    const notice = isWaiting ? missingNotice("Your unfinished exam", latest.missing) : "";
    const warning = html("p", { class: "mlp-warning", role: "alert" });
    const isExam = this.purpose === "exam";
    if (!isExam && this.#unset)
      return this.element.replaceChildren(notice, ...this.#topicsForm(this.#unset, warning));
    const choices = isExam
      ? await examChoices(this.host, this.kinds, this.minutes, Boolean(this.leave))
      : { elements: [this.#aboutDiagnostic()], chosen: () => ({ kinds: this.kinds }) };
    const begin = () => {
      const chosen = choices.chosen();
      if (chosen.kinds.length) this.#start(chosen, warning);
      else warning.replaceChildren("Choose at least one topic.");
    };
    const start = button(`Start the ${this.purpose}`, begin, MAIN);
    const tools = html("div", { class: "mlp-row" }, start, this.#otherExams(""));
    this.element.replaceChildren(notice, ...choices.elements, warning, tools);
  }

  /** Its length is added when Python has answered, so that the form need not wait. */
  #aboutDiagnostic() {
    const length = html("span");
    this.host.ask({ do: "diagnostic_length", kinds: this.kinds }).then(({ minutes }) => {
      length.textContent = `, in about ${counted(minutes, "minute")}`;
    });
    return html("p", {}, "A few short questions on each topic", length, `. ${BLANKS}`);
  }

  /** Ask what the exam covers, and then start. @param {ExamAndCourse} state @param {HTMLElement} warning */
  #topicsForm(state, warning) {
    const form = new MyExamForm(this.host, state, {});
    const begin = async () => {
      if (this.#isStarting) return;
      this.#isStarting = true;
      const isSaved = await form.save();
      this.#isStarting = false;
      if (isSaved) this.#start({ kinds: [] }, warning);
    };
    const withAll = button("Start with all topics", () => {
      form.tickAll();
      begin();
    });
    return [
      html("h3", {}, "What does your exam cover?"),
      html("p", {}, `The diagnostic asks only about those topics. ${BLANKS}`),
      html("div", { class: "mlp-row" }, withAll),
      form.withButtons(button("Start the diagnostic", begin, MAIN), this.#otherExams("")),
      warning,
    ];
  }

  /** @param {{kinds: string[], minutes?: number, clock?: boolean}} chosen @param {HTMLElement} warning */
  async #start(chosen, warning) {
    if (this.#isStarting) return;
    this.#isStarting = true;
    const call = { do: "start_exam", purpose: this.purpose, minutes: 0, clock: false, ...chosen };
    const reply = await this.host.ask(call, { ownErrors: true });
    this.#isStarting = false;
    if (reply.error) return warning.replaceChildren(reply.error);
    this.#show(reply);
    goTo(this.element);
  }

  /** @param {Paper} paper */
  #opening(paper) {
    const count = `${counted(paper.problems.length, "problem")}, about ${counted(paper.minutes, "minute")}.`;
    const words = `${count} Answers are saved as you type, and marked when you hand in.`;
    return [html("p", {}, words), paper.clock ? clock(paper) : ""];
  }

  /**
   * @param {Paper} paper
   * @param {string[]} missing Without these kinds it cannot be marked.
   * @param {(problem: number) => void} goToProblem
   */
  #handIn({ id }, missing, goToProblem) {
    const handIn = async () => {
      this.#show(await this.host.ask({ do: "hand_in", exam: id }));
      goTo(this.element);
    };
    const aside = button("Put it aside", () => this.#form().then(() => goTo(this.element)));
    if (missing.length)
      return { element: html("div", { class: "mlp-row" }, aside), clearWarning() {} };
    return handInControls({
      words: ["Hand in", "Hand in anyway"],
      check: () => this.host.ask({ do: "warnings", exam: id }),
      handIn,
      goTo: goToProblem,
      otherButton: aside,
    });
  }

  /** A list that opens the other exams. @param {string} shownId */
  #otherExams(shownId) {
    const others = this.#all.filter(({ id }) => id !== shownId).reverse();
    if (!others.length || this.leave) return "";
    const options = others.map(({ id, time, done }) => {
      const when = new Date(1000 * time).toLocaleString([], {
        dateStyle: "medium",
        timeStyle: "short",
      });
      return new Option(done ? when : `${when}, not handed in`, id);
    });
    const label = `Open another ${this.purpose}`;
    const list = html("select", { "aria-label": label }, new Option(`${label} …`, ""), ...options);
    list.addEventListener("change", () => this.open(list.value));
    return list;
  }
}

/** @param {string} exam How the sentence starts. @param {string[]} kinds */
function missingNotice(exam, kinds) {
  const names = kinds.join(", ");
  const words = `${exam} has problems from a notebook (${names}), which this cell does not have. All your answers are kept. To go on, run the cells that define them and that started the exam.`;
  return html("p", { class: "mlp-warning" }, words);
}

/** @param {Paper} paper */
function changedNotice({ changed }) {
  const words = `Since this exam was set, ${changed} of its problems changed, and cannot be shown. Your answers to them are still in your progress.`;
  return changed ? html("p", { class: "mlp-warning" }, words) : "";
}
