// The student's ID for a homework: the form that asks for it, and what the browser remembers.

/** @import {Host} from "./replies.js" */

import { button, html } from "../../live/static/dom.js";
import { lastingStorage, tabStorage } from "../../live/static/storage.js";
import { MAIN, newName } from "./markup.js";
import { AS_TYPED } from "./text_inputs.js";

const ABOUT =
  "Type it as your course has it. It fixes your numbers. Spaces, letter case and zeros at the start do not matter.";
const ABOUT_CORRECTING =
  "Another ID has other numbers, so you will have to do most problems again. Answers are copied only where the whole problem stays the same. To get all of them back, type the present ID again.";

/** A reload goes straight on. A new tab only offers the last ID, as the computer may be shared. */
export class IdMemory {
  #lastKey;

  /** @param {Host} host @param {string} homework */
  constructor({ site = "jupyter" }, homework) {
    this.key = `mlreview ${site} homework ${homework}`;
    this.#lastKey = `mlreview ${site} student ID`;
  }

  get inThisTab() {
    return tabStorage.get(this.key) ?? "";
  }

  get last() {
    return lastingStorage.get(this.#lastKey) ?? "";
  }

  /** @param {string} id */
  remember(id) {
    tabStorage.set(this.key, id);
    lastingStorage.set(this.#lastKey, id);
  }

  forget() {
    tabStorage.remove(this.key);
    lastingStorage.remove(this.#lastKey);
  }
}

/**
 * @param {string} offered
 * @param {(id: string) => Promise<string>} open It gives the cause if the ID is refused.
 * @param {() => void} [cancel] It is given when an ID is being corrected.
 */
export function idForm(offered, open, cancel) {
  const name = `mlp-${newName()}`;
  const described = { "aria-describedby": `${name}-about`, enterkeyhint: "go" };
  const input = html("input", { type: "text", id: name, ...described, ...AS_TYPED });
  input.value = offered;
  const warning = html("p", { class: "mlp-warning", role: "alert" });
  const submit = async () => {
    warning.textContent = "";
    warning.textContent = await open(input.value);
    if (warning.textContent) input.focus();
  };
  // Not a <form>: a host's sandboxed frame may forbid those.
  input.addEventListener("keydown", ({ key, shiftKey, isComposing }) => {
    if (key === "Enter" && !shiftKey && !isComposing) submit();
  });
  const buttons = cancel
    ? [button("Use this ID", submit, MAIN), button("Cancel", cancel)]
    : [button("Open my problems", submit, MAIN)];
  const element = html(
    "div",
    { class: "mlp-id-form" },
    html("h2", {}, html("label", { for: name }, "Your student ID")),
    html("p", { id: `${name}-about` }, cancel ? ABOUT_CORRECTING : ABOUT),
    html("div", { class: "mlp-row" }, input, ...buttons),
    warning,
  );
  return { element, input };
}

/** @param {string} id */
export const shownId = (id) => html("bdi", { class: "mlp-id", translate: "no" }, id);
