// A lesson's page. It shows the first picture, then starts Python, and then loads the editors.

/** @import {Output} from "./cell.js" */
/** @import {Cells, Code} from "./python.js" */

import { html, set } from "../../mlreview_helpers/live/static/dom.js";
import { fromLink } from "../../mlreview_helpers/live/static/link.js";
import { answers, answersReady, newKey, onChange } from "./answers.js";
import { Cell, openPractice, outputElement } from "./cell.js";
import { Figure } from "./figure.js";
import { clearedCells, historyReady, onHistoryChange } from "./history.js";
import { MOVED } from "./links.js";
import { python, Stopped } from "./python.js";
import { markSolved } from "./record.js";
import { RemoteDemo } from "./remote.js";
import { afterPaint, assetJson, failToLoad } from "./site.js";
import { warn } from "./status.js";

const LONGEST_DELAY = 3000; // ms for which the rest of a page waits for Python
const ORPHANS =
  "You edited these cells in an earlier version of the lesson, which no longer has them.";
const STOPPED =
  "Stopped, and your text is kept. The loop is here, or in an earlier cell that this one needs.";

export class Lesson {
  /** @type {Map<string, Cell>} */ #cells = new Map();
  /** @type {Map<Element, Figure>} */ #figures = new Map();
  /** By cell. They are kept through a run that fails, so that their settings are too. @type {Map<string, Figure[]>} */
  #lastFigures = new Map();
  /** @type {typeof import("./editor.js").edit | undefined} */ #edit;
  /** @type {Code} */ #code = { name: "", cells: [], files: {} };

  /** @param {HTMLElement} article @param {AbortSignal} left Says when the page is left. */
  constructor(article, left) {
    this.article = article;
    this.left = left;
    this.name = String(article.dataset.notebook);
    this.codeFile = String(article.dataset.code);
  }

