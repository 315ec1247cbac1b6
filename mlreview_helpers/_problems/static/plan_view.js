// The plan by day, and "today", its short form. It shows the plan, the exam's form, or one task.

/** @import {Host, Offer, Plan, Settings} from "./replies.js" */
/** @import {Opener} from "./plan_days.js" */

import { button, html } from "../../live/static/dom.js";
import { onChange } from "./changes.js";
import { dateInWords, localDay, onNewDay } from "./local_day.js";
import { bringIntoView } from "./markup.js";
import { comingDate, examInWords, MyExamForm } from "./my_exam_form.js";
import { countdown, laterDays, shortfall, today } from "./plan_days.js";
import { openTask } from "./plan_task.js";

const GONE = "That task is not in your plan now. The plan changes each day, and with your exam.";

export class PlanView {
  /** Only the plan is painted again when something changes. A form or a task would lose its work. */
  #followsChanges = true;
  #painted = "";
  #notice = "";
  /** @type {Set<string>} */ #openedDays = new Set();

  /** @param {HTMLElement} element @param {Host} host @param {Settings} settings */
  constructor(element, host, settings) {
    this.element = element;
    this.host = host;
    this.isShort = settings.view === "today";
    const refresh = () => this.#followsChanges && this.#refresh();
    onChange(element, refresh);
    onNewDay(element, refresh);
    const { offer, task } = settings;
    this.#notice = offer?.error ?? "";
    element.replaceChildren(html("p", { class: "mlp-faint" }, "Opening your plan …"));
    if (task) this.#openTask(task);
    else if (offer && !offer.error) this.#showOffer(offer);
    else {
      const last = host.lastReply?.(planCall());
      if (last?.today === localDay().today) this.#paint(last);
      this.#refresh();
    }
  }

  async #refresh() {
    const plan = await this.host.ask(planCall());
    if (this.#followsChanges) this.#paint(plan);
  }

