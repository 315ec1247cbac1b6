// The entry for anywidget. It gets one module only, so the others come as text and are linked here.

/** @typedef {{get(name: string): any, send(message: object): void, on: Listen, off: Listen}} Model */
/** @typedef {(event: string, listener: () => void) => void} Listen */

/** Addresses by source text, shared by all demos on the page. @type {Map<string, string>} */
const addresses = Reflect.get(window, "mlreviewModules") ?? new Map();
Reflect.set(window, "mlreviewModules", addresses);

/** @param {Record<string, string>} modules @param {string} name @returns {string} */
function address(modules, name) {
  const source = modules[name].replace(
    /from "\.\/(\w+\.js)";/g,
    (_, other) => `from "${address(modules, other)}";`,
  );
  const known =
    addresses.get(source) ?? URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  addresses.set(source, known);
  return known;
}

/** @param {{model: Model, el: HTMLElement}} context */
async function render({ model, el }) {
  /** @type {typeof import("./demo.js")} */
  const { mount } = await import(address(model.get("modules"), "demo.js"));
  const demo = mount(el, (message) => model.send(message));
  const show = () => demo.show(model.get("frame"), model.get("images"));
  model.on("change:frame", show);
  show();
  return () => {
    model.off("change:frame", show);
    demo.remove();
  };
}

export default { render };
