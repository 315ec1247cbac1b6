// The page's side of the Python worker. `runtime/calls.py` answers the calls.

/**
 * @typedef {[key: string, source: string][]} Cells
 * @typedef {{name: string, cells: Cells, files: Record<string, string>}} Code
 * @typedef {{cells: Cells, key: string}} RunCall
 * @typedef {{edited: boolean, key: string, demo: number, requests: object[], cells?: Cells, state?: object}} FrameCall
 * @typedef {{practice: object, stored: Record<string, string>, edited?: boolean, origin?: object}} PracticeCall
 * @typedef {{json: string, data: Uint8Array, images: Record<string, Uint8Array>}} Answer
 *
 * @typedef {object} Job
 * @property {{call: {notebook: string, demo?: number, edited?: boolean}, files: Record<string, string>}} message
 * @property {() => boolean} canWait Whether nobody waits for it, so that other calls may go first.
 * @property {(answer: Answer) => void} resolve
 * @property {(error: Error) => void} reject
 */

import { asset, isOutdated, keepForOffline, root, settings, UPDATED } from "./site.js";

// Milliseconds for which the code of a page that was left may go on, before Python starts again.
const PATIENCE = { publishedDemo: 10000, otherCode: 2000 };
// An embedded demo decides itself when Python runs, and makes no copy of the site for use offline.
const IS_EMBEDDED = "embed" in settings;

/** The call belongs to a page that was left, or to a demo that was removed. */
export class Left extends Error {}

/** The call was waiting when Python was ended. */
export class Stopped extends Error {
  /** Whether Python was working on this call, and not on an earlier one. */
  wasRunning = false;
}

class Python extends EventTarget {
  /** @type {"unstarted" | "starting" | "ready" | "failed"} */ state = "unstarted";
  /** Why it has failed. */
  error = "";
  /** How far a long call has come. */
  progress = "";
  /** @type {Worker | undefined} */ #worker;
  /** The worker gets one call at a time, so that the others can be dropped or put off. @type {Job[]} */
  #waiting = [];
  /** @type {Job | undefined} */ #running;
  #patience = 0;
  #askedToStore = false;

  constructor() {
    super();
    // A page that is left is frozen for the Back button. In Firefox, a worker that is frozen in
    // the middle of a download keeps the next page from getting the same file.
    addEventListener("pagehide", () => this.state === "starting" && this.#worker?.terminate());
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted && this.state === "starting") this.stop();
    });
  }

  get busy() {
    return this.state === "ready" && Boolean(this.#running);
  }

  /** Whether it has started, and no call is left. */
  get idle() {
    return this.state === "ready" && !this.#running && !this.#waiting.length;
  }

  start() {
    if (this.#worker) return;
    this.#setState("starting");
    const worker = new Worker(asset("python-worker.js"), { type: "module" });
    this.#worker = worker;
    worker.onerror = ({ message }) =>
      this.#fail(message ?? "Its script could not be loaded. Check the network.");
    worker.onmessage = ({ data }) => {
      if (data.about === "start") data.error ? this.#fail(data.error) : this.#setState("ready");
      else if (data.about === "store") keepForOffline();
      else if (data.about === "call") this.#finish(data);
      // Otherwise something of that notebook could reach the next one.
      else if (data.about === "leave" && data.error) this.stop();
      this.progress = data.progress ?? "";
      this.#next();
    };
    const folder = new URL(`${settings.python}/`, root).href;
    worker.postMessage({ about: "start", folder, course: asset("course/") });
  }

  /** The only way to interrupt a worker is to end it. A new one starts at once. */
  stop() {
    this.#running?.reject(Object.assign(new Stopped(), { wasRunning: true }));
    this.#reject(new Stopped());
    this.#restart();
  }

  /** End the worker, to free its memory. Calls wait for the next `start`. */
  pause() {
    if (!this.#worker) return;
    if (this.#running) this.#waiting.unshift(this.#running);
    this.#end();
    this.#setState("unstarted");
  }

  /**
   * @param {Code} code
   * @param {RunCall | FrameCall | PracticeCall | {slide: object}} call
   * @param {Job["canWait"]} canWait
   * @returns {Promise<Answer>}
   */
  ask({ name, files }, call, canWait = () => false) {
    if (this.state === "failed") return Promise.reject(new Error(this.error));
    if (!IS_EMBEDDED) this.start();
    const addresses = Object.entries(files).map(([file, where]) => [file, asset(where)]);
    const message = { call: { notebook: name, ...call }, files: Object.fromEntries(addresses) };
    return new Promise((resolve, reject) => {
      this.#waiting.push({ message, canWait, resolve, reject });
      this.#next();
    });
  }

  /** Forget a notebook whose page is left. Its calls fail with `Left`. @param {string} notebook */
  leave(notebook) {
    const isItsCall = (/** @type {Job} */ job) => job.message.call.notebook === notebook;
    for (const job of this.#waiting.filter(isItsCall)) job.reject(new Left());
    this.#waiting = this.#waiting.filter((job) => !isItsCall(job));
    if (this.#running && isItsCall(this.#running)) {
      this.#running.reject(new Left());
      const { demo, edited } = this.#running.message.call;
      const patience = demo === undefined || edited ? PATIENCE.otherCode : PATIENCE.publishedDemo;
      this.#patience ||= window.setTimeout(() => this.#restart(), patience);
    }
    if (this.state === "ready") this.#worker?.postMessage({ about: "leave", notebook });
  }

  /** @param {Answer & {error?: string, fatal?: boolean}} answer */
  #finish(answer) {
    const job = this.#running;
    this.#running = undefined;
    clearTimeout(this.#patience);
    this.#patience = 0;
    if (answer.fatal) this.#restart();
    answer.error ? job?.reject(new Error(answer.error)) : job?.resolve(answer);
  }

  #next() {
    if (this.state === "ready" && !this.#running) {
      const urgent = this.#waiting.findIndex((job) => !job.canWait());
      [this.#running] = this.#waiting.splice(Math.max(urgent, 0), 1);
      if (this.#running) {
        this.#worker?.postMessage({ about: "call", ...this.#running.message });
      } else if (!this.#askedToStore && !IS_EMBEDDED) {
        // The copy for use offline would slow the first answers.
        this.#askedToStore = true;
        this.#worker?.postMessage({ about: "store" });
      }
    }
    this.dispatchEvent(new Event("change"));
  }

  /** The calls that wait go to the new worker. */
  #restart() {
    this.#end();
    this.start();
  }

  /** @param {string} cause */
  async #fail(cause) {
    const outdated = await isOutdated();
    if (this.state === "failed") return;
    const why =
      location.protocol === "file:"
        ? "The pages must come from a web server."
        : cause.trim().split("\n").at(-1);
    this.error = outdated ? UPDATED : `Python could not start. ${why}`;
    this.#setState("failed");
    this.#reject(new Error(this.error));
    this.#end();
  }

  /** @param {Error} error */
  #reject(error) {
    for (const job of [this.#running, ...this.#waiting.splice(0)]) job?.reject(error);
  }

  #end() {
    this.#worker?.terminate();
    this.#worker = this.#running = undefined;
    clearTimeout(this.#patience);
    this.#patience = 0;
    this.#askedToStore = false;
  }

  /** @param {Python["state"]} state */
  #setState(state) {
    this.state = state;
    settings.pythonState = state;
    this.dispatchEvent(new Event("change"));
  }
}

export const python = new Python();
