// A quick round of cards: claims, which are checked, and formulas, which the student marks.

/** @import {FormulaCard, Host, Problem, Reading} from "./replies.js" */
/** @typedef {{claim?: string, seed?: number, formula?: string}} CardName */
/** @typedef {{right: boolean, reading: Reading}} Outcome */
/** @typedef {{id: string, isDone: boolean, leave: () => HTMLElement}} Task An item of the plan. */
/** @typedef {{cards: CardName[], outcomes: Outcome[]}} State */

import { button, html } from "../../live/static/dom.js";
import { parsed, tabStorage } from "../../live/static/storage.js";
import { Card } from "./card.js";
import { bringIntoView, MAIN, markup, newName, sectionLink, whatToRead } from "./markup.js";

export class Round {
  /** @type {State} */ #state = { cards: [], outcomes: [] };

  /** @param {HTMLElement} element @param {Host} host @param {string[]} kinds @param {Task} [task] */
  constructor(element, host, kinds, task) {
    this.element = element;
    this.host = host;
    this.kinds = kinds;
    this.task = task;
    this.storageKey = `mlreview round ${host.site ?? ""}${task?.id ?? kinds}`;
  }

  /** A phone may have reloaded the page in the middle of a round. */
  async open() {
    this.#state = parsed(tabStorage.get(this.storageKey)) ?? this.#state;
    const { cards, outcomes } = this.#state;
    if (this.task?.isDone === false && outcomes.length === cards.length) await this.#newRound();
    if (this.#state.cards.length) return this.#showNext();
    const about = "True-or-false claims and key formulas. A round takes about five minutes.";
    const start = button("Start a round", () => this.#start(), MAIN);
    this.element.replaceChildren(html("p", {}, about), html("div", { class: "mlp-row" }, start));
  }

  async #start() {
    await this.#newRound();
    this.#goOn();
  }

  async #newRound() {
    const { cards } = await this.host.ask({ do: "new_round", kinds: this.kinds });
    this.#state = { cards, outcomes: [] };
    this.#remember();
  }

  #remember() {
    tabStorage.set(this.storageKey, JSON.stringify(this.#state));
  }

  /** @param {boolean} right @param {Reading} reading */
  #record(right, reading) {
    this.#state.outcomes.push({ right, reading });
    this.#remember();
  }

  async #goOn() {
    await this.#showNext();
    this.element.querySelector("h3")?.focus({ preventScroll: true });
    bringIntoView(this.element.children[0]);
  }

  async #showNext() {
    const { cards, outcomes } = this.#state;
    const name = cards[outcomes.length];
    if (!name) return this.element.replaceChildren(this.#summary());
    const reply = await this.host.ask({ do: "open_card", ...name }, { ownErrors: true });
    const heading = `Card ${outcomes.length + 1} of ${cards.length}`;
    if (reply.card) return this.element.replaceChildren(this.#claim(reply.card, heading));
    if (reply.formula)
      return this.element.replaceChildren(this.#formula(`${name.formula}`, reply.formula, heading));
    this.element.replaceChildren(
      html("p", { class: "mlp-warning", role: "alert" }, reply.error),
      html("div", { class: "mlp-row" }, this.#anotherRound()),
    );
  }

  /** @param {Problem} problem @param {string} heading */
  #claim(problem, heading) {
    const card = new Card(this.host, problem, heading, [], () => {});
    const work = { attempt: newName(), marks: [null] };
    let isDone = false;
    /** @param {boolean} givesUp */
    const check = async (givesUp) => {
      const [text] = card.texts;
      const showSolution = givesUp || text.includes(",");
      const call = { do: "check", problem: card.reference, show_solution: showSolution };
      const reply = await this.host.ask({ ...call, ...work, texts: [givesUp ? "" : text] });
      if (isDone) return;
      const verdict = givesUp
        ? undefined
        : card.showVerdicts(reply.verdicts, "Choose true or false.");
      if (!showSolution) return bringIntoView(verdict);
      isDone = true;
      const [right] = reply.marks;
      this.#record(right, problem.reading);
      card.lock();
      const solution = card.showSolution(reply.solution, !right);
      const next = button("Next", () => this.#goOn(), MAIN);
      card.tools.replaceChildren(next);
      card.element.append(card.tools);
      next.focus({ preventScroll: true });
      bringIntoView(next);
      bringIntoView(verdict ?? solution);
    };
    card.onEnter(() => check(false));
    card.tools.append(
      button("Check", () => check(false), MAIN),
      button("I do not know", () => check(true)),
    );
    return card.element;
  }

  /** @param {string} formula @param {FormulaCard} card @param {string} heading */
  #formula(formula, { front, back, reading }, heading) {
    const tools = html("div", { class: "mlp-row" });
    /** @param {boolean} knew */
    const mark = async (knew) => {
      tools.inert = true;
      await this.host.ask({ do: "mark_formula", attempt: newName(), formula, knew });
      this.#record(knew, reading);
      this.#goOn();
    };
    const turnOver = () => {
      const answer = html("div", { class: "mlp-model", tabindex: "-1" }, markup(back));
      answer.append(whatToRead(this.host, reading));
      tools.before(answer);
      tools.replaceChildren(
        button("I knew it", () => mark(true)),
        button("I did not know it", () => mark(false)),
      );
      answer.focus({ preventScroll: true });
      bringIntoView(tools);
      bringIntoView(answer);
    };
    tools.append(button("Show the formula", turnOver, MAIN));
    return html(
      "section",
      { class: "mlp-card", "data-formula": formula },
      html("h3", { tabindex: "-1" }, heading),
      markup(front),
      html("p", { class: "mlp-faint" }, "Write or say the formula before you look."),
      tools,
    );
  }

  #summary() {
    const { cards, outcomes } = this.#state;
    /** @param {keyof CardName} sort @param {string} name @param {string} word */
    const line = (sort, name, word) => {
      const ofSort = outcomes.filter((_, n) => sort in cards[n]);
      const right = ofSort.filter((outcome) => outcome.right).length;
      return ofSort.length ? html("p", {}, `${name}: ${right} of ${ofSort.length} ${word}.`) : "";
    };
    const missed = outcomes.filter(({ right, reading }) => !right && reading.section);
    const readings = new Map(missed.map(({ reading }) => [reading.link, reading]));
    const toRead = [...readings.values()].map((reading) => {
      const topic = html("span", { class: "mlp-faint" }, ` in ${reading.topic}`);
      return html("li", {}, sectionLink(this.host, reading), topic);
    });
    const advice =
      "The cards that you missed come back in later rounds. These sections teach them:";
    return html(
      "div",
      { class: "mlp-result" },
      html("h3", { tabindex: "-1" }, "End of the round"),
      line("claim", "Claims", "right"),
      line("formula", "Formulas, self-marked", "known"),
      ...(toRead.length ? [html("p", {}, advice), html("ul", {}, ...toRead)] : []),
      html("div", { class: "mlp-row" }, this.task?.leave() ?? this.#anotherRound()),
    );
  }

  #anotherRound() {
    return button("Another round", () => this.#start(), MAIN);
  }
}
