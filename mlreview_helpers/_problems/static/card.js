// One problem: its question, an input for each answer, and later the verdicts and the solution.

/** @import {Host, Model, Problem, Verdict} from "./replies.js" */

import { button, html, set } from "../../live/static/dom.js";
import { mountDemo } from "./demos_in_cards.js";
import { Echo } from "./echo.js";
import { INPUTS } from "./inputs.js";
import { markup, newName, whatToRead } from "./markup.js";
import { selfMarking } from "./self_marking.js";

/** The forms whose typed answer is shown again, as it was read. */
export const ECHOED = ["number", "vector", "formula", "derivation"];

/** Each page writes entries of its own, so that two cannot undo each other's work. */
export const PAGE = newName();

export class Card {
  /**
   * @param {Host} host
   * @param {Problem} problem
   * @param {string} heading
   * @param {string[]} texts
   * @param {(part: number, text: string) => void} changed
   */
  constructor(host, problem, heading, texts, changed) {
    this.host = host;
    this.problem = problem;
    this.reference = { kind: problem.kind, seed: problem.seed, revision: problem.revision };
    this.parts = problem.parts.map((part, n) => {
      const onChange = () => {
        // A later part may have been right only given this one.
        for (const later of this.parts.slice(n)) {
          set(later.verdict, { text: "" });
          later.echo?.pointOut("");
        }
        changed(n, input.text());
        echo?.update();
      };
      const where = { host, problem: this.reference, index: n };
      const input = INPUTS[part.form](part, texts[n] ?? "", onChange, where);
      const echo = ECHOED.includes(part.form) ? new Echo(where, input.text) : undefined;
      if (texts[n]) echo?.update();
      const verdict = html("p", { class: "mlp-verdict", role: "status" });
      const prompt = Object.assign(markup(part.prompt), { id: `mlp-${newName()}` });
      const legend = part.legend ? markup(part.legend, "mlp-words mlp-legend") : "";
      const element = html("fieldset", { "aria-labelledby": prompt.id }, prompt, legend);
      element.append(input.element, echo?.element ?? "", verdict);
      return { input, echo, verdict, element };
    });
    this.heading = html("h3", { tabindex: "-1" }, heading);
    this.tools = html("div", { class: "mlp-row" });
    this.after = html("div");
    this.element = html(
      "section",
      { class: "mlp-card", "data-kind": problem.kind, "data-seed": `${problem.seed}` },
      this.heading,
      markup(problem.question),
      ...this.parts.map(({ element }) => element),
      html("p", { class: "mlp-faint" }, problem.rules),
      this.tools,
      this.after,
    );
  }

  get texts() {
    return this.parts.map(({ input }) => input.text());
  }

  /**
   * @param {Verdict[]} verdicts
   * @param {string} blank What to say of a part that is left blank.
   * @returns {HTMLElement | undefined} The verdict to read first: a new one, and a wrong one.
   */
  showVerdicts(verdicts, blank) {
    const unseen = this.parts.filter(({ verdict }) => !verdict.textContent);
    this.parts.forEach(({ input, echo, verdict, element }, n) => {
      const { passed, attempted, message } = verdicts[n];
      const outcome = element.disabled ? "This earned no mark." : "This is not marked.";
      const untried = input.text().trim() ? `${outcome} ${message}` : blank;
      set(verdict, {
        text: attempted ? message : untried,
        "data-mark": passed ? "right" : attempted ? "wrong" : "none",
      });
      echo?.pointOut(message);
    });
    return firstToRead(unseen) ?? firstToRead(this.parts);
  }

  lock() {
    for (const { element } of this.parts) element.disabled = true;
    // A disabled fieldset does not stop the handles in a picture.
    for (const demo of this.element.querySelectorAll(".mlp-challenge")) set(demo, { inert: "" });
  }

  /** Enter submits. In a box of several lines it needs Ctrl or ⌘. @param {() => void} submit */
  onEnter(submit) {
    this.element.addEventListener("keydown", (event) => {
      const { key, shiftKey, ctrlKey, metaKey, target } = event;
      const inLine = target instanceof HTMLInputElement && !target.closest(".mlr-demo, .mlp-model");
      const inLines = target instanceof HTMLTextAreaElement && (ctrlKey || metaKey);
      if (key !== "Enter" || shiftKey || !(inLine || inLines)) return;
      event.stopPropagation();
      submit();
    });
  }

  /** @param {string} solution @param {boolean} open */
  showSolution(solution, open) {
    const details = html(
      "details",
      open ? { open: "" } : {},
      html("summary", {}, "Worked solution"),
      markup(solution),
      whatToRead(this.host, this.problem.reading),
    );
    this.after.querySelector("details")?.remove();
    this.after.prepend(details);
    return details;
  }

  /** The model answer to an explanation. @param {Model} model @param {() => void} [ticked] */
  showModel(model, ticked) {
    const element = selfMarking(model, (ticks) => {
      model.ticks = ticks;
      this.saveTicks(model);
      ticked?.();
    });
    element.append(whatToRead(this.host, this.problem.reading));
    this.after.replaceChildren(element);
    return element;
  }

  /** @param {Model} model */
  saveTicks({ attempt, ticks, points }) {
    const marks = { text: this.texts[0], ticks: ticks ?? points.map(() => false) };
    this.host.ask({ do: "self_mark", problem: this.reference, attempt, page: PAGE, ...marks });
  }

  /** A button for the demo on this problem's numbers, if there is one. */
  seeButton() {
    const holder = html("div", { class: "mlp-see" });
    const see = button("See it", () => {
      const open = see.ariaExpanded !== "true";
      see.ariaExpanded = `${open}`;
      holder.hidden = !open;
      if (!holder.isConnected) this.#openDemo(holder);
    });
    see.ariaExpanded = "false";
    return this.problem.look === null ? [] : [see];
  }

  /** @param {HTMLElement} holder */
  #openDemo(holder) {
    this.after.append(holder);
    if (this.problem.look) holder.append(html("p", {}, this.problem.look));
    mountDemo(holder, this.host, () => ({ do: "see", problem: this.reference }));
  }
}

/** The first verdict that is not "right", or else the last. @param {{verdict: HTMLElement}[]} parts */
function firstToRead(parts) {
  const shown = parts.map(({ verdict }) => verdict).filter(({ textContent }) => textContent);
  return shown.find(({ dataset }) => dataset.mark !== "right") ?? shown.at(-1);
}
