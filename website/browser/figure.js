// A demo within a lesson, with its "Copy link" button.

/** @import {Frame} from "../../mlreview_helpers/live/static/types.js" */
/** @import {RemoteDemo} from "./remote.js" */

import { mount } from "../../mlreview_helpers/live/static/demo.js";
import { button, html } from "../../mlreview_helpers/live/static/dom.js";
import { LONGEST_LINK, toLink } from "../../mlreview_helpers/live/static/link.js";
import { firstFrame, whyNot } from "./remote.js";
import { pythonNews } from "./status.js";

export class Figure {
  /** @type {Frame | undefined} */ #frame;
  /** @type {Promise<void> | undefined} */ #first;
  #said = html("span", { role: "status" });

  /** @param {HTMLElement} element @param {RemoteDemo} remote @param {boolean} edited Whether its code is not the page's. */
  constructor(element, remote, edited = false) {
    this.element = element;
    this.remote = remote;
    this.edited = edited;
    this.demo = mount(
      element,
      (message) =>
        remote.ask(message).then(
          (answer) => this.#show(answer),
          (error) => this.demo.fail(message.id, whyNot(error)),
        ),
      pythonNews,
    );
    if (element.id)
      element.append(
        html(
          "figcaption",
          {},
          this.#said,
          button("Copy link", () => this.#copyLink()),
        ),
      );
  }

  /** Paint what the build computed. */
  showFirstFrame() {
    this.#first ??= firstFrame(String(this.element.dataset.frame)).then(
      (first) => (this.#frame ? undefined : this.#show(first)),
      (error) => this.demo.fail("", whyNot(error)),
    );
    return this.#first;
  }

  /** Have Python build the demo now, so that the first move is quick. */
  warmUp() {
    this.remote.ask({ id: "", requests: [] }).then(
      (answer) => this.#show(answer),
      () => {},
    );
  }

  /** @param {Parameters<Figure["demo"]["show"]>} answer */
  #show(answer) {
    this.#frame = this.demo.show(...answer).frame;
    this.element.dataset.painted = "";
    if (this.#said.firstChild) this.#said.replaceChildren();
  }

  async #copyLink() {
    const link = toLink(this.element.id, this.#frame, this.edited);
    if (link.length > LONGEST_LINK)
      return this.#said.replaceChildren("These data are too long for a link.");
    const address = new URL(link, location.href).href;
    const warning = this.edited ? " It holds the settings, but not your changes to the code." : "";
    try {
      await navigator.clipboard.writeText(address);
      this.#said.replaceChildren(`Copied.${warning}`);
    } catch {
      const box = html("input", { readonly: "", value: address, "aria-label": "link to copy" });
      this.#said.replaceChildren(box, warning);
      box.select();
    }
  }
}
