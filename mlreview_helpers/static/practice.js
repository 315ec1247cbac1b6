// The practice view's public names in JavaScript, for a host such as the website.

/** @typedef {import("../_problems/static/replies.js").Call} Call */
/** @typedef {import("../_problems/static/replies.js").Host} Host */
/** @typedef {import("../_problems/static/replies.js").Settings} Settings */
/** @typedef {import("../_problems/static/replies.js").Offer} Offer */

export { fromExamLink, toExamLink } from "../_problems/static/exam_link.js";
export { newName } from "../_problems/static/markup.js";
export { mountPractice } from "../_problems/static/practice_view.js";
