// One problem: its question, a place for each answer, and later the verdicts and the solution.

/** @import {Host, Problem, Verdict} from "./replies.js" */

import { mount } from "../../live/static/demo.js";
import { button, html, set } from "../../live/static/dom.js";
import { inputFor, markup, newName } from "./inputs.js";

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
    this.which = { kind: problem.kind, seed: problem.seed, revision: problem.revision };
    this.parts = problem.parts.map((part, n) => {
      const input = inputFor(part, texts[n] ?? "", () => {
        // A later part may have been right only given this one.
        for (const { verdict } of this.parts.slice(n)) set(verdict, { text: "" });
        changed(n, input.text());
        this.#echo(n);
      });
      const echo = html("p", { class: "mlp-echo", role: "status" });
      const verdict = html("p", { class: "mlp-verdict", role: "status" });
      const prompt = Object.assign(markup(part.prompt), { id: `mlp-${newName()}` });
      const element = html("fieldset", { "aria-labelledby": prompt.id }, prompt, input.element);
      element.append(part.options.length ? "" : echo, verdict);
      return { input, echo, verdict, element };
    });
    this.heading = html("h4", { tabindex: "-1" }, heading);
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
    for (const [n, text] of texts.entries()) if (text) this.#echo(n);
  }

  get texts() {
    return this.parts.map(({ input }) => input.text());
  }

  /** @param {Verdict[]} verdicts @param {string} blank What to say of a part that is left blank. */
  judge(verdicts, blank) {
    this.parts.forEach(({ input, echo, verdict }, n) => {
      const { passed, attempted, message } = verdicts[n];
      // The line under the box may give the reason already.
      const reason = echo.textContent === message ? "" : ` ${message}`;
      const untried = input.text().trim() ? `This is not marked.${reason}` : blank;
      set(verdict, {
        text: attempted ? message : untried,
        "data-mark": passed ? "right" : attempted ? "wrong" : "none",
      });
    });
  }

  lock() {
    for (const { element } of this.parts) element.disabled = true;
  }

  /** @param {string} solution @param {boolean} open */
  explain(solution, open) {
    const { link, section, topic } = this.problem.reading;
    const details = html(
      "details",
      open ? { open: "" } : {},
      html("summary", {}, "Worked solution"),
      markup(solution),
      html("p", {}, "Read: ", this.host.link(link, section), `, in ${topic}.`),
    );
    this.after.querySelector("details")?.remove();
    this.after.prepend(details);
  }

  /** A button for the demo on this problem's numbers, if there is one. */
  seeButton() {
    const place = html("div", { class: "mlp-see" });
    const see = button("See it", () => {
      const open = see.ariaExpanded !== "true";
      see.ariaExpanded = `${open}`;
      place.hidden = !open;
      if (!place.isConnected) this.#openDemo(place);
    });
    see.ariaExpanded = "false";
    return this.problem.look ? [see] : [];
  }

  /** @param {HTMLElement} place */
  #openDemo(place) {
    this.after.append(place);
    place.append(html("p", {}, this.problem.look));
    const call = { do: "see", ...this.which, demo: newName() };
    const demo = mount(
      place,
      async ({ id, requests }) => {
        const { json, data, images } = await this.host.ask({ ...call, requests });
        const pixels = Object.entries(images).map(([key, text]) => [key, bytes(text)]);
        demo.show({ json, data: bytes(data), answers: id, jumps: 0 }, Object.fromEntries(pixels));
      },
      this.host.whyLate,
    );
    demo.send({ do: "show" });
  }

  /** @param {number} part */
  async #echo(part) {
    const { input, echo } = this.parts[part];
    const text = input.text();
    if (this.problem.parts[part].options.length) return;
    const reply = text.trim() ? await this.host.ask({ do: "echo", ...this.which, part, text }) : {};
    if (text === input.text())
      set(echo, { text: reply.words ?? "", "data-readable": `${reply.readable}` });
  }
}

/** @param {string} base64 */
function bytes(base64) {
  return new DataView(Uint8Array.from(atob(base64), (one) => one.charCodeAt(0)).buffer);
}
