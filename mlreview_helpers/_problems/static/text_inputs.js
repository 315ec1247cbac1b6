// Answers that are typed: one line, the lines of a derivation, or an explanation in words.

/** @import {MakeInput} from "./inputs.js" */

import { button, html } from "../../live/static/dom.js";

export const AS_TYPED = {
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
};
// Each is the key's label and what it types.
const DERIVATION_KEYS = [
  ["Σₙ", "sum_n "],
  ["_n", "_n"],
  ["ᵀ", "^T"],
  ["⁻¹", "^-1"],
  ["²", "^2"],
  ["‖", "||"],
  ...[..."=+−/^()"].map((sign) => [sign, sign]),
  ["ln", "ln("],
  ["exp", "exp("],
];

/** @type {MakeInput} */
export function textBox(part, text, changed) {
  const input = html("input", { type: "text", inputmode: "decimal", enterkeyhint: "done" });
  // A phone's number pad has digits and little else, so these keys are the rest.
  const extra = { vector: [";"], formula: [...part.variables, "exp("] }[String(part.form)];
  const keys = [...(extra ?? []), ..."−+*/^()", "ln(", ...(extra ? [] : ["log2(", "√("])];
  const letters = button("abc", () => {
    input.inputMode = input.inputMode === "text" ? "decimal" : "text";
    letters.textContent = input.inputMode === "text" ? "123" : "abc";
    input.blur();
    input.focus();
  });
  const labelled = keys.map((key) => [key.replace(/(?<=.)\(/, ""), key]);
  return box(input, part, text, changed, keyPad(input, labelled, letters));
}

/** @type {MakeInput} */
export function derivationBox(part, text, changed) {
  const input = growingArea(2);
  const keys = [...part.variables.map((symbol) => [symbol, symbol]), ...DERIVATION_KEYS];
  const pad = keyPad(input, keys);
  pad.classList.add("mlp-symbols");
  return box(input, part, text, changed, pad);
}

/** @type {MakeInput} */
export function wordsBox(part, text, changed) {
  const input = growingArea(4);
  input.maxLength = part.longest;
  return box(input, part, text, changed);
}

/** @param {number} rows The fewest. */
function growingArea(rows) {
  const area = html("textarea", { rows: `${rows}` });
  const grow = () => {
    if (area.scrollHeight > area.clientHeight) area.style.height = `${area.scrollHeight + 2}px`;
  };
  area.addEventListener("input", grow);
  requestAnimationFrame(grow); // For a stored text, once the box is on the page.
  return area;
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {Parameters<MakeInput>[0]} part
 * @param {string} text
 * @param {() => void} changed
 * @param {HTMLElement} [pad] A box with keys is for mathematics, which must not be corrected.
 */
function box(input, part, text, changed, pad) {
  for (const [name, value] of Object.entries(pad ? AS_TYPED : {})) input.setAttribute(name, value);
  input.placeholder = part.hint;
  input.setAttribute("aria-label", `answer ${part.label}`.trim());
  input.value = text;
  input.addEventListener("input", changed);
  return { element: html("div", { class: "mlp-box" }, input, pad ?? ""), text: () => input.value };
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {string[][]} keys
 * @param {HTMLElement[]} others
 */
function keyPad(input, keys, ...others) {
  const buttons = keys.map(([label, typed]) =>
    button(label, () => {
      input.setRangeText(typed, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
      input.focus();
      input.dispatchEvent(new Event("input"));
    }),
  );
  const pad = html("div", { class: "mlp-keys" }, ...buttons, ...others);
  for (const key of pad.children) key.setAttribute("tabindex", "-1");
  pad.addEventListener("mousedown", (event) => event.preventDefault()); // The box keeps the focus.
  // The keys stay until another box has the focus. Hiding them on blur would move a tapped button.
  input.addEventListener("focus", () => {
    for (const other of input.closest(".mlp-view")?.querySelectorAll(".mlp-keys") ?? [])
      other.classList.toggle("mlp-open", other === pad);
  });
  return pad;
}
