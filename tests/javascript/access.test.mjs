import assert from "node:assert/strict";
import { test } from "node:test";
import { splitAtNames } from "../../rd_widgets/widgets/static/access/marking.js";
import { prefer, preferencesOf } from "../../rd_widgets/widgets/static/access/preferences.js";
import { voiceFor } from "../../rd_widgets/widgets/static/access/voices.js";

/** @param {string} text */
const names = (text) => splitAtNames(text).filter((_, at) => at % 2);

test("places, cards and commands are told from words", () => {
  assert.deepEqual(names("Red lays plank 2 on A-west, and puts a stone on A."), ["A-west", "A"]);
  assert.deepEqual(names("A dragon stopped plank(4) at D1. Play move2 to northeast."), ["plank(4)", "D1", "move2", "northeast"]);
  assert.deepEqual(names("I see a half-built bridge. Y luego, a B."), ["B"]);
});

test("only the device's own voices are used, with the pupil's accent first", () => {
  const voices = [
    { lang: "ar-EG", localService: false },
    { lang: "es-ES", localService: true },
    { lang: "es_MX", localService: true },
  ];
  assert.equal(voiceFor("ar", voices, ["ar-EG"]), undefined);
  assert.equal(voiceFor("es", voices, ["en", "es-MX"]), voices[2]);
  assert.equal(voiceFor("es", voices, ["en"]), voices[1]);
});

test("each pupil has their own settings, and odd ones count for nothing", () => {
  const kept = new Map([["rd-widgets settings", '{"language": "es", "size": 900}'], ["rd-widgets settings bo", "{"]]);
  const localStorage = { getItem: kept.get.bind(kept), setItem: kept.set.bind(kept) };
  Object.assign(globalThis, { localStorage, dispatchEvent: () => true });
  prefer("zoe", { language: "ar" });
  assert.deepEqual(["zoe", "bo", ""].map((each) => preferencesOf(each).language), ["ar", "es", "es"]);
  assert.equal(preferencesOf("").size, 1);
});
