// The readout: a list of names and values.

import { html, refill, set } from "./dom.js";

export class Readout {
  #list = html("dl");
  element = html("div", { class: "mlr-readout" }, this.#list);
  // A list that scrolls needs the focus, or the keyboard could not scroll it.
  #watcher = new ResizeObserver(() => {
    const scrolls = this.#list.scrollHeight > this.#list.clientHeight;
    set(this.#list, { tabindex: scrolls ? 0 : undefined });
  });

  /** @param {[name: string, value: string][]} entries @param {string[]} given Names that a slide never hides. */
  show(entries, given) {
    const names = entries.map(([name]) => name);
    refill(this.#list, names, () => {
      const rows = names.map((name) =>
        html(
          "div",
          given.includes(name) ? {} : { class: "mlr-answer" },
          html("dt", {}, name),
          html("dd"),
        ),
      );
      this.#watcher.disconnect();
      for (const part of [this.#list, ...rows]) this.#watcher.observe(part);
      return rows;
    });
    this.#list.querySelectorAll("dd").forEach((value, index) => {
      const text = entries[index][1];
      set(value, { text, class: text.length > 45 ? "mlr-sentence" : undefined });
    });
  }

  remove() {
    this.#watcher.disconnect();
  }
}
