// A homework: the student's ID, then their own problems, then the file to hand in.

/** @import {Assigned, Host, Settings, Work} from "./replies.js" */

import { button, html, set } from "../../live/static/dom.js";
import { Card, ECHOED, PAGE } from "./card.js";
import { onChange } from "./changes.js";
import { Download, fileOpener } from "./homework_file.js";
import { counted, goTo } from "./markup.js";
import { IdMemory, idForm, shownId } from "./student_id.js";

const CHECK_ID =
  "Check your ID before you start. It fixes your numbers, and your marks are recorded under it.";
// Two digits can also fit a usual mistake, and nothing here may ask for a third.
const ABOUT =
  "Answers are saved as you type. You are not told whether they are right. If you round a number, three significant digits are safest.";
const OTHER_NUMBERS =
  "You answered this problem when it had other numbers, or its options in another order. Those answers do not count.";
const CHANGED = "Changed since your download. Download and upload the file again.";

export class Homework {
  /** Its texts follow what is typed. @type {Work | undefined} */ #work;
  /** @type {{card: Card, notes: HTMLElement[]}[]} */ #shown = [];
  /** @type {Download | undefined} */ #download;
  #edits = 0;

  /** @param {HTMLElement} element @param {Host} host @param {Settings} settings */
  constructor(element, host, { homework = "", kinds }) {
    this.element = element;
    this.host = host;
    this.names = { homework, kinds };
    this.ids = new IdMemory(host, homework);
    this.opener = fileOpener(async (text, replace) => {
      const reply = await this.#ask("open_hand_in", { text, replace }, true);
      if (!reply.error) this.#enter(reply);
      return reply;
    });
    onChange(element, () => this.#refresh());
    const { inThisTab, last } = this.ids;
    if (inThisTab)
      this.#ask("open_homework", { student_id: inThisTab }).then((work) => this.#show(work));
    else this.#askForId(last);
  }

  /**
   * It asks again if an answer has changed meanwhile, so that no reply is older than the page.
   * @param {string} name @param {object} more @param {boolean} [ownErrors]
   */
  async #ask(name, more, ownErrors) {
    for (;;) {
      const edits = this.#edits;
      const reply = await this.host.ask({ do: name, ...this.names, ...more }, { ownErrors });
      if (edits === this.#edits) return reply;
    }
  }

  /** @param {string} offered @param {Work} [mistyped] Its ID is being corrected. */
  #askForId(offered, mistyped) {
    this.#work = undefined;
    const open = async (/** @type {string} */ student_id) => {
      const ids = { student_id, mistyped_id: mistyped?.student_id };
      const reply = await this.#ask("open_homework", ids, true);
      // While Python was starting, the student may have seen a mistake and typed on.
      if (!form.element.isConnected || form.input.value !== student_id) return "";
      if (!reply.error) this.#enter(reply);
      return reply.error ?? "";
    };
    const cancel = () => {
      form.input.value = offered;
      open(offered);
    };
    const form = idForm(offered, open, mistyped && cancel);
    this.opener.clear();
    this.element.replaceChildren(form.element, mistyped ? "" : this.opener.element);
    return form.input;
  }

  /** @param {Work} work */
  #enter(work) {
    const heading = this.#show(work);
    heading.focus();
  }

  /** @param {Work} work @returns {HTMLElement} The first heading. */
  #show(work) {
    const { student_id } = work;
    this.#work = work;
    this.ids.remember(student_id);
    this.#shown = work.problems.map((assigned, index) => this.#card(assigned, index));
    this.#download = new Download(
      `${this.ids.key} ${work.normal_id}`,
      async () => this.#update(await this.#ask("hand_in_file", { student_id })),
      () => this.#compareWithDownload(),
      (problem) => goTo(this.#shown[problem - 1].card.heading),
    );
    const correct = button("Correct this ID", () => this.#askForId(student_id, work).focus());
    const another = button("Another student", () => {
      this.ids.forget();
      this.#askForId("").focus();
    });
    const heading = html("h2", { tabindex: "-1" }, "Your ID: ", shownId(student_id));
    this.element.replaceChildren(
      heading,
      html("p", {}, CHECK_ID),
      html("div", { class: "mlp-row" }, correct, another),
      this.opener.element,
      html("p", {}, `${counted(work.problems.length, "problem")}. ${ABOUT}`),
      ...this.#shown.map(({ card }) => card.element),
      html("h2", { class: "mlp-last-step" }, "Hand in as ", shownId(student_id)),
      this.#download.element,
    );
    this.#compareWithDownload();
    return heading;
  }

  /** @param {Assigned} assigned @param {number} index */
  #card({ card: problem, sitting, repeat, texts, earlier }, index) {
    // A title would be a hint.
    const card = new Card(this.host, problem, `Problem ${index + 1}`, texts, (part, text) => {
      texts[part] = text;
      this.#edits += 1;
      this.host.ask({ do: "save_answer", exam: sitting, page: PAGE, problem: repeat, part, text });
      this.#download?.clearWarning();
      this.#compareWithDownload();
    });
    const needsAnswer = earlier.map((text, part) => Boolean(text) && !texts[part]);
    if (needsAnswer.includes(true))
      card.heading.after(html("p", { class: "mlp-warning" }, OTHER_NUMBERS));
    const notes = card.parts.map(({ element }, part) => {
      // The letters of options mean nothing in another order.
      if (needsAnswer[part] && ECHOED.includes(problem.parts[part].form))
        element.append(html("p", { class: "mlp-earlier" }, `Earlier answer: ${earlier[part]}`));
      return element.appendChild(html("p", { class: "mlp-warning", role: "status" }));
    });
    return { card, notes };
  }

  /** Another tab may have changed an answer. */
  async #refresh() {
    const student_id = this.#work?.student_id;
    if (student_id) this.#update(await this.#ask("open_homework", { student_id }));
  }

  /** Make anew only the cards that differ. @template {Work} Reply @param {Reply} reply */
  #update(reply) {
    if (reply.student_id !== this.#work?.student_id) return reply;
    const { problems } = this.#work;
    const contents = (/** @type {Assigned} */ { sitting, texts }) =>
      JSON.stringify([sitting, texts]);
    for (const [index, assigned] of reply.problems.entries()) {
      if (contents(assigned) === contents(problems[index])) continue;
      const old = this.#shown[index].card;
      const focused = old.parts.findIndex(({ element }) => element.matches(":focus-within"));
      problems[index] = assigned;
      this.#shown[index] = this.#card(assigned, index);
      const { element, parts } = this.#shown[index].card;
      old.element.replaceWith(element);
      const box = parts[focused]?.element.querySelector("input, textarea, select, button");
      if (box instanceof HTMLElement) box.focus();
      this.#download?.clearWarning();
    }
    this.#compareWithDownload();
    return reply;
  }

  /** The button is far below, so each changed answer says so itself. */
  #compareWithDownload() {
    if (!this.#work || !this.#download) return;
    const changed = this.#download.compare(this.#work.problems);
    for (const [index, { notes }] of this.#shown.entries())
      for (const [part, note] of notes.entries())
        set(note, { text: changed[index][part] ? CHANGED : "" });
  }
}
