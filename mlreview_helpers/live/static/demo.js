// A whole demo on the page. With any host, messages go to `deliver`, and frames come to `show`.

/** @import {Frame, Images, Message, Request, Send, Sent} from "./types.js" */
/** @import {Row} from "./controls.js" */
/** @import {Tool} from "./handles.js" */

import { Buttons } from "./buttons.js";
import { ROWS } from "./controls.js";
import { html, keepKeys, set } from "./dom.js";
import { FileBox } from "./files.js";
import { Outbox } from "./outbox.js";
import { Picture } from "./picture.js";
import { Readout } from "./readout.js";
import { keepInPlace, watchScreen } from "./screen.js";
import { decode } from "./wire.js";

const LATE = "Waiting for Python. If no cell is running, run this one again.";
const OVERRULED = "You have edited the points. Move this to get new ones.";

/**
 * @param {HTMLElement} host
 * @param {(message: Message) => void} deliver
 * @param {() => (Node | string)[]} whyLate What to say while an answer is overdue.
 */
export function mount(host, deliver, whyLate = () => [LATE]) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  const stopPlayers = () => {
    for (const row of rows.values()) row.stop?.();
  };
  const notice = html("p", { class: "mlr-notice", role: "status" });
  /** @param {boolean} late */
  const showLate = (late) => {
    if (late || notice.firstChild) notice.replaceChildren(...(late ? whyLate() : []));
    set(root, { "data-late": late ? "" : undefined });
  };
  const outbox = new Outbox(deliver, showLate);
  let removed = false;
  /** The button whose answer is awaited. @type {Element | undefined} */
  let pressed;
  /** The latest request that can change a control. @type {Request | undefined} */
  let lastMove;
  /** @type {Send} */
  const send = (request) => {
    if (removed) return;
    if (request.do !== "show") lastMove = request;
    if (["scene", "reset", "restore_saved"].includes(request.do)) stopPlayers();
    picture.smooth =
      request.do === "set"
        ? typeof request.value === "number" && Boolean(rows.get(request.name)?.stop)
        : ["drag", "nudge"].includes(request.do);
    outbox.send(request);
    set(root, { "data-waiting": "" });
  };
  /** @type {Tool} */
  const tool = { tap: "", adds: [] };
  const picture = new Picture(send, tool);
  const buttons = new Buttons(send, tool);
  const controls = html("div", { class: "mlr-controls" });
  const readout = new Readout();
  const caption = html("p", { role: "status" });
  const error = html("p", { class: "mlr-error", role: "alert" });
  const root = html(
    "div",
    { class: "mlr-demo", role: "group" },
    picture.element,
    html("div", { class: "mlr-side" }, controls, readout.element),
    buttons.element,
    html("div", { class: "mlr-caption" }, notice, error, caption),
  );
  const releases = [keepKeys(root), watchScreen(root)];
  buttons.element.addEventListener("click", ({ target }) => {
    pressed = (outbox.busy && target instanceof Element && target.closest("button")) || undefined;
  });
  host.append(html("div", { class: "mlr-host" }, root));

  /** @type {FileBox | undefined} */
  let fileBox;
  /** @param {Frame} frame */
  function showFile(frame) {
    const name = Object.keys(frame.controls).find((key) => frame.controls[key].kind === "file");
    if (!name) return;
    if (!fileBox) {
      fileBox = new FileBox(name, send);
      buttons.element.after(fileBox.element);
      root.classList.add("mlr-with-file");
    }
    fileBox.show(frame);
    set(root, { "data-cleared": frame.cleared ? "" : undefined });
  }

  /** @param {Frame} frame */
  function showControls(frame) {
    const overruled = Object.values(frame.controls).flatMap((control) => control.overrules ?? []);
    for (const [name, control] of Object.entries(frame.controls)) {
      const row =
        rows.get(name) ??
        ROWS[control.kind]?.(control, (value) => send({ do: "set", name, value }));
      if (!row) continue;
      if (!rows.has(name)) (control.setting ? fileBox?.settings : controls)?.append(row.element);
      rows.set(name, row);
      row.show(control, outbox.hasPending(name));
      if (control.hidden_by) row.stop?.();
      set(row.element, {
        title: overruled.includes(name) ? OVERRULED : undefined,
        "data-unused": control.hidden_by && (control.keeps_room ? "keeps room" : ""),
      });
      for (const part of row.element.querySelectorAll("input, select, textarea, button")) {
        set(part, { disabled: control.disabled ? "" : undefined });
      }
    }
  }

  /**
   * If what had the focus has gone, give it to the control that hid it, or else to "reset".
   * @param {Element} focused @param {Frame} frame
   */
  function keepFocus(focused, frame) {
    if (focused.isConnected && !focused.closest("[hidden], [data-unused]")) return;
    const [name = ""] = [...rows].find(([, row]) => row.element.contains(focused)) ?? [];
    const mode = rows.get(frame.controls[name]?.hidden_by ?? "")?.element;
    const next = mode?.matches(":not([data-unused])") && mode.querySelector(":enabled");
    (next instanceof HTMLElement ? next : buttons.reset).focus({ preventScroll: true });
  }

  /** @param {Frame} frame */
  function showWords(frame) {
    readout.show(frame.readout, frame.given);
    // Without a scene, the caption is a message about a link.
    set(caption, { text: frame.caption, class: frame.scene ? "mlr-answer" : undefined });
    set(error, { text: frame.error });
    set(root, { "aria-label": frame.title || "demo", "data-failed": frame.error ? "" : undefined });
  }

  /** @type {Frame | undefined} */
  let latest;
  let hidesAnswer = false;
  function showPicture() {
    // Before the first frame, the formula may yet turn out to be part of the answer.
    const hidesFormula = hidesAnswer && (latest?.formula_is_answer ?? true);
    set(root, {
      "data-hides-answer": hidesAnswer ? "" : undefined,
      "data-hides-formula": hidesFormula ? "" : undefined,
    });
    if (latest) picture.show(latest, hidesAnswer);
  }

  /** The reveal goes to the scene that answers, and hiding goes back. Neither undoes a user's move. */
  function followAnswer() {
    if (!latest?.answer_scene) return;
    const { answer_scene: name, scene, moved } = latest;
    // A request that is still on its way decides where the demo will be.
    const awaited = outbox.busy ? lastMove : undefined;
    const isAtStart = awaited ? awaited.do === "reset" : !moved.length;
    const isAtAnswer = awaited
      ? awaited.do === "scene" && "name" in awaited && awaited.name === name
      : scene === name;
    if (hidesAnswer && isAtAnswer) send({ do: "reset" });
    if (!hidesAnswer && isAtStart) send({ do: "scene", name });
  }

  let jumps = 0;
  return {
    send,
    /** Hide or show what gives away the answer to the demo's question. @param {boolean} isHidden */
    hideAnswer(isHidden) {
      if (isHidden === hidesAnswer) return;
      hidesAnswer = isHidden;
      showPicture();
      if (latest) buttons.show(latest, hidesAnswer);
      followAnswer();
    },
    /** Put a host's own buttons beside "reset". @param {HTMLElement[]} elements */
    addButtons: (elements) => buttons.restore.after(...elements),
    /** No frame will answer this message. @param {string} id @param {string} words Why not. */
    fail(id, words) {
      // The picture is out of date only if one of the user's moves is lost.
      const lost = outbox.awaits(id);
      outbox.answered(id);
      notice.replaceChildren(words);
      if (lost) set(root, { "data-late": "" });
      set(root, { "data-waiting": outbox.busy ? "" : undefined });
    },
    /** @param {Sent} sent @param {Images} images */
    show(sent, images) {
      // This comes first, so that Python works on the next frame while this one is painted.
      outbox.answered(sent.answers);
      const frame = decode(sent.json, sent.data, images);
      if (removed) return { frame, settled: true };
      if (!outbox.busy) showLate(false);
      if (sent.jumps !== jumps) {
        stopPlayers();
        picture.smooth = false;
      }
      jumps = sent.jumps;
      latest = frame;
      const focused = root.contains(document.activeElement) ? document.activeElement : null;
      keepInPlace(pressed, () => {
        showPicture();
        showFile(frame);
        showControls(frame);
        fileBox?.showProblems(frame, rows);
        showWords(frame);
        buttons.show(frame, hidesAnswer);
      });
      if (!outbox.busy) pressed = undefined;
      if (focused) keepFocus(focused, frame);
      set(root, { "data-waiting": outbox.busy ? "" : undefined });
      root.dispatchEvent(new CustomEvent("mlreview:frame", { bubbles: true, detail: frame }));
      return { frame, settled: !outbox.busy };
    },
    /** Release all but the elements, which the host removes. Later frames are not shown. */
    remove() {
      removed = true;
      stopPlayers();
      outbox.close();
      picture.remove();
      readout.remove();
      for (const release of releases.splice(0)) release();
    },
  };
}
