// From a link to the notebook that it opens, and the call that it runs there.

import { root, site } from "./site.js";

const LINK_CELL = "rd_widgets_link"; // in a cell's metadata: the source that a link gave it

// A link's words only ever become strings and whole numbers.
const literal = (text) => JSON.stringify(text);
const calling = (call) => ({ path: site.linkNotebook, code: `import rd_widgets as rd\n${call}` });
const isFront = (path) => path === site.home || site.courses.some((course) => course.notebook === path);
const opening = (path) => (typeof path === "string" ? { path } : { path: site.home, isFront: true, isBroken: true });

function destination({ path, puzzle, course: name, lesson, mission, group, missing }) {
  if (missing) return opening(null);
  if (puzzle) return calling(`rd.play(${literal(puzzle)})`);
  if (!(name || lesson || mission || group)) return { path: path || site.home, isFront: !path || isFront(path) };
  const isMeant = (each) => (name ? each.name === name.toLowerCase() : each.exercises.includes(mission));
  const course = site.courses.find(isMeant) ?? (!name && site.courses[0]);
  if (!course || (lesson && !/^\d{1,4}$/.test(lesson))) return opening(null);
  if (!(lesson || mission || group)) return { path: course.notebook, isFront: true };
  if (course.lessonNotebooks) return opening(mission ? course.exerciseNotebooks[mission] : course.lessonNotebooks[+lesson]);
  if (mission) return calling(`rd.exercise(${literal(mission)}, course=${literal(course.called)})`);
  const options = [lesson && `lesson=${+lesson}`, group && `group=${literal(group)}`].filter(Boolean);
  return calling(`rd.play(${[literal(course.called), ...options].join(", ")})`);
}

// A teacher may add "?lesson=3" to an address from the browser's own bar, which has a "?" already.
function typedAddress() {
  const [page, ...queries] = location.href.split("?");
  if (queries.length < 2) return new URL(location.href);
  return new URL(`${page}?${queries.map((query) => query.split("#")[0]).join("&")}`);
}

// Jupyter opens the notebook that the address names as its `path`.
export function followLink() {
  const address = typedAddress();
  const link = destination(Object.fromEntries(address.searchParams));
  if (link.isBroken) address.search = "";
  address.searchParams.set("path", link.path);
  history.replaceState(null, "", address);
  return { ...link, fragment: address.hash };
}

// Jupyter opens a linked notebook in a new tab, by way of its file browser. So it would start twice
// more, and leave another Python running. Only a page with variables to lose needs to stay open.
export function openLinksDirectly(staysOpen) {
  const open = window.open.bind(window);
  window.open = (url, ...rest) => {
    const { href, searchParams } = new URL(url ?? "", location.href);
    const path = searchParams.get("path");
    if (!href.startsWith(new URL("tree", root)) || !path?.endsWith(".ipynb")) return open(url, ...rest);
    return open(new URL(`notebooks/?${searchParams}`, root), staysOpen ? "_blank" : "_self");
  };
}

// It takes the place of the last link's cell, unless the pupil has typed in that.
export function putLinkCell(notebook, source) {
  const [first] = notebook.cells;
  if (first && first.getMetadata(LINK_CELL) === first.getSource()) notebook.deleteCell(0);
  notebook.insertCell(0, { cell_type: "code", source, metadata: { [LINK_CELL]: source, trusted: true } });
  notebook.clearUndoHistory();
}
