// The record's public names in JavaScript, for a host that keeps it without Python.

/** @typedef {import("../_problems/progress/entries.js").Code} Code */
/** @typedef {import("../_problems/progress/entries.js").Entry} Entry */
/** @typedef {import("../_problems/static/record_tools.js").Transfer} Transfer */

export {
  CODE_VERSION,
  faultOfCode,
  LONGEST_ANSWER,
  newEntry,
} from "../_problems/progress/entries.js";
export { exported, readExport } from "../_problems/progress/file.js";
export { History } from "../_problems/progress/history.js";
export { announceChange } from "../_problems/static/changes.js";
export { counted } from "../_problems/static/markup.js";
export { transferTools } from "../_problems/static/record_tools.js";
