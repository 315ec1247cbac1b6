// What passes between a practice view and Python. `page/calls.py` is the other side.

/**
 * @typedef {object} Part `prompt`, `legend`, `options`, `items` and `pictures` are HTML.
 * @property {"number" | "vector" | "formula" | "choice" | "select" | "match" | "derivation" | "claim" | "proof" | "challenge" | "explain"} form
 * @property {string} label
 * @property {string} prompt
 * @property {string} legend What its symbols stand for.
 * @property {number} longest How many characters an answer may have.
 * @property {string[]} options
 * @property {string[]} items
 * @property {string[]} pictures
 * @property {string[]} variables
 * @property {string} hint
 *
 * @typedef {{link: string, section: string, topic: string}} Reading An own kind has no link.
 * @typedef {{passed: boolean, attempted: boolean, message: string}} Verdict
 *
 * @typedef {{kind: string, seed: number, revision: number}} Reference It names a problem.
 * @typedef {{front: string, back: string, reading: Reading}} FormulaCard
 *
 * @typedef {object} Model The model answer to an explanation. `answer` and `points` are HTML.
 * @property {string} attempt
 * @property {string} answer
 * @property {string[]} points
 * @property {boolean[] | null} ticks Null until the student has marked it.
 *
 * @typedef {object} Problem
 * @property {string} kind
 * @property {number} seed
 * @property {number} revision
 * @property {string} checksum Of its numbers and answers.
 * @property {boolean} is_always_the_same Another seed only shuffles its options.
 * @property {string} title
 * @property {string} form
 * @property {number} minutes
 * @property {string} question
 * @property {Part[]} parts
 * @property {string} rules
 * @property {Reading} reading
 * @property {string | null} look What to look for in its demo. Null if it has no demo.
 *
 * @typedef {object} Paper The solutions, verdicts and result come only once it is handed in.
 * @property {string} id
 * @property {number} minutes
 * @property {boolean} clock
 * @property {number} seconds
 * @property {number} changed How many of its problems cannot be made as they were set.
 * @property {{index: number, card: Problem, texts: string[], verdicts: Verdict[], solution: string, model?: Model}[]} problems
 * @property {{topics: [string, number, number][], plan: Reading[]}} [result]
 *
 * @typedef {object} ListedExam
 * @property {string} id
 * @property {number} time
 * @property {boolean} done
 * @property {string[]} missing Its own kinds that this cell was not given.
 *
 * @typedef {[topic: string, kinds: [name: string, title: string, form: string][]][]} Menu
 * @typedef {{problem: number, label: string, why: "blank" | "unreadable" | "digits", advice?: string}} Unmarked
 *
 * @typedef {object} Assigned A problem of a homework. `sitting` and `repeat` name its stored answers.
 * @property {Problem} card
 * @property {string} sitting
 * @property {number} repeat
 * @property {string[]} texts
 * @property {string[]} earlier The answers that it had with other numbers, if any.
 *
 * @typedef {{student_id: string, normal_id: string, problems: Assigned[]}} Work
 * @typedef {Work & {name: string, text: string, unmarked: Unmarked[]}} HandInFile
 * @typedef {Work & {kept: {problem: number, label: string}[], removed: number}} OpenedFile
 *
 * @typedef {{lessons: string[], topics: string, words: string}} Lessons As stems, as typed, and for a sentence.
 * @typedef {Lessons & {date: string, minutes: number}} MyExam Its date is YYYY-MM-DD, or empty.
 * @typedef {{topics: string, date: string, minutes?: number, error?: string}} Offer An exam to confirm.
 *
 * @typedef {object} ExamAndCourse
 * @property {MyExam | null} exam
 * @property {{lessons: string[], date: string} | null} instructors The exam of an instructor's course.
 * @property {{stem: string, number: number | null, title: string, group: string}[]} course
 * @property {{fewest: number, usual: number, most: number}} minutes
 *
 * @typedef {object} PlanItem
 * @property {string} id
 * @property {"diagnostic" | "read" | "problems" | "review" | "cards" | "mock" | "mock_review"} what
 * @property {string} title
 * @property {string} note
 * @property {number} minutes
 * @property {number} count Of its problems.
 * @property {number} progress How many of them are done.
 * @property {boolean} done
 * @property {string} lesson
 * @property {string} section
 * @property {string} link Only a reading has one.
 *
 * @typedef {{date: string, items: PlanItem[]}} PlanDay
 * @typedef {{minutes: number, topics: [topic: string, what: string, minutes: number][], enough: number | null}} Shortfall
 *
 * @typedef {object} Days With no exam, only `today` and the empty `days` are given.
 * @property {string} today
 * @property {PlanDay[]} days Today is first. There are none after the exam.
 * @property {number | null} days_left
 * @property {string} mock_date
 * @property {number} spent Today's minutes before the exam was changed or a diagnostic handed in.
 * @property {boolean} needs_diagnostic
 * @property {Shortfall | null} shortfall
 * @typedef {ExamAndCourse & Days} Plan
 *
 * @typedef {{do: string, [argument: string]: unknown}} Call
 *
 * @typedef {object} Settings
 * @property {string} view
 * @property {string[]} kinds With none, the view follows the student's exam.
 * @property {string[]} own_kinds
 * @property {number} [minutes] Of a mock exam.
 * @property {string} [homework] Its name. `kinds` are then in its order, with repeats.
 * @property {Offer} [offer] For the plan.
 * @property {string} [task] The id of the plan's item that is open.
 *
 * @typedef {object} Host Jupyter, or the website.
 * @property {string} [site] Its path, which keeps it apart from other sites on the same origin.
 * @property {(call: Call, options?: {ownErrors?: boolean}) => Promise<any>} ask
 * @property {import("./record_tools.js").Transfer} [transfer] Its own export and import, in place of Python's.
 * @property {() => (Node | string)[]} whyLate
 * @property {(link: string, words: string) => Node | string} link To a section of a lesson.
 * @property {(id: string) => string} [taskAddress] Of an item of the plan, or for "" of the plan.
 * @property {(hash: string) => string} [examAddress] The whole address that offers an exam.
 * @property {() => void} [closedExamForm] The plan's form was saved or cancelled, so an offer is answered.
 * @property {(call: Call) => any} [lastReply] The last answer to this call, to show until Python answers.
 */

export {};
