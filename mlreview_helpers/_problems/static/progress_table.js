// Progress by lesson, with export and import.

/** @import {Host} from "./replies.js" */
/**
 * @typedef {{right: number, missed: number, all: number}} Tally
 *
 * @typedef {object} Topic The student's own problems have no lesson.
 * @property {string} topic
 * @property {string[]} solved
 * @property {string[]} missed
 * @property {string[]} untried
 * @property {string} [lesson]
 * @property {boolean} [read]
 * @property {Tally} [exercises]
 * @property {Tally} [cards]
 *
 * @typedef {object} Overview
 * @property {Topic[]} topics
 * @property {string[]} retry
 * @property {{ticked: number, points: number}} explained
 * @property {number} code_cells
 * @property {string} location
 */

import { button, html, refill } from "../../live/static/dom.js";
import { onChange } from "./changes.js";
import { drill } from "./drill.js";
import { importedCode } from "./imported_code.js";
import { pythonTransfer } from "./python_transfer.js";
import { transferTools } from "./record_tools.js";
import { bar } from "./result.js";

const NOTHING = { right: 0, missed: 0, all: 0 };

/** @param {HTMLElement} element @param {Host} host @param {string[]} kinds */
export function progressTable(element, host, kinds) {
  const totals = html("div", { class: "mlp-totals" });
  const list = html("ul", { class: "mlp-lessons", "aria-label": "progress by lesson" });
  const selfMarked = html("p", { class: "mlp-faint" });
  const where = html("p", { class: "mlp-faint" });
  const code = importedCode(host);
  const drillHolder = html("div");
  /** @type {string[]} */
  let missed = [];
  const again = html(
    "div",
    { class: "mlp-row", hidden: "" },
    button("Practise what I missed", () => drill(drillHolder, host, missed), { class: "mlp-main" }),
  );
  /** They are kept, so that a checkbox keeps the focus. @type {Map<string, ReturnType<typeof lessonRow>>} */
  const rows = new Map();
  /** A reply to an earlier question would undo the latest tick. */
  let asked = 0;

  /** @param {string} lesson @param {boolean} done */
  function markRead(lesson, done) {
    asked += 1;
    host.ask({ do: "mark_read", lesson, section: "", done });
  }

  async function refresh() {
    const question = ++asked;
    /** @type {Overview} */
    const { topics, retry, location, explained, code_cells } = await host.ask({
      do: "overview",
      kinds,
    });
    if (question !== asked) return;
    const shown = topics.map((topic) => {
      const row = rows.get(topic.topic) ?? lessonRow(host, topic, markRead);
      rows.set(topic.topic, row);
      row.show(topic);
      return row.element;
    });
    const names = topics.map(({ topic }) => topic);
    refill(list, names, () => shown);
    totals.replaceChildren(...totalsOf(topics));
    selfMarked.textContent = explained.points
      ? `Self-marked, and not counted above: ${explained.ticked} of ${explained.points} points in explanations.`
      : "";
    where.textContent = `Each kind of problem and each formula card counts as you last did it. Your record is kept in ${location}, and sent nowhere. ${host.transfer?.advice ?? ""}`;
    code.show(code_cells);
    missed = retry;
    again.hidden = !missed.length;
  }

  const tools = transferTools(host.transfer ?? pythonTransfer(host));
  const view = html(
    "div",
    { class: "mlp-record" },
    ...[totals, again, drillHolder, list, selfMarked, code.element, where, tools],
  );
  element.replaceChildren(view);

  onChange(view, refresh);
  refreshWhenSeenAgain(view, refresh);
  refresh();
}

/** Another notebook's kernel records exercises, and tells no page. @param {Element} view @param {() => void} refresh */
function refreshWhenSeenAgain(view, refresh) {
  let wasOutOfSight = false;
  new IntersectionObserver((changes) => {
    for (const { isIntersecting } of changes) {
      if (isIntersecting && wasOutOfSight) refresh();
      wasOutOfSight = !isIntersecting;
    }
  }).observe(view);
}

/** @param {Host} host @param {Topic} topic @param {(lesson: string, done: boolean) => void} markRead */
function lessonRow(host, { topic, lesson }, markRead) {
  const box = html("input", { type: "checkbox", "aria-label": `Read: ${topic}` });
  box.addEventListener("change", () => markRead(String(lesson), box.checked));
  const meters = html("div", { class: "mlp-meters" });
  const element = html(
    "li",
    {},
    html("span", { class: "mlp-lesson" }, lesson ? host.link(`${lesson}.ipynb#`, topic) : topic),
    lesson ? html("label", {}, box, "Read") : "",
    meters,
  );
  /** @param {Topic} now */
  function show(now) {
    box.checked = Boolean(now.read);
    refill(meters, now, () => [
      meter("Exercises", now.exercises),
      meter("Problems", problemsOf(now)),
      meter("Cards", now.cards),
    ]);
  }
  return { element, show };
}

/** @param {Topic[]} topics */
function totalsOf(topics) {
  /** @param {(topic: Topic) => Tally | undefined} tallyOf */
  const sum = (tallyOf) =>
    topics
      .map((topic) => tallyOf(topic) ?? NOTHING)
      .reduce(
        (total, { right, missed, all }) => ({
          right: total.right + right,
          missed: total.missed + missed,
          all: total.all + all,
        }),
        NOTHING,
      );
  const read = sum((topic) => ({
    right: topic.read ? 1 : 0,
    missed: 0,
    all: topic.lesson ? 1 : 0,
  }));
  const [exercises, cards] = [sum((topic) => topic.exercises), sum((topic) => topic.cards)];
  return [
    meter("Lessons read", read),
    meter("Exercises solved", exercises),
    meter("Problems solved", sum(problemsOf)),
    meter("Cards known", cards),
  ];
}

/** @param {Topic} topic @returns {Tally} */
function problemsOf({ solved, missed, untried }) {
  const all = solved.length + missed.length + untried.length;
  return { right: solved.length, missed: missed.length, all };
}

/** With nothing to count it is empty, and keeps its column. @param {string} name @param {Tally} tally */
function meter(name, { right, missed, all } = NOTHING) {
  if (!all) return html("div");
  return html(
    "div",
    { class: "mlp-meter" },
    html("span", { class: "mlp-meter-name" }, `${name} `),
    html("span", { class: "mlp-count" }, html("b", {}, `${right}`), ` of ${all} `),
    bar(right, missed, all - right - missed),
    missed ? html("span", { class: "mlp-missed" }, `${missed} missed `) : "",
  );
}
