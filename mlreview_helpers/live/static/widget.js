// The entry for anywidget. It gets one module only, so the others come as text and are linked here.

/** @import {Model} from "./types.js" */

/** Addresses by source text, shared by all demos on the page. @type {Map<string, string>} */
const addresses = Reflect.get(window, "mlreviewModules") ?? new Map();
Reflect.set(window, "mlreviewModules", addresses);

/** @param {Record<string, string>} modules @param {string} name @returns {string} */
function address(modules, name) {
  const source = modules[name].replace(
    /from "[\w./]*\/(\w+\.js)";/g,
    (_, other) => `from "${address(modules, other)}";`,
  );
  const known =
    addresses.get(source) ?? URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  addresses.set(source, known);
  return known;
}

/** @param {{model: Model, el: HTMLElement}} context */
async function render({ model, el }) {
  const entry = await import(address(model.get("modules"), model.get("entry")));
  return entry.render(model, el);
}

export default { render };
