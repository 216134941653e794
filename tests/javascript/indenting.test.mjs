import assert from "node:assert/strict";
import { test } from "node:test";
import { namesIn } from "./scripts.mjs";

const NAMES = ["newLine", "backspace", "dedentElse", "indentMore", "indentLess", "deleteLine", "insertCode"];
const edits = namesIn("missions/indenting.js", NAMES);

/**
 * The editor's state for a text in which one `|` is the cursor, and two are the ends of the selection.
 * @param {string} marked
 */
function state(marked) {
  const [before, ...rest] = marked.split("|");
  const selected = rest.length > 1 ? rest[0] : "";
  return { text: marked.replaceAll("|", ""), from: before.length, to: before.length + selected.length };
}

const KEYS = [
  ["newLine", "indents after a colon", "if a:|", "if a:\n    |"],
  ["newLine", "sees a colon before a comment", "if a:  # why|", "if a:  # why\n    |"],
  ["newLine", "ignores a colon in a comment", "a  # so:|", "a  # so:\n|"],
  ["newLine", "takes no # in a string for a comment", 'if a == "#":|', 'if a == "#":\n    |'],
  ["newLine", "leaves a block after return", "def f():\n    return 1|", "def f():\n    return 1\n|"],
  ["newLine", "ends a block on an empty line", "if a:\n    b\n    |", "if a:\n    b\n|"],
  ["backspace", "takes a whole step", "        |a", "    |a"],
  ["dedentElse", "finds the nearest if", "if a:\n    if b:\n        c\n        else:|", "if a:\n    if b:\n        c\n    else:|"],
  ["dedentElse", "passes an if that has ended", "if a:\n    if b:\n        c\n    d\n    else:|", "if a:\n    if b:\n        c\n    d\nelse:|"],
  ["indentMore", "rounds to a step", "  a|", "    a|"],
  ["indentMore", "leaves the line after a selection", "|a\nb\n|c", "    |a\n    b\n|c"],
  ["indentLess", "stops at the margin", "a|", "a|"],
  ["deleteLine", "takes the first line", "a|\nb", "|b"],
  ["deleteLine", "takes the last line", "a\nb|", "a|"],
];
for (const [name, what, before, after] of KEYS) {
  test(`${name} ${what}`, () => assert.deepEqual(edits[name](state(before)), state(after)));
}

test("backspace is left to the browser, except just after an indent", () => {
  for (const text of ["    a|", "|a", "    |a|"]) assert.equal(edits.backspace(state(text)), null);
});

test("buttons alone write a loop, each filling the blank that the last one left", () => {
  let now = edits.insertCode(state("|"), "while ...:\n    ...", true);
  assert.deepEqual(now, state("while |...|:\n    ..."));
  now = edits.insertCode(now, "way_ahead()", false);
  assert.deepEqual(now, state("while way_ahead():\n    |...|"));
  assert.deepEqual(edits.insertCode(now, "move()", true), state("while way_ahead():\n    move()|"));
});
