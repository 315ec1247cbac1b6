// What passes between a desk and Python. `_desk/calls.py` is the other side.

/**
 * @typedef {object} Part `prompt`, `options`, `items` and `pictures` are markup that we wrote.
 * @property {"number" | "vector" | "formula" | "choice" | "select" | "match"} form
 * @property {string} label
 * @property {string} prompt
 * @property {string[]} options
 * @property {string[]} items
 * @property {string[]} pictures
 * @property {string[]} variables
 * @property {string} hint
 *
 * @typedef {{link: string, section: string, topic: string}} Reading
 * @typedef {{passed: boolean, attempted: boolean, message: string}} Verdict
 *
 * @typedef {object} Problem
 * @property {string} kind
 * @property {number} seed
 * @property {number} revision
 * @property {string} title
 * @property {number} minutes
 * @property {string} question
 * @property {Part[]} parts
 * @property {string} rules
 * @property {Reading} reading
 * @property {string} look What to look for in its demo, if it has one.
 *
 * @typedef {object} Paper The solutions, verdicts and result come only once it is handed in.
 * @property {string} id
 * @property {number} minutes
 * @property {boolean} clock
 * @property {number} seconds
 * @property {number} changed
 * @property {{place: number, card: Problem, texts: string[], verdicts: Verdict[], solution: string}[]} problems
 * @property {{topics: [string, number, number][], plan: Reading[]}} [result]
 *
 * @typedef {{problem: number, label: string, why: "blank" | "unreadable" | "digits"}} Unmarked
 *
 * @typedef {{do: string, [argument: string]: unknown}} Call
 * @typedef {{view: string, kinds: string[], minutes?: number}} Settings
 *
 * @typedef {object} Host Jupyter, or the website.
 * @property {string} [site] Its path, which keeps it apart from other sites on the same origin.
 * @property {(call: Call, options?: {ownErrors?: boolean}) => Promise<any>} ask
 * @property {() => (Node | string)[]} whyLate
 * @property {(link: string, words: string) => Node | string} link To a section of a lesson.
 */

export {};
