// What a link's arguments lead to. They are checked against what the site holds, before Python starts.

import { nearest } from "./spelling.js";

/**
 * @typedef {object} Course
 * @property {string} name
 * @property {string} called in `rd.play`
 * @property {string} notebook
 * @property {string[]} exercises
 * @property {number[]} lessons
 * @property {Record<string, number[]>} groups the lessons in which each has work
 * @property {Record<number, string>} [lessonNotebooks]
 * @property {Record<string, string>} [exerciseNotebooks]
 *
 * @typedef {object} Site
 * @property {Course[]} courses
 * @property {Record<string, unknown>} notebooks
 * @property {string[]} puzzles
 * @property {string} puzzlesCourse what a link calls all of them, as a course
 * @property {string} home
 * @property {string} linkNotebook
 *
 * @typedef {Record<string, string | undefined>} Arguments
 * @typedef {{ kind: string, typed: string, guess?: string, better?: string }} Fault `better` is a query
 * @typedef {{ path?: string, code?: string, isFront?: boolean, isClassList?: boolean, isMyWork?: boolean, isTable?: boolean, needsFiles?: boolean, mayLack?: string, fault?: Fault }} Destination
 */

const NAMES = ["course", "lesson", "mission", "group", "puzzle", "path", "daily"];
const FIRST_PUZZLE = "first-bridge";

/** A link's words only ever become strings and whole numbers. @param {string} text */
const literal = (text) => JSON.stringify(text);
/** @param {string} text */
const folded = (text) => text.normalize().toLowerCase().replace(/[\s_-]+/g, "-");
/** @param {string} typed @param {string[]} names */
const named = (typed, names) => names.find((name) => name === typed) ?? names.find((name) => folded(name) === folded(typed));
/** @param {Arguments} link */
const queryOf = (link) => String(new URLSearchParams(NAMES.flatMap((name) => (link[name] || (name === "daily" && name in link) ? [[name, link[name] ?? ""]] : []))));

/**
 * @param {Arguments} link
 * @param {string} kind the argument that names nothing
 * @param {string[]} names what it could have named
 * @returns {Destination}
 */
function refusal(link, kind, names) {
  const typed = link[kind] ?? "";
  const guess = nearest(typed, names);
  return { fault: { kind, typed, guess, better: guess && queryOf({ ...link, [kind]: guess }) } };
}

/** @param {Site} site @param {string} call */
const calling = (site, call) => ({ path: site.linkNotebook, code: `import rd_widgets as rd\n${call}` });

/** @param {Site} site @param {Course} course @param {string} call */
const callingIn = (site, course, call) => ({ ...calling(site, call), needsFiles: course.called !== course.name });

/** @param {Site} site @param {Course[]} courses @param {Arguments} link @returns {Destination} */
function toMission(site, courses, link) {
  for (const course of courses) {
    const name = named(link.mission ?? "", course.exercises);
    if (!name) continue;
    if (course.exerciseNotebooks) return { path: course.exerciseNotebooks[name] };
    return callingIn(site, course, `rd.exercise(${literal(name)}, course=${literal(course.called)})`);
  }
  return refusal(link, "mission", courses.flatMap((course) => course.exercises));
}

/** @param {Site} site @param {Course[]} courses @param {Arguments} link @returns {Destination} */
function toLessonOrGroup(site, courses, link) {
  /** @param {Course} course */
  const groupIn = (course) => link.group && named(link.group, Object.keys(course.groups));
  const course = link.group ? courses.find(groupIn) : courses[0];
  if (!course) return refusal(link, "group", courses.flatMap((each) => Object.keys(each.groups)));
  const group = groupIn(course);
  const lesson = (group ? course.groups[group] : course.lessons).find((number) => number === Number(link.lesson));
  if (link.lesson && !lesson) return refusal(link, "lesson", []);
  if (lesson && course.lessonNotebooks) return { path: course.lessonNotebooks[lesson] };
  const options = [lesson && `lesson=${lesson}`, group && `group=${literal(group)}`].filter(Boolean);
  return callingIn(site, course, `rd.play(${[literal(course.called), ...options].join(", ")})`);
}

