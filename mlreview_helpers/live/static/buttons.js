// The row of buttons: scenes, reset, and the tools that add and remove points.

/** @import {Frame, Send} from "./types.js" */
/** @import {Tool} from "./handles.js" */

import { button, html, refill, set } from "./dom.js";

export class Buttons {
  #scenes = html("span", { class: "mlr-scene-list" });
  #tools = html("span", { class: "mlr-tools", role: "group" });

  /** @param {Send} send @param {Tool} tool */
  constructor(send, tool) {
    this.send = send;
    this.tool = tool;
    this.reset = button("reset", () => send({ do: "reset" }), { class: "mlr-quiet mlr-reset" });
    this.restore = button("", () => send({ do: "restore" }), { class: "mlr-quiet" });
    this.element = html(
      "div",
      { class: "mlr-scenes" },
      this.#scenes,
      this.reset,
      this.restore,
      this.#tools,
    );
  }

  /** @param {Frame} frame @param {boolean} hidesAnswer If so, a scene has a number for its name. */
  show({ scenes, scene, restorable, controls, panels }, hidesAnswer) {
    refill(this.#scenes, scenes, () =>
      scenes.map((name, index) => {
        const element = button("", () => this.send({ do: "scene", name }), {
          "data-number": `${index + 1}`,
        });
        element.append(html("span", { class: "mlr-answer" }, name));
        return element;
      }),
    );
    scenes.forEach((name, index) => {
      set(this.#scenes.children[index], {
        "aria-pressed": name === scene,
        "aria-label": hidesAnswer ? `scene ${index + 1}` : undefined,
      });
    });
    set(this.restore, { text: `restore my ${restorable}`, hidden: restorable ? undefined : "" });
    const points = Object.values(controls).find(({ kind }) => kind === "points");
    const editable = panels.some(({ marks }) => marks.some(({ kind }) => kind === "editable"));
    set(this.#tools, { "aria-label": points?.label, hidden: editable ? undefined : "" });
    if (!points) return;
    refill(this.#tools, points.options, () => {
      this.tool.adds = points.options.length ? [0] : [];
      const adders = points.options.map((name, index) =>
        this.#toolButton(`add ${name}`, "add", [index]),
      );
      return [
        ...(adders.length ? adders : [this.#toolButton("add points", "add", [])]),
        this.#toolButton("remove points", "remove"),
      ];
    });
  }

  /** While it is pressed, a tap on the picture uses it. @param {string} name @param {Tool["tap"]} tap @param {number[]} [adds] */
  #toolButton(name, tap, adds) {
    const press = () => {
      const on = element.getAttribute("aria-pressed") === "false";
      for (const other of this.#tools.children)
        set(other, { "aria-pressed": on && other === element });
      Object.assign(this.tool, { tap: on ? tap : "", adds: adds ?? this.tool.adds });
    };
    const element = button(name, press, {
      class: "mlr-quiet",
      "aria-pressed": "false",
      title: "Press, then click or tap the picture",
    });
    return element;
  }
}
