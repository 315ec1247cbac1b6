// The file picker, with its problems, the controls that say how it is read, and its first rows.

/** @import {Frame, Send} from "./types.js" */

import { button, html, refill, set } from "./dom.js";

const PIECE = 3_000_000; // bytes; Jupyter's server drops a connection at a message of 10 MiB

export class FileBox {
  settings = html("div", { class: "mlr-file-settings" });
  #input = html("input", { type: "file", hidden: "" });
  #pick = button("", () => this.#input.click());
  #words = html("span", { role: "status" });
  #problems = html("div", { class: "mlr-problems", role: "alert", hidden: "" });
  #table = html("table");
  #details = html(
    "details",
    {},
    html("summary", {}, "how it is read"),
    this.settings,
    html(
      "div",
      { class: "mlr-rows", tabindex: "0", role: "region", "aria-label": "first rows" },
      this.#table,
    ),
  );
  element = html(
    "div",
    { class: "mlr-file" },
    html("div", { class: "mlr-control" }, this.#input, this.#pick, this.#words),
    this.#problems,
    this.#details,
  );
  #limit = 0;
  #picks = 0;
  #lastStatus = "";
  #listed = "[]";

  /** @param {string} name The picker's. @param {Send} send */
  constructor(name, send) {
    this.name = name;
    this.send = send;
    this.#input.addEventListener("change", () => {
      const file = this.#input.files?.[0];
      if (file) this.#upload(file);
      this.#input.value = ""; // Otherwise a corrected file of the same name would not be noticed.
    });
  }

  /** @param {Frame} frame */
  show({ controls, file_words: words, file_rows: rows, cleared, error }) {
    const { label, text, limit } = controls[this.name];
    this.#limit = limit;
    set(this.#pick, { text: label });
    set(this.#words, { text: words });
    refill(this.#table, rows, () =>
      rows.map((cells, row) =>
        html("tr", {}, ...cells.map((cell, column) => html(row && column ? "td" : "th", {}, cell))),
      ),
    );
    // On a slide the picture needs the room, so only an error unfolds the details.
    const isOnSlide = this.element.closest(".mlr-lecture, [data-embed]");
    const status = cleared ? text + error : isOnSlide ? "" : text;
    if (status && status !== this.#lastStatus) this.#details.open = true;
    this.#lastStatus = status;
  }

  /**
   * List the problems. A control that may fix some is moved to just below them.
   * @param {Frame} frame
   * @param {Map<string, {element: HTMLElement}>} rows The controls, by name.
   */
  showProblems({ controls, file_problems: problems }, rows) {
    if (JSON.stringify(problems) === this.#listed) return;
    this.#listed = JSON.stringify(problems);
    const focused = this.element.querySelector("select:focus");
    for (const [name, { element }] of rows)
      if (controls[name].setting) this.settings.append(element);
    const groups = [...new Set(problems.map(([, name]) => name))].map((name) => {
      const messages = problems.filter(([, control]) => control === name);
      const group = html("div", {}, ...messages.map(([text]) => html("p", {}, text)));
      const row = rows.get(name);
      if (row && controls[name].setting) group.append(row.element);
      return group;
    });
    this.#problems.replaceChildren(...groups);
    this.#problems.hidden = groups.length === 0;
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  /** Python says what is wrong with a file that is too large, or cannot be read. @param {File} file */
  async #upload(file) {
    const pick = ++this.#picks;
    const starts = Array.from(
      { length: file.size > this.#limit ? 0 : Math.ceil(file.size / PIECE) },
      (_, index) => index * PIECE,
    );
    const read = await Promise.all(starts.map((at) => base64(file.slice(at, at + PIECE))));
    if (pick !== this.#picks) return;
    const header = { name: this.name, file: file.name, size: file.size };
    (read.length ? read : [""]).forEach((data, index, { length }) => {
      this.send({ do: "piece", ...header, at: index * PIECE, data, last: index === length - 1 });
    });
  }
}

/** @param {Blob} blob @returns {Promise<string>} */
function base64(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result ?? "").replace(/^[^,]*,?/, ""));
    reader.readAsDataURL(blob);
  });
}
