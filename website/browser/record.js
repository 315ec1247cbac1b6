// The student's record on the website: what is done, and the one export and import. None of it
// needs Python. Wait for `recordReady` before reading.

/** @import {Entry, Transfer} from "../../mlreview_helpers/static/record.js" */

import {
  announceChange,
  exported,
  History,
  LONGEST_ANSWER,
  newEntry,
  readExport,
  transferTools,
} from "../../mlreview_helpers/static/record.js";
import { answers, answersReady, importAnswers, unreadable } from "./answers.js";
import { historyReady, passedExercises } from "./history.js";
import { progressStore as store } from "./progress.js";
import { warn } from "./status.js";

const REFUSED =
  "This browser refuses to store your record. Export it at the foot of the page before you close this tab.";
const ADVICE =
  "A browser can delete what a site has stored, and Safari does after seven days without a visit. Export your record to keep a copy.";

/** @type {History | undefined} */
let cached;
const forgetCached = () => {
  cached = undefined;
};
store.addEventListener("write", forgetCached);

/** A page asks about each lesson in turn, so the store is read once for all those questions. */
function history() {
  if (!cached) queueMicrotask(forgetCached);
  cached ??= new History(store.all());
  return cached;
}

export const recordReady = Promise.all([store.ready, answersReady, historyReady]).then(
  recordEarlierVerdicts,
);

/**
 * @param {() => void} listener Called after an import, and when any tab changes an entry.
 * @returns {() => void} It unsubscribes.
 */
export function onRecordChange(listener) {
  const subscription = new AbortController();
  for (const event of ["write", "change"])
    store.addEventListener(event, () => listener(), { signal: subscription.signal });
  return () => subscription.abort();
}

/** @param {string} stem */
export const isRead = (stem) => history().lessonsRead().has(stem);

export const solvedExercises = () => history().solvedExercises();

/** The kinds of problem whose last decided attempt was solved. */
export const solvedKinds = () => history().solvedKinds();

export const myExam = () =>
  /** @type {Entry & {lessons: string[], date: string, minutes: number} | undefined} */ (
    history().ofType("my_exam").at(-1)
  );

/** Whether there is anything to export. */
export function hasRecord() {
  return Boolean(store.all().length || answers().length || unreadable().length);
}

/** @param {string} stem @param {boolean} done */
export async function markRead(stem, done) {
  await recordReady;
  await add([{ type: "reading", id: newId(), lesson: stem, section: "", done }]);
}

/** Only an exercise's first pass is recorded. @param {string[]} names Those that Python has passed. */
export async function markSolved(names) {
  if (!names.length) return;
  await recordReady;
  await add(unsolved(names).map((exercise) => ({ type: "exercise", id: newId(), exercise })));
}

/**
 * As `History.add_answer` does in Python. A reload would lose an answer that waited for Python.
 * @param {Record<string, any>} call The arguments of `save_answer`.
 * @returns {Promise<boolean>} Whether it is stored.
 */
export async function saveAnswer({ exam, page, problem, part, text }) {
  await recordReady;
  const box = `${exam}-${problem}-${part}-`;
  const earlier = new History(store.all(box));
  const fields = { sitting: exam, problem, part, text: text.slice(0, LONGEST_ANSWER + 1) };
  const entry = newEntry({ type: "answer", id: box + page, ...fields }, earlier.entries.at(-1));
  return store.write([earlier.toStore(entry)]);
}

/** The site's export and import, which the progress view uses too. @type {Transfer} */
export const transfer = {
  advice: ADVICE,

  async export() {
    await recordReady;
    const [{ entries, unreadable: unreadableEntries }, code] = [history(), answers()];
    const others = [
      ...unreadableEntries,
      ...unreadable().map(([name, text]) => [`code/${name}`, text]),
    ];
    const text = exported(entries, code, Object.fromEntries(others));
    return { text, types: countTypes(entries, code.length), unreadable: others.length };
  },

  async import(file) {
    const { entries, code, leftOut } = await readExport(file).catch((error) => {
      throw new Error(`Nothing was imported. ${error.message}`);
    });
    await recordReady;
    const added = history().lacking(entries);
    const cells = importAnswers(code);
    const stored = (await Promise.all([write(added, "import_progress"), cells.stored])).every(
      Boolean,
    );
    const types = countTypes(added, cells.count);
    return { types, unreadable: leftOut, stored, beneath: cells.beneath };
  },
};

/** The two buttons and their status line. */
export const recordTools = () => transferTools(transfer);

/**
 * Earlier builds kept only each exercise's last verdict, without its time. The same id and time
 * everywhere make it one entry, whichever tab or device writes it.
 */
function recordEarlierVerdicts() {
  const entries = unsolved(passedExercises()).map((exercise) => {
    const id = `earlier-${exercise.replace(/[^a-z0-9]/g, "-")}`.slice(0, 80);
    return newEntry({ type: "exercise", id, time: 0, exercise });
  });
  if (entries.length) write(entries);
}

/** @param {string[]} names */
function unsolved(names) {
  return [...new Set(names)].filter((name) => !solvedExercises().has(name));
}

/** @param {Parameters<typeof newEntry>[0][]} fieldsOfEach */
async function add(fieldsOfEach) {
  const entries = fieldsOfEach.map((fields) => newEntry(fields, history().entries.at(-1)));
  if (entries.length && !(await write(entries))) warn(REFUSED);
}

/** @param {Entry[]} entries @param {string} [call] The practice views know an import by its call in Jupyter. */
function write(entries, call) {
  const before = history();
  const stored = store.write(entries.map((entry) => before.toStore(entry)));
  // An import of code alone writes no entry, and still changes the record.
  if (!entries.length) store.dispatchEvent(new Event("write"));
  announceChange(call);
  return stored;
}

/** @param {Entry[]} entries @param {number} code How many cells. */
function countTypes(entries, code) {
  /** @type {Record<string, number>} */
  const types = { code };
  for (const { type } of entries) types[type] = (types[type] ?? 0) + 1;
  return types;
}

function newId() {
  const numbers = crypto.getRandomValues(new Uint32Array(2));
  return [...numbers].map((number) => number.toString(16).padStart(8, "0")).join("");
}
