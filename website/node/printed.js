// Printed text as HTML, by the code that lays out a student's own results.

import { printedHtml } from "../browser/lines.js";
import { serve } from "./json.js";

await serve((/** @type {string[]} */ texts) => texts.map(printedHtml));
