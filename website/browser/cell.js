// One code cell that can be edited and run.

/** @import {Lesson} from "./lesson.js" */
/** @typedef {{kind: string, text: string}} Output */

import { button, html } from "../../mlreview_helpers/live/static/dom.js";
import { forget, save } from "./answers.js";
import { historyOf, remember } from "./history.js";
import { codeElement, printedElement } from "./printed.js";
import { failToLoad } from "./site.js";
import { dismissWarning, warn } from "./status.js";

const NOT_CHECKED = "Run this cell to check your answer.";

export class Cell {
  /** @type {ReturnType<typeof import("./editor.js").edit> | undefined} */ editor;
  #resetButton;
  #restoreButton = button("Restore my code", () =>
    this.#replaceWith(historyOf(this.#name).replaced ?? this.text),
  );
  #removeButton = button("Delete this cell", () => this.#remove());
  #publishedOutputs;

  /**
   * @param {Lesson} lesson
   * @param {HTMLElement} element
   * @param {string} original
   * @param {string} [after] The key of the cell above, if the student added this one.
   */
  constructor(lesson, element, original, after) {
    this.lesson = lesson;
    this.element = element;
    this.key = element.id;
    this.original = this.text = original;
    this.after = after;
    this.code = /** @type {HTMLElement} */ (element.querySelector(".code"));
    this.outputs = /** @type {HTMLElement} */ (element.querySelector(".outputs"));
    this.help = html("div", { class: "outputs", "aria-live": "polite" });
    this.#publishedOutputs = [...this.outputs.children];
    this.#resetButton = button(after === undefined ? "Reset" : "Clear", () =>
      this.#replaceWith(original),
    );
    const { exercise } = element.dataset;
    /** @param {string} method */
    const ask = (method) => () =>
      lesson.runAside(
        `from mlreview_helpers import exercises\nexercises.${exercise}.${method}()`,
        this.help,
      );
    const tools = html(
      "div",
      { class: "tools" },
      button("Run", () => this.run(), { class: "run" }),
    );
    if (exercise) tools.append(button("Hint", ask("hint")), button("Solution", ask("solution")));
    tools.append(
      this.#resetButton,
      this.#restoreButton,
      this.#removeButton,
      button("Add a cell", () => lesson.addBelow(this)),
    );
    this.code.after(tools);
    element.append(this.help);
    this.#showButtons();
  }

  /** @param {typeof import("./editor.js").edit} edit */
  makeEditable(edit) {
    const label = this.element.dataset.exercise
      ? `answer to ${this.element.dataset.exercise}`
      : "code";
    this.editor ??= edit(this.code, this.text, {
      label,
      changed: (text) => this.#keep(text),
      run: () => this.run(),
    });
  }

  /** Show text that is already stored, without storing it again. @param {string} text */
  show(text) {
    if (text !== this.text) {
      this.text = text;
      this.editor ? this.editor.replace(text) : this.code.replaceChildren(codeElement(text));
      this.element.dataset.stale = "";
      // The student's own code is never out of sight.
      this.element.hidden = false;
      this.code.closest("details")?.toggleAttribute("open", true);
      this.#showLastVerdict();
    }
    this.#showButtons();
  }

  run() {
    this.outputs.setAttribute("aria-live", this.element.querySelector(".demo") ? "off" : "polite");
    return this.lesson.run(this);
  }

  /** @param {string} text The code that ran. @param {Output[]} outputs */
  keepVerdict(text, outputs) {
    if (!this.element.dataset.exercise || text === this.original) return;
    const texts = outputs.filter(({ kind }) => kind !== "demo" && kind !== "practice");
    remember(this.#name, { verdict: { text, outputs: texts } });
  }

  /** The cell above has been removed. @param {string | undefined} after */
  moveAfter(after) {
    this.after = after;
    remember(this.#name, { after });
    this.#keep(this.text);
  }

  get #name() {
    return { notebook: this.lesson.name, key: this.key };
  }

  /** Every keystroke is stored, so the text is safe before it runs. @param {string} text */
  #keep(text) {
    this.text = text;
    const answer = { ...this.#name, text, after: this.after };
    text === this.original ? forget(answer) : save([answer]);
    this.element.dataset.stale = "";
    this.#showButtons();
  }

  /** The student's code that this replaces can be restored. @param {string} text */
  #replaceWith(text) {
    if (this.text && this.text !== this.original)
      remember(this.#name, { replaced: this.text, after: this.after });
    this.show(text);
    this.#keep(text);
  }

  #remove() {
    const { text, after } = this;
    const { replaced } = historyOf(this.#name);
    remember(this.#name, { replaced: "" });
    forget(this.#name);
    this.lesson.remove(this);
    const undo = () => {
      remember(this.#name, { replaced });
      if (text) save([{ ...this.#name, text, after }]);
      this.lesson.showAnswers();
      dismissWarning();
    };
    if (text || replaced) warn("The cell is deleted.", button("Undo", undo));
  }

  #showLastVerdict() {
    if (!this.element.dataset.exercise || this.outputs.querySelector(".demo")) return;
    if (this.text === this.original) return this.outputs.replaceChildren(...this.#publishedOutputs);
    const { verdict } = historyOf(this.#name);
    const outputs = verdict?.outputs.map(outputElement) ?? [html("div", {}, NOT_CHECKED)];
    this.outputs.replaceChildren(...outputs);
    if (!verdict || verdict.text === this.text) delete this.element.dataset.stale;
  }

  #showButtons() {
    const edited = this.text !== this.original;
    const { replaced } = historyOf(this.#name);
    this.#resetButton.hidden = !edited;
    this.#restoreButton.hidden = !replaced || replaced === this.text;
    this.#removeButton.hidden = this.after === undefined;
  }
}

/**
 * The script for practice is fetched only by a page that needs it.
 * @param {HTMLElement} element
 * @param {import("./python.js").Cells} [cells] The student's cells, if the view came from those.
 */
export function openPractice(element, cells) {
  import("./practice.js").catch(failToLoad).then(
    ({ fill }) => fill(element, cells),
    (error) => element.replaceChildren(html("p", { role: "alert" }, error.message)),
  );
  return element;
}

/** @param {Output} output */
export function outputElement({ kind, text }) {
  if (kind === "html") return Object.assign(html("div"), { innerHTML: text });
  if (kind === "markdown") return codeElement(text.replace(/^```\w*\n|\n```$/g, ""));
  return printedElement(text, kind);
}
