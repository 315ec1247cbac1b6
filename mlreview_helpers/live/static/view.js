// A demo as a Jupyter widget.

/** @import {Model} from "./types.js" */

import { mount } from "./demo.js";

/** @param {Model} model @param {HTMLElement} host */
export function render(model, host) {
  const demo = mount(host, (message) => model.send(message));
  const show = () => demo.show(model.get("frame"), model.get("images"));
  model.on("change:frame", show);
  show();
  return () => {
    model.off("change:frame", show);
    demo.remove();
  };
}
