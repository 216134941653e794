import assert from "node:assert/strict";
import { test } from "node:test";
import { namesIn } from "./scripts.mjs";

const { coloursOf } = namesIn("missions/colouring.js", ["coloursOf"]);

// Under each character is the first letter of its kind: comment, keyword, name, string or value.
const CASES = {
  "a keyword inside a name is a name": [
    "if iffy: format",
    "kk nnnn  nnnnnn",
  ],
  "a # in a string begins no comment": [
    'f"#" # "if"',
    "ssss cccccc",
  ],
  "an escaped quote ends no string": [
    '"a\\"b" or 1.5',
    "ssssss kk vvv",
  ],
  "a half-typed string ends with its line": [
    "'ab\nTrue",
    "sss vvvv",
  ],
  "a name may have accents and digits": [
    "île2 = 2",
    "nnnn   v",
  ],
};
for (const [what, [code, kinds]] of Object.entries(CASES)) {
  const initial = (/** @type {string} */ css) => css.replace("rd-token-", "")[0] ?? " ";
  test(what, () => assert.equal(coloursOf(code).map(initial).join(""), kinds));
}
