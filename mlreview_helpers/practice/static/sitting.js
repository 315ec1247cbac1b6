// The diagnostic and the mock exam: a form, then the paper, then the result.

/** @import {Host, Paper, Settings} from "./replies.js" */

import { button, html } from "../../live/static/dom.js";
import { Card } from "./card.js";
import { handInControls } from "./hand_in.js";
import { newName } from "./inputs.js";
import { clock, result } from "./result.js";

export class Sitting {
  /** Each page writes entries of its own, so that two cannot undo each other's answers. */
  #page = newName();
  /** @type {{id: string, time: number, done: boolean}[]} */ #all = [];

  /** @param {HTMLElement} element @param {Host} host @param {Settings} settings */
  constructor(element, host, settings) {
    this.element = element;
    this.host = host;
    this.settings = settings;
    this.purpose = settings.view;
    this.name = settings.view === "exam" ? "exam" : "diagnostic";
  }

  /** @param {string} sitting Empty for the latest. */
  async resume(sitting = "") {
    this.#show(await this.host.ask({ do: "resume", purpose: this.purpose, sitting }));
  }

  /** @param {{all: any[], paper?: Paper}} reply */
  #show({ all, paper }) {
    this.#all = all;
    if (!paper) return this.#form();
    const controls = this.#handIn(paper);
    const cards = paper.problems.map(({ place, card, texts }, n) => {
      // A title would be a hint, so it comes with the result.
      const heading = `Problem ${n + 1}${paper.result ? `: ${card.title}` : ""}`;
      return new Card(this.host, card, heading, texts, (part, text) => {
        controls.clearWarning();
        this.host.ask({
          do: "write",
          sitting: paper.id,
          page: this.#page,
          problem: place,
          part,
          text,
        });
      });
    });
    const changed = paper.changed
      ? html(
          "p",
          { class: "mlp-trouble" },
          `This version of the course lacks ${paper.changed} of the problems as they were set, so they are left out. Your answers to them are still in your progress.`,
        )
      : "";
    const elements = cards.map(({ element }) => element);
    if (!paper.result) {
      this.element.replaceChildren(...this.#opening(paper), changed, ...elements, controls.element);
      return;
    }
    cards.forEach((card, n) => {
      const { verdicts, solution } = paper.problems[n];
      card.lock();
      card.judge(verdicts, "Not answered.");
      card.explain(solution, false);
      card.tools.append(...card.seeButton());
    });
    const another = button(`Start a new ${this.name}`, () => this.#form(), { class: "mlp-main" });
    const summary = result(this.host, paper, paper.result, this.purpose === "diagnostic");
    const tools = html("div", { class: "mlp-row" }, another, this.#earlier(paper.id));
    this.element.replaceChildren(summary, tools, changed, ...elements);
  }

  async #form() {
    const isExam = this.purpose === "exam";
    const { topics } = await this.host.ask({ do: "overview" });
    const ticks = topics.map((/** @type {any} */ { topic, solved, missed, untried }) => {
      const kinds = [...solved, ...missed, ...untried];
      const asked = kinds.filter((kind) => this.settings.kinds.includes(kind));
      const input = html("input", { type: "checkbox", value: `${asked.length ? asked : kinds}` });
      input.checked = asked.length > 0;
      return html("label", {}, input, topic);
    });
    const list = html(
      "div",
      { class: "mlp-topics", role: "group", "aria-label": "topics" },
      ...ticks,
    );
    const boxes = [...list.querySelectorAll("input")];
    const tickAll = (/** @type {boolean} */ checked) => () => {
      for (const box of boxes) box.checked = checked;
    };
    const usual = this.settings.minutes ?? 15;
    const lengths = [...new Set([10, 20, 30, 45, 60, 90, 120, usual])].sort((a, b) => a - b);
    const length = html("select", {}, ...lengths.map((n) => new Option(`${n} minutes`, `${n}`)));
    length.value = `${usual}`;
    const timed = html("input", { type: "checkbox" });
    const said = html("p", { class: "mlp-trouble", role: "alert" });
    const start = button(
      `Start the ${this.name}`,
      async () => {
        const chosen = boxes.filter(({ checked }) => checked).map(({ value }) => value);
        if (!chosen.length) return said.replaceChildren("Choose at least one topic.");
        start.disabled = true;
        const form = { topics: chosen, minutes: Number(length.value), clock: timed.checked };
        this.#show(await this.host.ask({ do: "start", purpose: this.purpose, ...form }));
        this.#toTheTop();
      },
      { class: "mlp-main" },
    );
    const choices = [
      list,
      html(
        "div",
        { class: "mlp-row" },
        button("All", tickAll(true)),
        button("None", tickAll(false)),
      ),
      html(
        "div",
        { class: "mlp-row" },
        html("label", {}, "Length", length),
        html("label", {}, timed, "Show a clock"),
      ),
    ];
    const about = `One short question from each of the ${topics.length} lessons. Leave blank what you would have to guess: the plan will be better for it.`;
    this.element.replaceChildren(
      ...(isExam ? choices : [html("p", {}, about)]),
      said,
      html("div", { class: "mlp-row" }, start, this.#earlier("")),
    );
  }

  /** @param {Paper} paper */
  #opening(paper) {
    const count = `${paper.problems.length} problems, about ${paper.minutes} minutes.`;
    const words = `${count} Answers are saved as you type, and marked when you hand in.`;
    return [html("p", {}, words), paper.clock ? clock(paper) : ""];
  }

  /** @param {Paper} paper */
  #handIn({ id }) {
    const handIn = async () => {
      this.#show(await this.host.ask({ do: "hand_in", sitting: id }));
      this.#toTheTop();
    };
    const aside = button("Put it aside", () => this.#form().then(() => this.#toTheTop()));
    return handInControls(this.host, id, handIn, aside);
  }

  /** A list that opens the other sittings. @param {string} present */
  #earlier(present) {
    const others = this.#all.filter(({ id }) => id !== present).reverse();
    if (!others.length) return "";
    const options = others.map(({ id, time, done }) => {
      const when = new Date(1000 * time).toLocaleString([], {
        dateStyle: "medium",
        timeStyle: "short",
      });
      return new Option(done ? when : `${when}, not handed in`, id);
    });
    const label = `Open another ${this.name}`;
    const list = html("select", { "aria-label": label }, new Option(`${label} …`, ""), ...options);
    list.addEventListener("change", () => this.resume(list.value));
    return list;
  }

  #toTheTop() {
    this.element.tabIndex = -1;
    this.element.focus({ preventScroll: true });
    this.element.scrollIntoView();
  }
}
