// What a student chooses before a mock exam: its topics, its length and a clock.

/** @import {Host, Menu} from "./replies.js" */

import { button, html } from "../../live/static/dom.js";

/**
 * @param {Host} host
 * @param {string[]} kinds
 * @param {number} minutes
 * @param {boolean} isFixed Whether the plan has chosen all but the clock.
 */
export async function examChoices(host, kinds, minutes, isFixed) {
  const timed = html("input", { type: "checkbox" });
  const clock = html("label", {}, timed, "Show a clock");
  if (isFixed) {
    const about = `About ${minutes} minutes on your exam's topics. It is marked when you hand it in.`;
    return {
      elements: [html("p", {}, about), html("div", { class: "mlp-row" }, clock)],
      chosen: () => ({ kinds, minutes, clock: timed.checked }),
    };
  }
  /** @type {{topics: Menu}} */
  const { topics } = await host.ask({ do: "menu", kinds: [] });
  const ticks = topics.map(([topic, listed]) => {
    const all = listed.map(([name]) => name);
    const asked = all.filter((kind) => kinds.includes(kind));
    const value = JSON.stringify(asked.length ? asked : all);
    const input = html("input", { type: "checkbox", value });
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
  const lengths = [...new Set([10, 20, 30, 45, 60, 90, 120, minutes])].sort((a, b) => a - b);
  const length = html("select", {}, ...lengths.map((n) => new Option(`${n} minutes`, `${n}`)));
  length.value = `${minutes}`;
  return {
    elements: [
      list,
      html(
        "div",
        { class: "mlp-row" },
        button("All", tickAll(true)),
        button("None", tickAll(false)),
      ),
      html("div", { class: "mlp-row" }, html("label", {}, "Length", length), clock),
    ],
    chosen: () => ({
      /** @type {string[]} */
      kinds: boxes.flatMap(({ checked, value }) => (checked ? JSON.parse(value) : [])),
      minutes: Number(length.value),
      clock: timed.checked,
    }),
  };
}
