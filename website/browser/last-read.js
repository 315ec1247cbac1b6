// Where the student last was in a lesson, for "Continue" on the first page.

import { lastingStorage, parsed } from "../../mlreview_helpers/live/static/storage.js";
import { root } from "./site.js";

const KEY = `mlreview ${root.pathname} last read`;
const VERSION = 1;

/** @param {string} address @param {string} lesson Its title. @param {string} section Its title, or none. */
export function rememberReading(address, lesson, section) {
  const page = address.slice(root.href.length);
  lastingStorage.set(KEY, JSON.stringify({ version: VERSION, page, lesson, section }));
}

/** @returns {{address: string, lesson: string, section: string} | undefined} */
export function lastReading() {
  const last = parsed(lastingStorage.get(KEY));
  return last?.version === VERSION ? { ...last, address: root.href + last.page } : undefined;
}
