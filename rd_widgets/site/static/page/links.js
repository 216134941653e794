// From a link to the notebook that it opens, and the call that it runs there.

import { site } from "./site.js";

const LINK_CELL = "rd_widgets_link"; // in a cell's metadata: the source that a link gave it

// A link's words only ever become strings and whole numbers.
const literal = (text) => JSON.stringify(text);
const calling = (call) => ({ path: site.linkNotebook, code: `import rd_widgets as rd\n${call}` });
const opening = (path) => (typeof path === "string" ? { path } : { path: site.home, isFront: true, isBroken: true });

function destination({ path, puzzle, course: name, lesson, mission, group, missing }) {
  if (missing) return opening(null);
  if (puzzle) return calling(`rd.play(${literal(puzzle)})`);
  if (!(name || lesson || mission || group)) return { path: path || site.home, isFront: !path || path === site.home };
  const isMeant = (each) => (name ? each.name === name.toLowerCase() : each.exercises.includes(mission));
  const course = site.courses.find(isMeant) ?? (!name && site.courses[0]);
  if (!course || (lesson && !/^\d{1,4}$/.test(lesson))) return opening(null);
  if (!(lesson || mission || group)) return { path: course.notebook, isFront: true };
  if (course.lessonNotebooks) return opening(mission ? course.exerciseNotebooks[mission] : course.lessonNotebooks[+lesson]);
  if (mission) return calling(`rd.exercise(${literal(mission)}, course=${literal(course.called)})`);
  const options = [lesson && `lesson=${+lesson}`, group && `group=${literal(group)}`].filter(Boolean);
  return calling(`rd.play(${[literal(course.called), ...options].join(", ")})`);
}

// Jupyter opens the notebook that the address names as its `path`.
export function followLink() {
  const address = new URL(location.href);
  const link = destination(Object.fromEntries(address.searchParams));
  if (link.isBroken) address.search = "";
  address.searchParams.set("path", link.path);
  history.replaceState(null, "", address);
  return link;
}

// It takes the place of the last link's cell, unless the pupil has typed in that.
export function putLinkCell(notebook, source) {
  const [first] = notebook.cells;
  if (first && first.getMetadata(LINK_CELL) === first.getSource()) notebook.deleteCell(0);
  notebook.insertCell(0, { cell_type: "code", source, metadata: { [LINK_CELL]: source, trusted: true } });
  notebook.clearUndoHistory();
}