  /** @param {Plan} plan */
  #paint(plan) {
    const shown = JSON.stringify([{ ...plan, warning: "" }, this.#notice]);
    if (shown === this.#painted) return;
    this.#painted = shown;
    const { activeElement } = document;
    const key = this.element.contains(activeElement) && activeElement?.getAttribute("data-key");
    const notice = html("p", { class: "mlp-warning", role: "alert" }, this.#notice);
    this.element.replaceChildren(notice, ...(this.isShort ? this.#short(plan) : this.#whole(plan)));
    if (key) this.#keyed(key)?.focus({ preventScroll: true });
  }

  /** @param {Plan} plan */
  #short(plan) {
    if (!plan.exam) {
      const about = "Say what your exam covers and when it is, and get a plan for each day.";
      const start = this.#opener("", "Make my plan", "mlp-main");
      return [html("p", {}, about), html("div", { class: "mlp-row" }, start)];
    }
    const [day] = plan.days;
    const whole = this.#opener("", day ? "The whole plan" : "Set your next exam");
    const minutes = !plan.needs_diagnostic && plan.shortfall?.minutes;
    const missing = minutes ? `${minutes} minutes of work do not fit. ` : "";
    return [
      html("p", { class: "mlp-countdown" }, countdown(plan)),
      this.#otherDate(plan),
      day ? today(plan, this.host, this.#opener, false) : "",
      html("p", {}, missing, whole),
    ];
  }

  /** @param {Plan} plan */
  #whole(plan) {
    const { exam, days } = plan;
    const question = plan.instructors ? "Is this your exam?" : "What does your exam cover?";
    if (!exam) return this.#form(plan, {}, question, "Make my plan");
    const edit = () => {
      // A date that has passed could not be saved again.
      const start = days.length ? exam : { ...exam, date: "" };
      this.#showForm(this.#form(plan, start, "Your exam", "Save", "Cancel"), true);
    };
    const change = button(days.length ? "Change" : "Set your next exam", edit, {
      class: "mlp-link",
    });
    const time = [exam.date && dateInWords(exam.date), `${exam.minutes} minutes a day`];
    const head = [
      html("h3", { class: "mlp-countdown", tabindex: "-1" }, countdown(plan)),
      html(
        "div",
        { class: "mlp-following mlp-facts" },
        html("div", {}, time.filter(Boolean).join(" · ")),
        html("div", {}, `On ${exam.words}. `, change),
      ),
      this.#otherDate(plan),
    ];
    if (!days.length) return head;
    /** @param {number} minutes */
    const useMinutes = async (minutes) => {
      const { lessons, date } = exam;
      await this.host.ask({ do: "set_exam", lessons, date, minutes, today: localDay().today });
      this.#showPlan();
    };
    return [
      ...head,
      today(plan, this.host, this.#opener, true),
      shortfall(plan, useMinutes),
      laterDays(plan, this.host, this.#opener, this.#openedDays),
    ];
  }

  /** The instructor may have moved the exam since the student set it. @param {Plan} plan */
  #otherDate({ exam, instructors }) {
    const date = comingDate(instructors);
    if (!exam || !date || date === exam.date) return "";
    const { lessons, minutes } = exam;
    const call = { do: "set_exam", lessons, date, minutes, today: localDay().today };
    const use = button("Use that date", () => this.host.ask(call), { class: "mlp-link" });
    return html(
      "p",
      { class: "mlp-faint" },
      `Your course's exam is on ${dateInWords(date)}. `,
      use,
    );
  }

  /**
   * @param {Plan} plan
   * @param {ConstructorParameters<typeof MyExamForm>[2]} start
   * @param {string} heading
   * @param {string} save The words on its buttons.
   */
  #form(plan, start, heading, save, cancel = "") {
    const form = new MyExamForm(this.host, plan, start);
    const close = () => {
      this.host.closedExamForm?.();
      this.#showPlan();
    };
    const buttons = [form.saveButton(save, close), cancel && button(cancel, close)];
    return [html("h3", { tabindex: "-1" }, heading), form.withButtons(...buttons)];
  }

  /** @param {(Node | string)[]} form @param {boolean} takesFocus */
  #showForm(form, takesFocus) {
    this.#followsChanges = false;
    this.element.replaceChildren(...form);
    if (takesFocus) this.#focus();
  }

  /** An exam from a link or a cell is stored only when the student agrees. @param {Offer} offer */
  async #showOffer({ topics, date, minutes }) {
    this.#followsChanges = false;
    /** @type {Plan} */
    const plan = await this.host.ask(planCall());
    const { exam } = plan;
    const read = await this.host.ask({ do: "read_topics", text: topics }, { ownErrors: true });
    const start = {
      lessons: topics ? read.lessons : exam?.lessons,
      date: date || (plan.days.length ? exam?.date : ""),
      minutes: minutes ?? exam?.minutes,
      ...(read.error ? { typed: topics, warning: read.error } : {}),
    };
    const isStored =
      `${start.lessons}` === `${exam?.lessons}` &&
      (date || exam?.date) === exam?.date &&
      start.minutes === exam?.minutes;
    if (exam && isStored) {
      this.#followsChanges = true;
      return this.#paint(plan);
    }
    const [save, cancel] = exam ? ["Replace my exam", "Keep my exam"] : ["Make my plan", ""];
    const [heading, form] = this.#form(plan, start, "Is this your exam?", save, cancel);
    const offered = read.lessons?.length ? examInWords({ ...read, date: start.date }) : "";
    const sentences = [
      offered && `It covers ${offered}.`,
      exam ? `It would replace the one that you have set: ${examInWords(exam)}.` : "",
      "Check it, and say how much time you have.",
    ];
    this.#showForm([heading, html("p", {}, sentences.filter(Boolean).join(" ")), form], false);
  }

  /** @type {Opener} */
  #opener = (id, words, className = "mlp-link") => {
    const href = this.host.taskAddress?.(id);
    if (href !== undefined) return html("a", { href, class: className }, words);
    const open = () => (id ? this.#openTask(id).then(() => this.#focus()) : this.#showPlan());
    return button(words, open, { class: className });
  };

  /** @param {string} id */
  async #openTask(id) {
    this.#followsChanges = false;
    const back = (/** @type {string} */ name) => this.#opener("", "Back to the plan", name);
    const task = await openTask(this.host, id, back, () => this.#showPlan(GONE));
    if (task) this.element.replaceChildren(task);
  }

  async #showPlan(notice = "") {
    this.#notice = notice;
    this.#painted = "";
    this.#followsChanges = true;
    await this.#refresh();
    this.#focus();
  }

  #focus() {
    this.element.querySelector("h3")?.focus({ preventScroll: true });
    bringIntoView(this.element);
  }

  /** @param {string} key @returns {HTMLElement | null} */
  #keyed(key) {
    return this.element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  }
}

function planCall() {
  return { do: "plan", ...localDay() };
}