/** @param {Site} site @param {Arguments} link @returns {Destination} */
function toCourse(site, link) {
  const names = site.courses.map((course) => course.name);
  const courses = site.courses.filter((course) => !link.course || course.name === named(link.course, names));
  if (!courses.length && named(link.course ?? "", [site.puzzlesCourse])) return calling(site, `rd.play(start=${literal(FIRST_PUZZLE)}, resume=True)`);
  if (!courses.length) return refusal(link, "course", names);
  if (link.mission) return toMission(site, courses, link);
  if (link.lesson || link.group) return toLessonOrGroup(site, courses, link);
  const [{ notebook, called, name }] = courses;
  return { path: notebook, isFront: true, needsFiles: called !== name };
}

/** @param {Site} site @param {Arguments} link */
const toDaily = (site, { daily = "" }) => calling(site, `rd.daily(${daily && literal(daily)})`);

/** @param {Site} site @param {Arguments} link @returns {Destination} */
function toPath(site, link) {
  const path = link.path || site.home;
  if (path === site.linkNotebook) return { ...calling(site, ""), isMyWork: true }; // the rest of it is My work
  if (Object.hasOwn(site.notebooks, path)) {
    const isFront = path === site.home || site.courses.some((course) => course.notebook === path);
    return { path, isFront, needsFiles: site.courses.some((course) => path.startsWith(`${course.called}/`)) };
  }
  // Jupyter decodes a path again, and stops on a stray %.
  if (!/\.ipynb$/i.test(path) || /%(?![0-7][\da-f])/i.test(path)) return refusal(link, "path", Object.keys(site.notebooks));
  return { path, mayLack: "path" }; // the pupil may have made it
}

/** @param {Site} site @param {Destination} destination */
export function isInCourse(site, { path = "", code = "" }) {
  /** @param {Course} course */
  const isIn = (course) =>
    [course.notebook, ...Object.values(course.lessonNotebooks ?? {})].includes(path) ||
    path.startsWith(`${course.called}/`) ||
    code.includes(literal(course.called));
  return path !== site.home && site.courses.some(isIn);
}

/**
 * In a class the first page is the list of what is set, and that is where My work is too.
 * @param {Site} site @param {URLSearchParams} query @param {string} classLink
 * @returns {Destination}
 */
export function destinationInClass(site, query, classLink) {
  const isBare = NAMES.every((name) => !query.has(name) || (name === "path" && query.get(name) === site.linkNotebook));
  return isBare ? { ...calling(site, `rd.join(${literal(classLink)})`), isClassList: true } : destination(site, query);
}

/** @param {Site} site @param {string} tableLink @returns {Destination} */
export const destinationAtTable = (site, tableLink) => ({ ...calling(site, `rd.game(${literal(tableLink)})`), isTable: true });

/** Platforms add arguments of their own, so only a near miss counts. @param {Arguments} link @returns {Fault | undefined} */
function misspeltName(link) {
  for (const typed of Object.keys(link)) {
    const guess = nearest(typed, NAMES, 1);
    if (guess && !(guess in link)) return { kind: "argument", typed, guess, better: queryOf({ ...link, [guess]: link[typed] }) };
  }
}

/**
 * A puzzle or a path that only Python or Jupyter can find has `mayLack`. If it is not found, the
 * page comes back here with `missing`.
 * @param {Site} site
 * @param {URLSearchParams} query
 * @returns {Destination}
 */
export function destination(site, query) {
  /** @type {Arguments} */
  const link = Object.fromEntries([...query].map(([name, value]) => [name.trim().toLowerCase(), value.trim()]));
  const isCutShort = NAMES.some((name) => !["path", "daily"].includes(name) && link[name] === "");
  const fault = isCutShort ? { kind: "end", typed: "" } : misspeltName(link);
  if (fault) return { fault };
  if (link.missing === "puzzle") return refusal(link, "puzzle", site.puzzles);
  if (link.missing === "path") return refusal(link, "path", Object.keys(site.notebooks));
  if ("daily" in link) return toDaily(site, link);
  if (link.puzzle) return { ...calling(site, `rd.play(${literal(link.puzzle)})`), mayLack: "puzzle" };
  return link.course || link.lesson || link.mission || link.group ? toCourse(site, link) : toPath(site, link);
}
