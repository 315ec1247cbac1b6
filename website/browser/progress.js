// The entries of the student's progress, as the browser stores them: a text for each.

import { Store } from "./store.js";

export const progressStore = new Store("progress");
