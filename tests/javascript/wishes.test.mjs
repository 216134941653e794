import assert from "node:assert/strict";
import { test } from "node:test";
import { languageFor, linkedLanguage } from "../../rd_widgets/hosting/site/static/page/wishes.js";

const CODES = ["en", "es", "ar"];

test("the pupil outranks the class, the link and the browser, in that order", () => {
  const wishes = { pupil: ["en"], class: ["ar"], link: ["ES"], browser: ["fr", "ar-EG"] };
  const found = /** @type {const} */ (["pupil", "class", "link", "browser"]).map((asker) => {
    const code = languageFor(wishes, CODES);
    wishes[asker] = ["../x"];
    return code;
  });
  assert.deepEqual([...found, languageFor(wishes, CODES)], ["en", "ar", "es", "ar", "en"]);
});

test("a link's language is found beside other arguments, however it was added", () => {
  const links = ["?lesson=3&language=es", "?lesson=3?Language=es", "?language=ar&language=es", "?lesson=3"];
  assert.deepEqual(links.map(linkedLanguage), ["es", "es", "es", ""]);
});
