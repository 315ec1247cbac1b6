// JSON files that the student saves or opens.

import { html } from "../../live/static/dom.js";

/** A click on it saves the text. @param {string} name @param {string} text */
export function downloadLink(name, text) {
  const file = new Blob([text], { type: "application/json" });
  return html("a", { href: URL.createObjectURL(file), download: name }, name);
}

/** A hidden input. A click on it asks for a file. @param {(file: File) => void} picked */
export function filePicker(picked) {
  const picker = html("input", { type: "file", accept: ".json,application/json", hidden: "" });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) picked(file);
  });
  return picker;
}
