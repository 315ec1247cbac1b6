// The controls. They send an index or typed text, and show the value that Python took from it.

/** @import {Control} from "./types.js" */
/** @typedef {(value: number | string | boolean) => void} Change */
/** `moving`: the user has moved it since this frame. @typedef {{element: HTMLElement, show(control: Control, moving: boolean): void, stop?(): void}} Row */

import { ARROWS, ariaNumber, button, clamp, html, refill, set } from "./dom.js";

// A number box has room for the usual stops of a slider, so that a drag does not resize the row.
const USUAL_CHARACTERS = 7;

/** @type {Record<string, (control: Control, change: Change) => Row>} */
export const ROWS = { slider, seed, choice, switch: toggle, text: textBox };

/** @param {Control} first @param {Change} change @returns {Row} */
function slider(first, change) {
  let control = first;
  let index = first.index;
  let timer = 0;
  const name = html("span", { class: "mlr-name", "aria-hidden": "true" });
  const range = html("input", { type: "range", min: "0" });
  /** @param {number} to */
  const moveTo = (to) => {
    index = clamp(to, 0, control.last);
    range.valueAsNumber = index;
    change(index);
  };
  /** From between two stops, the first step goes to the nearer one on that side. @param {number} by */
  const step = (by) => {
    if (by > 0 && index < control.last) moveTo(Math.floor(index + 1e-9) + by);
    if (by < 0 && index > 0) moveTo(Math.min(Math.ceil(index - 1e-9) + by, control.last));
  };
  /** @param {boolean} on */
  const run = (on) => {
    clearInterval(timer);
    timer = on
      ? setInterval(() => (index < control.last ? step(1) : run(false)), control.interval)
      : 0;
    if (on && index >= control.last) moveTo(0);
    set(play, { "aria-label": on ? "pause" : "play" });
  };
  const play = button("", () => run(!timer), { class: "mlr-play", "aria-label": "play" });
  const box = numberBox(change, step);
  range.addEventListener("input", () => moveTo(range.valueAsNumber));
  range.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || event.altKey) return;
    event.preventDefault();
    step((ARROWS[event.key][0] + ARROWS[event.key][1]) * (event.shiftKey ? 10 : 1));
  });
  return {
    element: html(
      "div",
      { class: "mlr-control mlr-slider" },
      name,
      range,
      box.element,
      ...(first.interval ? [play] : []),
    ),
    stop: () => run(false),
    show(now, moving) {
      control = now;
      set(name, { text: now.label });
      set(range, {
        max: now.last,
        "aria-label": now.label,
        "aria-valuemin": ariaNumber(Math.min(now.ends[0], Number(now.value))),
        "aria-valuemax": ariaNumber(Math.max(now.ends[1], Number(now.value))),
        "aria-valuenow": ariaNumber(Number(now.value)),
        "aria-valuetext": now.text,
      });
      box.show(now, moving);
      if (!moving) range.valueAsNumber = index = now.index;
    },
  };
}

/** @param {Control} first @param {Change} change @returns {Row} */
function seed(first, change) {
  let value = Number(first.value);
  /** @param {number} by */
  const step = (by) => {
    value = Math.max(0, value + by);
    change(String(value));
  };
  const name = html("span", { class: "mlr-name", "aria-hidden": "true" });
  const box = numberBox(change, step);
  return {
    element: html(
      "div",
      { class: "mlr-control mlr-seed" },
      name,
      box.element,
      button("new sample", () => step(1)),
    ),
    show(now, moving) {
      set(name, { text: now.label });
      box.show(now, moving);
      if (!moving) value = Number(now.value);
    },
  };
}

/** @param {Change} change @param {(by: number) => void} step @returns {Row} */
function numberBox(change, step) {
  const box = html("input", {
    type: "text",
    class: "mlr-number",
    autocomplete: "off",
    spellcheck: "false",
  });
  let typing = false;
  let text = "";
  let characters = USUAL_CHARACTERS;
  const fit = () => {
    // A minus sign is wider than a digit.
    const needed = box.value.length + (box.value.match(/−/g)?.length ?? 0) / 2;
    // Shrinking during a drag would move the slider under the pointer.
    const isDragged = box.parentElement?.matches(":active");
    characters = Math.max(needed, isDragged ? characters : USUAL_CHARACTERS);
    set(box, {
      style: `--characters:${characters}`,
      "data-long": characters > USUAL_CHARACTERS ? "" : undefined,
    });
  };
  /** @param {boolean} keep */
  const finish = (keep) => {
    if (typing && keep) change(box.value);
    else box.value = text;
    typing = false;
    fit();
  };
  box.addEventListener("input", () => {
    typing = true;
    fit();
  });
  box.addEventListener("focus", () => box.select());
  box.addEventListener("blur", () => typing && finish(true));
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === "Escape") finish(event.key === "Enter");
    if (!ARROWS[event.key]?.[1]) return;
    event.preventDefault();
    finish(false);
    step(ARROWS[event.key][1]);
  });
  return {
    element: box,
    show(now) {
      text = now.text;
      // A phone's number pad has no minus sign.
      set(box, {
        "aria-label": `${now.label}, as a number`,
        inputmode: now.ends[0] < 0 ? "text" : "decimal",
      });
      if (!typing && box.value !== text) box.value = text;
      fit();
    },
  };
}

/** @param {Control} _first @param {Change} change @returns {Row} */
function choice(_first, change) {
  const name = html("span", { class: "mlr-name" });
  const list = html("select");
  list.addEventListener("change", () => change(list.selectedIndex));
  return {
    element: html("label", { class: "mlr-control" }, name, list),
    show(now, moving) {
      set(name, { text: now.label });
      set(list, { "aria-label": now.label });
      refill(list, now.options, () => now.options.map((option) => html("option", {}, option)));
      if (!moving && list.selectedIndex !== now.index) list.selectedIndex = now.index;
    },
  };
}

/** @param {Control} _first @param {Change} change @returns {Row} */
function toggle(_first, change) {
  const name = html("span");
  const box = html("input", { type: "checkbox" });
  box.addEventListener("change", () => change(box.checked));
  return {
    element: html("label", { class: "mlr-control" }, box, name),
    show(now, moving) {
      set(name, { text: now.label });
      if (!moving) box.checked = Boolean(now.value);
    },
  };
}

/** @param {Control} _first @param {Change} change @returns {Row} */
function textBox(_first, change) {
  const name = html("span", { class: "mlr-name" });
  const box = html("textarea", { rows: "1", spellcheck: "false", autocapitalize: "off" });
  // A hidden copy of the text's start gives the box its height.
  const frame = html("span", { class: "mlr-growing" }, box);
  const grow = () => set(frame, { "data-text": box.value.slice(0, 3000) });
  box.addEventListener("input", () => {
    grow();
    change(box.value);
  });
  return {
    element: html("label", { class: "mlr-control mlr-text" }, name, frame),
    show(now, moving) {
      set(name, { text: now.label });
      set(box, { placeholder: now.hint, "aria-label": now.label });
      if (!moving && box.value !== now.value) box.value = String(now.value);
      grow();
    },
  };
}
