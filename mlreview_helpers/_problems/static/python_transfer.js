// Export and import on a host whose Python keeps the record. `page/transfer.py` is the other side.

/** @import {Transfer} from "./record_tools.js" */
/** @import {Call, Host} from "./replies.js" */

import { newName } from "./markup.js";

const PIECE = 1e6; // bytes; as JSON it can take six times as many

/** @param {Host} host @returns {Transfer} */
export function pythonTransfer(host) {
  /** @param {Call} call */
  async function ask(call) {
    const reply = await host.ask(call, { ownErrors: true });
    if (reply.error) throw new Error(reply.error);
    return reply;
  }

  return {
    export: () => ask({ do: "export" }),
    async import(file) {
      const upload = newName();
      const decoder = new TextDecoder();
      for (let start = 0; ; start += PIECE) {
        const more = start + PIECE < file.size;
        const bytes = await file.slice(start, start + PIECE).arrayBuffer();
        const text = decoder.decode(bytes, { stream: more });
        if (!more) return ask({ do: "import_progress", upload, text });
        await ask({ do: "upload_piece", upload, text, size: file.size });
      }
    },
  };
}
