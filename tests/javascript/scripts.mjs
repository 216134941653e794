// The scripts that are older than the checks: which they are, and how a test reaches into one.

import { readFileSync } from "node:fs";

export const ROOT = new URL("../../", import.meta.url);

/** @type {string[]} Paths from the top of the repository. */
export const unchecked = JSON.parse(readFileSync(new URL("unchecked.json", import.meta.url), "utf8")).exclude.map(
  (/** @type {string} */ path) => path.replace("../../", ""),
);

/**
 * Some names from a widget's script that is not a module, and so exports nothing.
 * @param {string} path from `widgets/static/`
 * @param {string[]} names
 * @returns {Record<string, any>}
 */
export function namesIn(path, names) {
  const source = readFileSync(new URL(`rd_widgets/widgets/static/${path}`, ROOT), "utf8");
  return new Function(`"use strict";\n${source}\nreturn { ${names} };`)();
}
