// The lecture's keys, and the help that lists them.

/** @import {Lecture} from "./lecture.js" */

import { html } from "../../live/static/dom.js";

const HELP = [
  ["Page Down, Page Up", "one step on or back: an answer, or else a slide. A remote sends these"],
  ["Shift with those", "the next or the previous slide, with nothing revealed"],
  ["R", "reveal the answer or its next step; after the last, hide it again"],
  ["1 to 9, and 0", "a scene, and reset"],
  ["Q", "a QR code of this demo and its settings"],
  ["Tab, arrow keys", "pick a slider or a ring, and move it"],
  ["?", "this help"],
  ["Enter or Esc", "leave a box. While the cursor is in one, digits and letters are typed there"],
];

export function helpTable() {
  const rows = HELP.map(([keys, action]) =>
    html("tr", {}, html("th", {}, keys), html("td", {}, action)),
  );
  return html("table", {}, html("caption", {}, "Keys"), ...rows);
}

/** @param {Document | HTMLElement} scope @param {Lecture} lecture */
export function listenForKeys(scope, lecture) {
  /** @param {Event} event */
  const listener = (event) => {
    if (!(event instanceof KeyboardEvent) || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, target } = event;
    const box =
      target instanceof HTMLElement &&
      target.matches("textarea, [type=text], [type=number]") &&
      target;
    if (box && (key === "Escape" || (key === "Enter" && box.localName === "input"))) {
      const slider = box.parentElement?.querySelector("[type=range]");
      // Later, when the box has dealt with the key itself.
      setTimeout(() => (slider instanceof HTMLElement ? slider.focus() : box.blur()));
    }
    if (key === "PageDown" || key === "PageUp")
      lecture[event.shiftKey ? "turnPage" : "step"](key === "PageDown" ? 1 : -1);
    else if (box) return;
    else if (key.toLowerCase() === "r") lecture.reveal();
    else if (/^\d$/.test(key)) lecture.scene(Number(key));
    else if (key.toLowerCase() === "q") lecture.showQrCode();
    else if (key === "?") lecture.help();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  scope.addEventListener("keydown", listener, { capture: true });
}