  async start() {
    for (const cell of this.#all(".cell")) {
      const figures = this.#all(".demo", cell).map(
        (element, index) => new Figure(element, new RemoteDemo(this.codeFile, cell.id, index)),
      );
      for (const figure of figures) this.#figures.set(figure.element, figure);
      this.#lastFigures.set(cell.id, figures);
    }
    const [first] = this.#figures.values();
    addEventListener(MOVED, () => this.#followLink(), { signal: this.left });
    const near = new IntersectionObserver(
      (entries) => {
        for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
          near.unobserve(target);
          if (target.matches(".practice")) openPractice(/** @type {HTMLElement} */ (target));
          this.#figures.get(target)?.showFirstFrame();
          this.#figures.get(target)?.warmUp();
        }
      },
      { rootMargin: "100%" },
    );
    this.left.addEventListener("abort", () => {
      near.disconnect();
      for (const figure of this.#figures.values()) figure.remove();
      for (const cell of this.#cells.values()) cell.editor?.remove();
      python.leave(this.name);
    });
    // Python's download waits until the text and the first picture have come.
    if (python.state === "ready") first?.warmUp();
    await Promise.all([first?.showFirstFrame(), this.#followLink()]);
    if (this.left.aborted) return;
    python.start();
    await afterPaint();
    if (this.left.aborted) return;
    for (const element of this.#figures.keys()) near.observe(element);
    // Practice at the end of a lesson must not keep Python busy while the first demo waits.
    for (const view of this.#all(".practice")) first ? near.observe(view) : openPractice(view);
    // Nor must work on what is out of sight, since a phone has few cores.
    if (first && !scrollY) await untilStartedOrScrolled(this.left);
    if (this.left.aborted) return;
    delete this.article.dataset.opening;
    for (const figure of this.#figures.values()) figure.showFirstFrame();
    await this.#startCells();
  }

  /** Run a cell, and before it those that it needs. @param {Cell} cell */
  async run(cell) {
    const cells = this.#sources();
    cell.element.dataset.running = "";
    try {
      /** @type {{outputs: Record<string, Output[]>, solved: string[]}} */
      const { outputs, solved } = JSON.parse(
        (await python.ask(this.#code, { cells, key: cell.key })).json,
      );
      markSolved(solved);
      for (const [key, shown] of Object.entries(outputs)) {
        const ran = this.#cells.get(key);
        // A cell that ran as it was published already shows what it gives.
        if (ran && (ran === cell || "stale" in ran.element.dataset || shown.some(isError)))
          this.#show(ran, shown, cells);
      }
      if (Object.entries(outputs).some(([key, shown]) => key !== cell.key && shown.some(isError))) {
        cell.outputs.prepend(
          outputElement({
            kind: "error",
            text: "An earlier cell that this one needs has failed. Its error is shown there.",
          }),
        );
      }
      // The cell may have called `set` on a demo of an earlier one.
      for (const figure of this.#figures.values())
        if (figure.remote.editedCells && !cell.element.contains(figure.element)) figure.warmUp();
    } catch (error) {
      cell.help.replaceChildren(failure(error));
    }
    delete cell.element.dataset.running;
  }

  /** Run code that is in no cell, such as a hint. @param {string} source @param {HTMLElement} target */
  async runAside(source, target) {
    try {
      const { json } = await python.ask(this.#code, { cells: [["aside", source]], key: "aside" });
      target.replaceChildren(...JSON.parse(json).outputs.aside.map(outputElement));
    } catch (error) {
      target.replaceChildren(failure(error));
    }
  }

  /** @param {Cell} above */
  addBelow(above) {
    this.#add(newKey(), above.key).editor?.focus();
  }

  /** @param {Cell} cell One that the student added. */
  remove(cell) {
    this.#cells
      .get(cell.after ?? "")
      ?.element.querySelector("button")
      ?.focus();
    cell.editor?.remove();
    cell.element.remove();
    this.#cells.delete(cell.key);
    for (const below of this.#cells.values())
      if (below.after === cell.key) below.moveAfter(cell.after);
  }

  /** @returns {[key: string, text: string | undefined][]} */
  edits() {
    return this.#all(".cell").map(({ id }) => [id, this.#cells.get(id)?.text]);
  }

  async #startCells() {
    this.#code = await assetJson(this.codeFile);
    await Promise.all([answersReady, historyReady]);
    if (this.left.aborted) return;
    const sources = new Map(this.#code.cells);
    for (const element of this.#all(".cell[data-runs]")) {
      this.#cells.set(element.id, new Cell(this, element, sources.get(element.id) ?? ""));
    }
    this.showAnswers();
    onChange(() => this.showAnswers(), this.left);
    onHistoryChange(() => this.showAnswers(), this.left);
    this.#edit = (await import("./editor.js").catch(failToLoad)).edit;
    for (const cell of this.#cells.values()) {
      // One at a time, so that a demo's frame never waits for all of them.
      await new Promise((later) => setTimeout(later));
      if (this.left.aborted) return;
      cell.makeEditable(this.#edit);
    }
  }

  showAnswers() {
    const stored = new Map(answers(this.name).map((answer) => [answer.key, answer]));
    const known = [...stored.values(), ...clearedCells(this.name)];
    for (const { key, after } of known.sort((first, second) => (first.key < second.key ? -1 : 1)))
      if (!this.#cells.has(key)) this.#add(key, after ?? "");
    for (const cell of this.#cells.values()) cell.show(stored.get(cell.key)?.text ?? cell.original);
  }

  /** @param {string} key @param {string} after */
  #add(key, after) {
    const element = html(
      "div",
      { class: "cell", id: key },
      html("div", { class: "code" }),
      html("div", { class: "outputs" }),
    );
    const above = this.#cells.get(after)?.element;
    if (!above && !this.article.querySelector(".orphans"))
      this.article.append(html("p", { class: "prose orphans" }, ORPHANS));
    above ? above.after(element) : this.article.append(element);
    const cell = new Cell(this, element, "", after);
    this.#cells.set(key, cell);
    if (this.#edit) cell.makeEditable(this.#edit);
    return cell;
  }

  /** @param {Cell} cell @param {Output[]} shown @param {Cells} cells */
  #show(cell, shown, cells) {
    for (const element of this.#all(".demo", cell.element)) {
      this.#figures.get(element)?.remove();
      this.#figures.delete(element);
    }
    const figures = this.#lastFigures.get(cell.key) ?? [];
    this.#lastFigures.set(cell.key, figures);
    const edited = [...this.#cells.values()].some(
      (other) => other.text !== other.original && !other.element.dataset.exercise,
    );
    let index = 0;
    const elements = shown.map((output) => {
      if (output.kind === "practice") {
        const view = html("div", { class: "practice", "data-practice": output.text });
        return openPractice(view, cells);
      }
      if (output.kind !== "demo") return outputElement(output);
      const previous = figures.at(index);
      const title = html("p", { class: "demo-title" });
      const element = html("figure", { class: "demo", id: previous?.element.id ?? "" }, title);
      element.addEventListener("mlreview:frame", (event) =>
        set(title, { text: /** @type {CustomEvent} */ (event).detail.title }),
      );
      const remote = new RemoteDemo(this.codeFile, cell.key, index, cells, previous?.remote);
      const figure = new Figure(element, remote, edited);
      figures[index] = figure;
      index += 1;
      this.#figures.set(element, figure);
      figure.demo.send({ do: "show" });
      return element;
    });
    cell.outputs.replaceChildren(...elements);
    cell.keepVerdict(new Map(cells).get(cell.key) ?? "", shown);
    cell.help.querySelector(".error")?.remove();
    delete cell.element.dataset.stale;
  }

  /** @returns {Cells} */
  #sources() {
    const published = new Map(this.#code.cells);
    return this.#all(".cell").map(({ id }) => [
      id,
      this.#cells.get(id)?.text ?? published.get(id) ?? "",
    ]);
  }

  async #followLink() {
    if (!/[#&](demo|set)=/.test(location.hash)) return;
    const { name, values, error } = fromLink(location.hash);
    const figures = [...this.#figures.values()];
    const figure = figures.find(({ element }) => element.id === name);
    if (!figure) return warn("This link is damaged, or names a demo that this page does not have.");
    if (!figure.remote.editedCells) await figure.showFirstFrame();
    if (error) warn(error);
    if (values) figure.demo.send({ do: "load", values });
  }

  /** @param {string} selector @param {Element} within */
  #all(selector, within = this.article) {
    return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
  }
}

/** @param {AbortSignal} signal @returns {Promise<unknown>} */
function untilStartedOrScrolled(signal) {
  return new Promise((done) => {
    const check = () => (python.idle || python.state === "failed") && done(undefined);
    python.addEventListener("change", check, { signal });
    addEventListener("scroll", done, { signal, once: true });
    setTimeout(done, LONGEST_DELAY);
    check();
  });
}

/** @param {Output} output */
function isError({ kind }) {
  return kind === "error";
}

/** @param {unknown} error */
function failure(error) {
  const text = error instanceof Stopped ? STOPPED : String(error).replace(/^Error: /, "");
  return outputElement({ kind: "error", text });
}
