// A demo that lives in the worker.

/** @import {Frame, Images, Message, Request, Sent} from "../../mlreview_helpers/live/static/types.js" */
/** @import {Cells, Code} from "./python.js" */
/**
 * What the user has done to a demo. `runtime/demo_state.py` gives it back to a new one.
 * @typedef {object} State
 * @property {string} title
 * @property {Record<string, unknown>} values The values of the controls that were moved.
 * @property {Frame["replaced"]} replaced
 * @property {Request[]} file The pieces of the picked file.
 * @property {Record<string, unknown>} fileSettings The settings for reading that file.
 * @property {boolean} hasFile Whether the demo shows that file, and Reset has not put it aside.
 * @property {Request[]} arriving The first pieces of a file that is still being sent.
 * @property {boolean} [rerun] Whether the user ran the cell to get a new demo.
 */

import { Left, python, Stopped } from "./python.js";
import { assetJson, UPDATED } from "./site.js";

export class RemoteDemo {
  /** @type {Images} */ #images = {};
  /** As of the last frame. @type {State | undefined} */ #state;
  /** @type {Promise<unknown>} */ #lastCall = Promise.resolve();
  #hasAnswered = false;
  #isClosed = false;
  /** How many of the user's messages are not answered yet. */ #wanted = 0;

  /**
   * @param {string} code The notebook's file among the assets.
   * @param {string} key Its cell.
   * @param {number} index Which of that cell's demos.
   * @param {Cells} [editedCells] The student's cells, if the demo came from those.
   * @param {RemoteDemo} [previous] The demo that the cell showed before it was run.
   */
  constructor(code, key, index, editedCells, previous) {
    this.code = code;
    this.call = { edited: Boolean(editedCells), key, demo: index };
    this.editedCells = editedCells;
    if (previous)
      this.#lastCall = previous.#lastCall.then(() => {
        this.#state = previous.#state && { ...previous.#state, rerun: true };
      });
  }

  /** Messages go in turn, so that one that is sent again keeps its order. @param {Message} message */
  ask(message) {
    const wanted = message.id ? 1 : 0;
    this.#wanted += wanted;
    const answer = this.#lastCall
      .then(() => this.#ask(message))
      .finally(() => {
        this.#wanted -= wanted;
      });
    this.#lastCall = answer.catch(() => {});
    return answer;
  }

  /** Python gets no more of its messages. A demo that replaces it can still take its state. */
  close() {
    this.#isClosed = true;
    this.#images = {};
  }

  /** @param {Message} message @returns {Promise<[Sent, Images]>} */
  async #ask(message) {
    /** @type {Code} */
    const code = await assetJson(this.code);
    const call = { ...this.call, requests: message.requests };
    const ask = (more = {}) => {
      if (this.#isClosed) throw new Left();
      return python.ask(code, { ...call, ...more }, () => this.#wanted === 0);
    };
    try {
      let answer = this.#hasAnswered ? await ask() : undefined;
      // The demo is new, or Python has been started again, or has run the demo's cell again.
      if (!answer?.json)
        answer = await ask({ cells: this.editedCells ?? code.cells, state: this.#state });
      this.#hasAnswered = true;
      const { json, data, images } = answer;
      this.#state = nextState(this.#state, message.requests, JSON.parse(json));
      const views = Object.entries(images).map(([key, pixels]) => [
        key,
        new DataView(pixels.buffer),
      ]);
      if (views.length) this.#images = Object.fromEntries(views);
      return [
        { json, data: new DataView(data.buffer), answers: message.id, jumps: 0 },
        this.#images,
      ];
    } catch (error) {
      if (error instanceof Stopped) {
        // The student's own code, or a fit to a large file, may be the very thing that was stopped.
        const hasFile = this.#state?.hasFile || message.requests.some(isPiece);
        if (error.wasRunning && (this.editedCells || hasFile)) throw error;
      } else if (python.state === "failed" && !(error instanceof Left)) {
        await new Promise((retried) => python.addEventListener("change", retried, { once: true }));
      } else throw error;
      return this.#ask(message);
    }
  }
}

/** @param {Request} request */
function isPiece(request) {
  return request.do === "piece";
}

/** @param {State | undefined} state @param {Request[]} requests @param {Frame} frame @returns {State} */
function nextState(state, requests, frame) {
  let { file = [], arriving = [] } = state ?? {};
  for (const piece of requests.filter(isPiece)) {
    arriving = piece.at === 0 ? [piece] : [...arriving, piece];
    if (piece.last) [file, arriving] = [arriving, []];
  }
  const moved = frame.moved.filter((name) => frame.controls[name].kind !== "file");
  const hasFile = moved.length < frame.moved.length;
  const values = moved.map((name) => /** @type {const} */ ([name, frame.controls[name].value]));
  const settings = values.filter(([name]) => frame.controls[name].private);
  return {
    title: frame.title,
    values: Object.fromEntries(values),
    replaced: frame.replaced,
    file,
    fileSettings: hasFile ? Object.fromEntries(settings) : (state?.fileSettings ?? {}),
    hasFile,
    arriving,
  };
}

/** @param {unknown} error */
export function errorMessage(error) {
  if (error instanceof Stopped) return "Stopped, so the picture does not show your last change.";
  if (error instanceof Error && error.message === UPDATED) return UPDATED;
  return `This demo could not run. ${String(error).trim().split("\n").at(-1)}`;
}
