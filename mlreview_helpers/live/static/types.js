// What passes between Python and the page. `model/page.py` is the other side.

/**
 * @typedef {[number, number]} Pair
 * @typedef {[string, number]} Swatch A colour and its opacity.
 *
 * @typedef {object} Style Widths and sizes are in points, a tenth of the picture's font size.
 * @property {string} color
 * @property {string} dashes
 * @property {string} marker
 * @property {number} width
 * @property {number} size
 * @property {number} opacity
 * @property {boolean} hollow
 * @property {string} role
 *
 * @typedef {object} Mark The later fields belong to text, images and what can be dragged.
 * @property {string} kind
 * @property {string} label
 * @property {Style} style
 * @property {number} at Where its numbers start in the frame's bytes.
 * @property {number} count
 * @property {number} run Points in each piece.
 * @property {Float64Array} xy
 * @property {string} words
 * @property {Pair} side
 * @property {number} gap
 * @property {number} [max_height] Words that are higher, in the units of y, are left out.
 * @property {string} key
 * @property {[number, number, number]} shape
 * @property {number} [pixelsAt]
 * @property {Uint8Array} pixels
 * @property {boolean} smooth
 * @property {boolean} mapped Whether its colours stand for numbers.
 * @property {[string, string]} [ends] The words at the two ends of its colour key.
 * @property {Swatch[]} [swatches] That key's colours, from low to high.
 * @property {string} along
 *
 * @typedef {{limits: Pair, label: string, log: boolean, ticks: [number, string][]}} Axis
 *
 * @typedef {object} Plot
 * @property {Axis} x
 * @property {Axis} y
 * @property {string} title
 * @property {boolean} equal
 * @property {boolean} bare
 * @property {[number, number, number, number]} cell
 * @property {Mark[]} marks
 * @property {number[]} answer_marks The indices of those that a slide hides at first.
 * @property {boolean} axes_are_answer
 *
 * @typedef {object} Control A slider's `index` counts stops from 0, and may lie between them.
 * @property {string} kind
 * @property {string} label
 * @property {boolean} disabled
 * @property {string} [hidden_by] The control whose present value hides this one.
 * @property {boolean} [keeps_room] Whether it leaves a gap while it is hidden.
 * @property {string} text
 * @property {unknown} value
 * @property {number} index
 * @property {number} last
 * @property {Pair} ends
 * @property {number} interval
 * @property {string[]} options
 * @property {string} hint
 * @property {number} limit The largest size of a file, in bytes.
 * @property {boolean} [setting] Whether it says how the file is read.
 * @property {boolean} [private] Whether links leave it out.
 * @property {string[]} [overrules] Controls that made the points which the user has now edited.
 *
 * @typedef {object} Frame
 * @property {Plot[]} panels
 * @property {number[]} widths
 * @property {[string, string][]} readout
 * @property {string} title
 * @property {string} description
 * @property {Record<string, Control>} controls
 * @property {string[]} moved
 * @property {string[]} scenes
 * @property {string | null} scene
 * @property {string} caption
 * @property {string} error
 * @property {string} restorable
 * @property {Record<string, unknown>} replaced The text and points that "restore" would bring back.
 * @property {boolean} cleared Whether an error has left no picture.
 * @property {string[]} given The readouts that a slide never hides.
 * @property {boolean} formula_is_answer
 * @property {string | null} answer_scene
 * @property {string} file_words
 * @property {[message: string, control: string][]} file_problems
 * @property {string[][]} file_rows
 *
 * @typedef {{values?: Record<string, unknown>, file?: string, listed?: string}} Saved
 * @typedef {{panel: number, label: string, row: number}} Target
 *
 * A "set" carries a stop's or an option's index, typed text, or a switch's state.
 * A "piece" is part of a file in base64, which starts `at` that byte.
 * @typedef {{do: "set", name: string, value: number | string | boolean}
 *   | {do: "piece", name: string, file: string, size: number, at: number, data: string, last: boolean}
 *   | {do: "scene", name: string}
 *   | {do: "scene", index: number}
 *   | {do: "load", values: Record<string, unknown>, replaced?: Frame["replaced"]}
 *   | {do: "restore_saved", saved: Saved}
 *   | {do: "reset" | "restore" | "show"}
 *   | ({do: "remove"} & Target)
 *   | ({do: "drag", to: Pair, grab: string} & Target)
 *   | ({do: "nudge", by: Pair} & Target)
 *   | ({do: "add", to: Pair, rest: number[]} & Target)} Request
 *
 * @typedef {(request: Request) => void} Send
 * @typedef {{id: string, requests: Request[]}} Message
 *
 * A frame as it arrives. `answers` names the last message done; `jumps` counts changes from Python.
 * @typedef {{json: string, data: DataView, answers: string, jumps: number}} Sent
 * @typedef {Record<string, DataView>} Images
 *
 * @typedef {(event: string, listener: (message: any) => void) => void} Listen
 * @typedef {{get(name: string): any, send(message: object): void, on: Listen, off: Listen, widget_manager?: any}} Model
 * @typedef {{tag: string, text?: string, [attribute: string]: string | number | undefined}} Shape
 */

export {};
