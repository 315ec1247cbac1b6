// Stands in for Jupyter on a blank page: it runs a demo's widget, and passes messages to Python.

/** @typedef {{frame: {data: string}, images: Record<string, string>}} Encoded */

/** @param {Record<string, any> & Encoded} state @param {(message: object) => Promise<Encoded>} ask */
// biome-ignore lint/correctness/noUnusedVariables: stage.py calls it
async function stage(state, ask) {
  /** @param {string} text */
  const bytes = (text) => new DataView(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer);
  let changed = () => {};
  /** @param {Encoded} sent */
  const receive = ({ frame, images }) => {
    Object.assign(state, {
      frame: { ...frame, data: bytes(frame.data) },
      images: Object.fromEntries(Object.entries(images).map(([key, text]) => [key, bytes(text)])),
    });
    changed();
  };
  receive(state);
  const model = {
    get: (/** @type {string} */ name) => state[name],
    send: (/** @type {object} */ message) => ask(message).then(receive),
    on: (/** @type {string} */ _event, /** @type {() => void} */ listener) => {
      changed = listener;
    },
    off: () => {},
  };
  const entry = URL.createObjectURL(new Blob([state._esm], { type: "text/javascript" }));
  const { render } = (await import(entry)).default;
  const removeStaged = await render({ model, el: document.querySelector("main") });
  Object.assign(window, { stagedModel: model, removeStaged });
  return receive;
}
