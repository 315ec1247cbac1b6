// A browser may delete a site's storage, unless it has agreed to keep it.

import { tabStorage } from "../../mlreview_helpers/live/static/storage.js";
import { warn } from "./status.js";

const ASKED = "mlreview asked to persist";
const SAFARI =
  "Safari may delete your record and your code after seven days without a visit. To keep a copy, press “Export my record” at the foot of any page.";

/** Once in a tab, because Firefox shows the request to the user. */
export async function askToPersist() {
  // If storage is blocked, the write itself reports that.
  if (tabStorage.get(ASKED) || !tabStorage.set(ASKED, "yes")) return;
  const granted = await navigator.storage?.persist?.().catch(() => false);
  if (!granted && navigator.vendor.startsWith("Apple")) warn(SAFARI);
}
