import assert from "node:assert/strict";
import { test } from "node:test";
import { draftFile, joinedFile } from "../../rd_widgets/widgets/static/work/files.js";

const file = (/** @type {object} */ parts) => JSON.stringify({ format: 3, work: [], ...parts });

test("a joined file has the latest name, every id and all the work", () => {
  const joined = joinedFile([
    file({ name: "New", named_at: 2, ids: ["a"], former_names: ["Old"] }),
    file({ name: "Old", named_at: 1, ids: ["a", "b"], work: [{ key: "x" }] }),
    file({ work: [{ key: "x", runs: 1 }] }),
  ]);
  assert.deepEqual([joined.name, joined.ids, joined.former_names], ["New", ["a", "b"], ["Old"]]);
  assert.deepEqual(joined.work, [{ key: "x" }, { key: "x", runs: 1 }]);
});

test("an entry that is damaged, or of another format, spoils no download", () => {
  const others = ["{", "null", file({ format: 4, work: [{ key: "y" }] })];
  assert.deepEqual(joinedFile([...others, file({ work: [{ key: "x" }] })]).work, [{ key: "x" }]);
});

test("a cell's draft has the whole cell, and the text without its check", () => {
  const savedAs = { key: "x", follows: { w: 4 }, number: 5, call: 'rd.check("x")' };
  const [{ text, cell, follows }] = JSON.parse(draftFile(savedAs, "me", 'x = 1\nrd.check("x")')).work[0].attempts;
  assert.deepEqual([text, cell, follows], ["x = 1", 'x = 1\nrd.check("x")', { w: 4 }]);
});
