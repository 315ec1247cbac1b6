// Where a demo's frames come from: the build while Python is starting, and then Python.

/** @import {Images, Message, Request, Sent} from "../../mlreview_helpers/live/static/types.js" */
/** @import {RemoteDemo} from "./remote.js" */

import { BuiltFrames } from "./built.js";
import { python } from "./python.js";

export class FrameSource {
  /** Until Python has answered. @type {BuiltFrames | undefined} */ #built;
  /** All that the user has done until then. @type {Request[]} */ #requests = [];
  /** The latest built frame on the screen. @type {[Sent, Images] | undefined} */ #lastBuilt;
  #sent = 0; // Messages are numbered from 1.
  #shown = 0; // The message that the frame on the screen answers.
  #isClosed = false;

  /**
   * @param {RemoteDemo} remote
   * @param {string | undefined} file That of its first frame, if it is a demo as published.
   * @param {(answer: [Sent, Images], from: "build" | "python") => void} show
   */
  constructor(remote, file, show) {
    this.remote = remote;
    this.#built = file ? new BuiltFrames(file) : undefined;
    this.show = show;
  }

  /** Show what the build has made, unless Python has answered. */
  async showBuilt() {
    const first = await this.#built?.first();
    if (first && this.#built) this.show(this.#lastBuilt ?? first, "build");
  }

  fetchScenes() {
    if (python.state !== "ready") this.#built?.fetchScenes();
  }

  warmUp() {
    this.fetchScenes();
    this.#askPython({ id: "", requests: [] }, this.#sent).catch(() => {});
  }

  /** Python gets every message, so it ends in the state that a built frame showed. @param {Message} message */
  async deliver(message) {
    this.#sent += 1;
    if (this.#built) this.#requests.push(...message.requests);
    if (python.state !== "ready") this.#askBuild(message, this.#sent).catch(() => {});
    await this.#askPython(message, this.#sent).catch((error) => {
      if (!this.#isClosed) throw error;
    });
  }

  close() {
    this.#isClosed = true;
    this.#dropBuilt();
    this.remote.close();
  }

  /** @param {Message} message @param {number} number */
  async #askBuild({ id }, number) {
    const answer = await this.#built?.after([...this.#requests]);
    if (!answer || !this.#built || number < this.#shown) return;
    this.#shown = number;
    this.#lastBuilt = answer;
    this.show([{ ...answer[0], answers: id }, answer[1]], "build");
  }

  /** @param {Message} message @param {number} number */
  async #askPython(message, number) {
    const answer = await this.remote.ask(message);
    if (this.#isClosed || number < this.#shown) return; // A later message has a built frame.
    this.#shown = number;
    this.#dropBuilt();
    this.show(answer, "python");
  }

  #dropBuilt() {
    this.#built = this.#lastBuilt = undefined;
    this.#requests = [];
  }
}
