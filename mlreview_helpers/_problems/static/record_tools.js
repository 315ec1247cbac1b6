// The buttons for export and import, and what they report. They are the same on every host.

/**
 * @typedef {object} Counts What went out, or came in.
 * @property {Record<string, number>} types How many entries of each type, and cells of "code".
 * @property {number} unreadable How many damaged or newer texts the file has besides.
 *
 * @typedef {Counts & {stored: boolean, beneath?: number}} Imported `beneath` cells differed from the student's.
 *
 * @typedef {object} Transfer How a host exports and imports. A failure's message is for the student.
 * @property {() => Promise<Counts & {text: string}>} export
 * @property {(file: File) => Promise<Imported>} import
 * @property {string} [advice] Why to export, on this host.
 */

import { button, html, set } from "../../live/static/dom.js";
import { downloadLink, filePicker } from "./json_files.js";

const FILE = "mlreview-record.json";
/** One, and several. */
const NOUNS = {
  reading: ["note of what you read", "notes of what you read"],
  exercise: ["solved coding exercise", "solved coding exercises"],
  attempt: ["problem", "problems"],
  self_mark: ["marked explanation", "marked explanations"],
  card: ["formula card", "formula cards"],
  sitting: ["mock exam or diagnostic", "mock exams or diagnostics"],
  answer: ["answer in an exam or homework", "answers in exams or homework"],
  result: ["exam result", "exam results"],
  my_exam: ["setting of your exam", "settings of your exam"],
  code: ["cell of your code", "cells of your code"],
};

/** @param {Transfer} transfer */
export function transferTools(transfer) {
  const status = html("p", { role: "status" });
  /** @param {string} meanwhile @param {() => Promise<string>} action */
  async function report(meanwhile, action) {
    set(status, { text: meanwhile, "data-failed": undefined });
    try {
      set(status, { text: await action() });
    } catch (error) {
      set(status, { text: /** @type {Error} */ (error).message, "data-failed": "" });
    }
  }

  const picker = filePicker((file) =>
    report("Importing …", async () => importReport(await transfer.import(file))),
  );
  const buttons = [
    button("Export my record", () => report("Exporting …", () => exportFile(transfer))),
    button("Import a record", () => picker.click()),
  ];
  return html(
    "div",
    { class: "mlp-transfer" },
    html("div", { class: "mlp-row" }, ...buttons, picker),
    status,
  );
}

/** Download the record, unless it is empty. @param {Transfer} transfer @returns {Promise<string>} What to tell the student. */
async function exportFile(transfer) {
  const { text, types, unreadable } = await transfer.export();
  if (!total(types) && !unreadable) return "Your record is empty, so there is nothing to export.";
  downloadLink(FILE, text).click();
  const exported = counted(total(types) + unreadable, ["entry", "entries"]);
  return `Exported ${exported} as ${FILE}.`;
}

/** @param {Imported} imported */
function importReport({ types, unreadable, stored, beneath }) {
  const list = new Intl.ListFormat("en-GB").format(
    Object.entries(NOUNS).flatMap(([type, noun]) =>
      types[type] ? counted(types[type], noun) : [],
    ),
  );
  const sentences = [
    total(types)
      ? `Imported ${counted(total(types), ["new entry", "new entries"])}: ${list}. Yours are all kept.`
      : "This file holds nothing that is not here already.",
    beneath &&
      `In ${counted(beneath, ["cell", "cells"])} the code differed from yours, and is in a new cell beneath it.`,
    unreadable &&
      `The file also has ${counted(unreadable, ["entry that is", "entries that are"])} damaged or from a newer version, and stayed in the file.`,
    total(types) && !stored && "They could not be stored, so keep the file.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Record<string, number>} types */
function total(types) {
  return Object.values(types).reduce((sum, count) => sum + count, 0);
}

/** @param {number} count @param {string[]} noun One, and several. */
export function counted(count, [one, several]) {
  return `${count} ${count === 1 ? one : several}`;
}
