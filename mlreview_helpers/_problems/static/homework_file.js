// A homework's hand-in file: to download it, and to open it again on another device.

/** @import {Assigned, HandInFile, OpenedFile} from "./replies.js" */

import { button, html, refill } from "../../live/static/dom.js";
import { lastingStorage, parsed } from "../../live/static/storage.js";
import { handInControls } from "./hand_in.js";
import { downloadLink, filePicker } from "./json_files.js";
import { bringIntoView, counted } from "./markup.js";

const LARGEST = 1e6; // bytes, as in `hand_in.py`
const NOT_HANDED_IN =
  "Your homework is not handed in until you upload this file to your course's learning platform (such as Canvas or Moodle). This page sends nothing.";
const OUT_OF_DATE =
  "Your answers or the problems have changed since your last download. Download the file again, and upload the new one.";

export class Download {
  #status = html("div", { role: "status" });
  /** This page's last download, in case the browser stores nothing. */
  #answers = "";
  /** @type {HTMLAnchorElement | undefined} */ #link;

  /**
   * @param {string} key Under it, the browser remembers the answers in the last download.
   * @param {() => Promise<HandInFile>} makeFile
   * @param {() => void} downloaded
   * @param {(problem: number) => void} goTo
   */
  constructor(key, makeFile, downloaded, goTo) {
    this.key = key;
    /** @param {HandInFile} file */
    const save = ({ name, text, problems }) => {
      this.#answers = JSON.stringify(Object.fromEntries(problems.map((p) => [nameOf(p), p.texts])));
      if (!lastingStorage.set(key, this.#answers)) lastingStorage.remove(key);
      this.#link = downloadLink(name, text);
      this.#link.click();
      controls.clearWarning();
      downloaded();
      this.#status.focus({ preventScroll: true }); // The pressed button may have gone.
      bringIntoView(this.#status);
    };
    const controls = handInControls({
      words: ["Download the hand-in file", "Download anyway"],
      check: makeFile,
      handIn: async (file) => save(file ?? (await makeFile())),
      goTo,
    });
    this.clearWarning = controls.clearWarning;
    this.#status.tabIndex = -1;
    this.element = html("div", {}, html("p", {}, NOT_HANDED_IN), controls.element, this.#status);
  }

  /**
   * Say whether the last download is up to date.
   * @param {Assigned[]} problems @returns {boolean[][]} Whether each answer differs from it.
   */
  compare(problems) {
    const answers = lastingStorage.get(this.key) ?? this.#answers;
    /** @type {Record<string, string[]> | undefined} */
    const inFile = parsed(answers);
    const changed = problems.map((problem) =>
      problem.texts.map(
        (text, n) => Boolean(inFile) && text !== (inFile?.[nameOf(problem)]?.[n] ?? ""),
      ),
    );
    const isCurrent = !changed.flat().includes(true) && problems.every((p) => inFile?.[nameOf(p)]);
    // The link is for a browser that saves a file only when the user clicks on it.
    const link = answers === this.#answers ? this.#link : undefined;
    refill(this.#status, [Boolean(inFile), isCurrent, link?.href], () => {
      if (!inFile) return [];
      if (!isCurrent) return [html("p", { class: "mlp-warning" }, OUT_OF_DATE)];
      const words = link
        ? ["Downloaded ", link, ". ", html("b", {}, "Now upload it.")]
        : ["Your last download has these answers. ", html("b", {}, "Have you uploaded it?")];
      return [html("p", { class: "mlp-notice" }, ...words)];
    });
    return changed;
  }
}

/** @param {Assigned} assigned */
function nameOf({ sitting, repeat }) {
  return `${sitting}-${repeat}`;
}

/** @param {(text: string, replace: boolean) => Promise<OpenedFile & {error?: string}>} open */
export function fileOpener(open) {
  const status = html("div", { role: "status" });
  const clear = () => status.replaceChildren();

  /** @param {string} text @param {boolean} replace */
  async function report(text, replace) {
    const { error, kept, removed } = await open(text, replace);
    if (error) return status.replaceChildren(html("p", { class: "mlp-warning" }, error));
    const notice = html("p", { class: "mlp-notice" }, "The file is open.");
    if (removed) notice.append(` The homework no longer has ${counted(removed, "problem")} of it.`);
    status.replaceChildren(notice);
    if (!kept.length) return;
    const list = kept.map(({ problem, label }) => `${problem}${label}`).join(", ");
    notice.append(` Its answers differ from those here in ${list}. Which do you want?`);
    const useFile = button("Use the file's answers", () => report(text, true));
    const keep = button("Keep those here", () => {
      clear();
      pick.focus();
    });
    status.append(html("div", { class: "mlp-row" }, useFile, keep));
  }

  // One byte too many is enough for Python to refuse it.
  const picker = filePicker(async (file) => report(await file.slice(0, LARGEST + 1).text(), false));
  const pick = button("Open your hand-in file", () => picker.click(), { class: "mlp-link" });
  const offer = html("p", {}, "Started on another device? ", pick, picker);
  return { element: html("div", {}, offer, status), clear };
}
