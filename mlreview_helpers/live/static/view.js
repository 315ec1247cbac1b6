// A demo as a Jupyter widget.

/** @import {Model} from "./types.js" */

import { mount } from "./demo.js";
import { SavedSettings } from "./saved.js";

/** @param {Model} model @param {HTMLElement} host */
export function render(model, host) {
  const demo = mount(host, (message) => {
    saved.touch();
    model.send(message);
  });
  const saved = new SavedSettings(model, demo.send);
  host.addEventListener("input", () => saved.touch()); // A number is sent only when it is complete.
  demo.addButtons(saved.buttons);
  const show = () => saved.show(demo.show(model.get("frame"), model.get("images")).frame);
  model.on("change:frame", show);
  show();
  return () => {
    model.off("change:frame", show);
    demo.remove();
  };
}
