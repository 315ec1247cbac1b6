// The entry for `stage.py` when it shows a demo as a slide does, with the answer hidden.

/** @import {Model} from "../mlreview_helpers/live/static/types.js" */

import { mount } from "../mlreview_helpers/live/static/demo.js";

/** @param {Model} model @param {HTMLElement} host */
export function render(model, host) {
  const demo = mount(host, (message) => model.send(message));
  demo.hideAnswer(true);
  Object.assign(window, { hideAnswer: demo.hideAnswer });
  const show = () => demo.show(model.get("frame"), model.get("images"));
  model.on("change:frame", show);
  show();
}
