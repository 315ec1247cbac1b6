// Progress by topic, with export and import.

/** @import {Host} from "./replies.js" */
/** @typedef {{topic: string, solved: string[], missed: string[], untried: string[]}} Topic */
/**
 * @typedef {object} Overview
 * @property {Topic[]} topics
 * @property {string[]} retry
 * @property {{count: number, ticked: number, points: number}} explained
 * @property {{count: number, known: number}} formulas
 * @property {string} location
 */

import { button, html, set } from "../../live/static/dom.js";
import { drill } from "./drill.js";
import { newName } from "./markup.js";
import { bar, row } from "./result.js";

const LARGEST_FILE = 100e6; // bytes
const PIECE = 1e6; // bytes; as JSON it can take six times as many
/** Fired on the window when a practice view may have changed the progress. */
export const CHANGED = "mlreview:progress";

/** @param {HTMLElement} element @param {Host} host @param {string[]} kinds */
export function progressTable(element, host, kinds) {
  const table = html("table", { "aria-label": "progress by topic" });
  const selfMarked = html("p");
  const where = html("p", { class: "mlp-faint" });
  const status = html("p", { role: "status" });
  const drillHolder = html("div");
  /** @type {string[]} */
  let missed = [];
  const again = button("Practise what I missed", () => drill(drillHolder, host, missed), {
    class: "mlp-main",
    hidden: "",
  });

  async function refresh() {
    /** @type {Overview} */
    const { topics, retry, location, explained, formulas } = await host.ask({
      do: "overview",
      kinds,
    });
    const counts = [
      explained.count && `${explained.ticked} of ${explained.points} points in explanations`,
      formulas.count && `${formulas.known} of ${formulas.count} formulas known`,
    ].filter(Boolean);
    const sentence = `Self-marked, and not counted above: ${counts.join("; ")}.`;
    selfMarked.textContent = counts.length ? sentence : "";
    table.replaceChildren(...topics.map(topicRow));
    where.textContent = `Each kind of problem counts as you last did it. This is kept in ${location}, and sent nowhere.`;
    missed = retry;
    again.hidden = !missed.length;
  }

  const picker = html("input", { type: "file", accept: ".json,application/json", hidden: "" });
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    picker.value = "";
    set(status, { text: "Importing …", class: undefined });
    const { count, error } = await importFile(host, file);
    const outcome = count
      ? `Imported ${count} new ${count === 1 ? "entry" : "entries"}. Yours are all kept.`
      : "This file holds nothing that is not here already.";
    set(status, { text: error ?? outcome, class: error ? "mlp-warning" : undefined });
  });
  const exportAll = async () => {
    const file = new Blob([(await host.ask({ do: "export" })).text], { type: "application/json" });
    html("a", { href: URL.createObjectURL(file), download: "mlreview-progress.json" }).click();
  };
  const tools = [
    again,
    button("Export progress", exportAll),
    button("Import progress", () => picker.click()),
  ];
  element.replaceChildren(
    table,
    selfMarked,
    where,
    html("div", { class: "mlp-row" }, ...tools, picker),
    status,
    drillHolder,
  );

  for (const event of [CHANGED, "focus"])
    addEventListener(event, () => element.isConnected && refresh());
  refresh();
}

/** @param {Host} host @param {File} file @returns {Promise<{count?: number, error?: string}>} */
async function importFile(host, file) {
  if (file.size > LARGEST_FILE)
    return { error: "Nothing was imported. This file is over 100 MB, too large to be progress." };
  const upload = newName();
  const decoder = new TextDecoder();
  for (let start = 0; ; start += PIECE) {
    const more = start + PIECE < file.size;
    const bytes = await file.slice(start, start + PIECE).arrayBuffer();
    const text = decoder.decode(bytes, { stream: more });
    const call = { do: more ? "upload_piece" : "import_progress", upload, text };
    const reply = await host.ask(call, { ownErrors: true });
    if (!more || reply.error) return reply;
  }
}

/** @param {Topic} topic */
function topicRow({ topic, solved, missed, untried }) {
  const all = solved.length + missed.length + untried.length;
  const words = `${solved.length} of ${all}${missed.length ? `\n${missed.length} missed` : ""}`;
  return row(topic, bar(solved.length, missed.length, untried.length), words);
}
