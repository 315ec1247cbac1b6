// An exam as the end of an address, for an instructor to share: #exam=TOPICS&v=1&date=YYYY-MM-DD.

/** @import {Offer} from "./replies.js" */

const VERSION = "1";
const LONGEST = 2000; // characters

/** @param {Offer} exam Its topics are as a student would type them, and its date may be empty. */
export function toExamLink({ topics, date }) {
  const parts = new URLSearchParams({ exam: topics, v: VERSION, ...(date ? { date } : {}) });
  return `#${parts}`.replaceAll("%2C", ",");
}

/** @param {string} hash @returns {Offer | undefined} Undefined if it is not the link to an exam. */
export function fromExamLink(hash) {
  if (!hash.startsWith("#exam=")) return undefined;
  const parts = new URLSearchParams(hash.slice(1));
  const [topics, date] = [parts.get("exam")?.trim() ?? "", parts.get("date") ?? ""];
  /** @param {string} cause */
  const refused = (cause) => ({
    topics: "",
    date: "",
    error: `This link is ${cause}, so its exam was not used.`,
  });
  if (Number(parts.get("v")) > Number(VERSION)) return refused("from a newer version");
  const names = [...parts.keys()].sort().join();
  const hasItsParts = names === "exam,v" || (names === "date,exam,v" && isDate(date));
  const isWhole = hasItsParts && topics && parts.get("v") === VERSION && hash.length <= LONGEST;
  return isWhole ? { topics, date } : refused("damaged or cut short");
}

/** @param {string} text */
function isDate(text) {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text);
}
