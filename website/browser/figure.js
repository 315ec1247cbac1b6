// A demo within a lesson, with its buttons that copy a link and the embed code.

/** @import {Frame, Message} from "../../mlreview_helpers/live/static/types.js" */
/** @import {RemoteDemo} from "./remote.js" */

import { mount } from "../../mlreview_helpers/live/static/demo.js";
import { button, html } from "../../mlreview_helpers/live/static/dom.js";
import { LONGEST_LINK, leftOut, toLink } from "../../mlreview_helpers/live/static/link.js";
import { embedAdvice, embedCode } from "./embed-code.js";
import { FrameSource } from "./frame-source.js";
import { errorMessage } from "./remote.js";
import { pythonNews } from "./status.js";

const WAITING = "Not copied yet. The link is made as soon as Python has drawn your changes.";
const WITHOUT_CODE = "The link leaves out your changes to the code.";

export class Figure {
  /** @type {Frame | undefined} */ #frame;
  /** @type {Promise<void> | undefined} */ #first;
  #source;
  #linkStatus = html("span", { role: "status" });
  /** Whether the frame shows all of the user's moves. */ #settled = true;
  /** What to copy once it does. @type {"link" | "embed code" | undefined} */ #wanted;

  /** @param {HTMLElement} element @param {RemoteDemo} remote @param {boolean} edited Whether its code is not the page's. */
  constructor(element, remote, edited = false) {
    this.element = element;
    this.remote = remote;
    this.edited = edited;
    this.#source = new FrameSource(remote, element.dataset.frame, (answer, from) => {
      element.dataset.painted = from;
      this.#show(answer);
    });
    this.demo = mount(element, (message) => this.#deliver(message), pythonNews);
    if (element.id)
      element.append(
        html(
          "figcaption",
          {},
          this.#linkStatus,
          button("Copy link", () => this.#copy("link")),
          button("Copy embed code", () => this.#copy("embed code")),
        ),
      );
  }

  /** Paint what the build computed. */
  showFirstFrame() {
    this.#first ??= this.#source
      .showBuilt()
      .catch((error) => this.demo.fail("", errorMessage(error)));
    return this.#first;
  }

  /** Have Python build the demo now, so that the first move is quick. */
  warmUp() {
    this.#source.warmUp();
  }

  /** Stop its players and observers, and drop its messages to Python. */
  remove() {
    this.#source.close();
    this.demo.remove();
    this.#wanted = undefined;
  }

  /** @param {Parameters<Figure["demo"]["show"]>} answer */
  #show(answer) {
    const { frame, settled } = this.demo.show(...answer);
    this.#frame = frame;
    this.#settled = settled;
    if (this.#wanted) this.#copy(this.#wanted);
  }

  /** @param {Message} message */
  async #deliver(message) {
    this.#settled = false;
    if (this.#linkStatus.firstChild && !this.#wanted) this.#linkStatus.replaceChildren();
    try {
      await this.#source.deliver(message);
    } catch (error) {
      this.#settled = true;
      this.demo.fail(message.id, errorMessage(error));
      if (this.#wanted) this.#linkStatus.replaceChildren("Nothing was copied.");
      this.#wanted = undefined;
    }
  }

  /** @param {"link" | "embed code"} what */
  async #copy(what) {
    // Only Python knows the values that the user's moves lead to.
    this.#wanted = this.#settled ? undefined : what;
    if (this.#wanted) return this.#linkStatus.replaceChildren(WAITING);
    const link = toLink(this.element.id, this.#frame, this.edited);
    if (link.length > LONGEST_LINK)
      return this.#linkStatus.replaceChildren("These data are too long for a link.");
    const text = what === "link" ? new URL(link, location.href).href : this.#embedCode(link);
    const warning = [
      leftOut(this.#frame),
      this.edited ? WITHOUT_CODE : "",
      what === "link" ? "" : embedAdvice(),
    ].join(" ");
    try {
      await navigator.clipboard.writeText(text);
      this.#linkStatus.replaceChildren(`Copied. ${warning}`.trim());
    } catch {
      const box = html("input", { readonly: "", value: text, "aria-label": `${what} to copy` });
      this.#linkStatus.replaceChildren("Copy this: ", box, ` ${warning}`);
      box.select();
    }
  }

  /** @param {string} link */
  #embedCode(link) {
    const notebook = this.element.closest("[data-notebook]")?.getAttribute("data-notebook");
    const title = this.element.querySelector(".demo-title")?.textContent;
    return embedCode(String(notebook), link, title ? `Demo: ${title}` : "Demo");
  }
}
