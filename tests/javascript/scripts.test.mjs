import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { ROOT, unchecked } from "./scripts.mjs";

test("a script that has gone leaves no exception for a new one of its name", () => {
  const gone = unchecked.filter((path) => /\.m?js$/.test(path) && !existsSync(new URL(path, ROOT)));
  assert.deepEqual(gone, []);
});
