import assert from "node:assert/strict";
import { test } from "node:test";
import { destination } from "../../rd_widgets/hosting/site/static/page/destinations.js";

/** @param {string} name @param {object} more */
const course = (name, more) => ({
  ...{ name, called: `courses/${name}`, notebook: `courses/${name}/Welcome.ipynb` },
  ...{ exercises: ["bridge"], lessons: [1, 2], groups: {}, ...more },
});
const site = {
  courses: [
    course("week-1", {}),
    course("week-2", { exercises: ["bridge", "wide_gap"], groups: { 'Red "A"': [2] } }),
    course("second-python", {
      ...{ called: "second-python", exercises: ["walk"] },
      ...{ lessonNotebooks: { 1: "one.ipynb", 2: "two.ipynb" }, exerciseNotebooks: { walk: "two.ipynb" } },
    }),
  ],
  notebooks: { "Welcome.ipynb": {} },
  puzzles: ["leapfrog"],
  puzzlesCourse: "puzzles",
  home: "Welcome.ipynb",
  linkNotebook: "Link.ipynb",
};
/** @param {string} query */
const follow = (query) => destination(site, new URLSearchParams(query));

test("a good link leads to a call or a notebook", () => {
  for (const [query, expected] of Object.entries({
    "": "Welcome.ipynb",
    daily: "rd.daily()",
    "daily=2027-01-31": 'rd.daily("2027-01-31")',
    'daily=")x': 'rd.daily("\\")x")',
    "utm_source=mail&page=2&forcedownload=0": "Welcome.ipynb",
    "Course=Week 2": "courses/week-2/Welcome.ipynb",
    "lesson=2": 'rd.play("courses/week-1", lesson=2)',
    "mission=Wide-Gap ": 'rd.exercise("wide_gap", course="courses/week-2")',
    "mission=bridge&path=Link.ipynb": 'rd.exercise("bridge", course="courses/week-1")',
    'group=red "a"&lesson=2': 'rd.play("courses/week-2", lesson=2, group="Red \\"A\\"")',
    "mission=walk": "two.ipynb",
    "course=second-python&lesson=01": "one.ipynb",
    "course=puzzles": 'rd.play(start="first-bridge", resume=True)',
    "path=Mine.ipynb": "Mine.ipynb",
  })) {
    const { code, path } = follow(query);
    assert.equal(code?.split("\n")[1] ?? path, expected, query);
  }
});

test("a bad link names its fault, and perhaps a better link", () => {
  for (const [query, expected] of Object.entries({
    "course=week-3": ["course", undefined],
    "course=wek-2&lesson=1": ["course", "course=week-2&lesson=1"],
    "mission=brigde": ["mission", "mission=bridge"],
    "mission=constructor": ["mission", undefined],
    "course=week-1&mission=wide_gap": ["mission", undefined],
    "lesson=0": ["lesson", undefined],
    "lesson=1)": ["lesson", undefined],
    'group=Red "A"&lesson=1': ["lesson", undefined],
    "course=second-python&group=x": ["group", undefined],
    "lessons=2": ["argument", "lesson=2"],
    "mission=": ["end", undefined],
    "path=lessons": ["path", undefined],
    "path=100%25.ipynb": ["path", undefined],
    "puzzle=lepfrog&missing=puzzle": ["puzzle", "puzzle=leapfrog"],
  })) {
    const { fault } = follow(query);
    assert.deepEqual([fault?.kind, fault?.better], expected, query);
  }
});
