// The cover that shows how far loading has got.

import { element, pageAddress, root, site, withLanguage, words } from "./site.js";

export const DRAWING_PATIENCE = 3000; // milliseconds
const LONGEST_QUOTED = 60; // letters; a share code has hundreds
const STARTING_PATIENCE = 60_000;
const SHARES = { downloading: 0.6, starting: 0.85, drawing: 0.98 }; // of the bar, when each step ends

const cover = document.getElementById("rd-loading");
const [bar, step, button] = ["progress", "#rd-loading-step", "button"].map((each) => cover.querySelector(each));
let timers = [];

function stopTimers() {
  timers.forEach(clearInterval);
  timers = [];
}

// Nothing says how far Python has got, so the bar only nears the end of the step.
export function show(name) {
  stopTimers();
  [step.textContent, button.hidden] = [site.words[name], true];
  timers = [
    setInterval(() => (bar.value += (SHARES[name] - bar.value) / 25), 100),
    setTimeout(() => fail("slow"), STARTING_PATIENCE),
  ];
}

export function fail(name) {
  stopTimers();
  step.textContent = site.words[name];
  Object.assign(button, { hidden: false, onclick: () => location.reload() });
}

// In place of a page that the link did not mean, which a pupil would take for their homework.
export function refuse({ kind, typed = "", guess, better }) {
  const link = (textContent, query) => element("a", { textContent, href: pageAddress("notebooks", query) });
  const courses = site.courses.filter((course) => course.notebook !== site.home);
  const ways = element("nav");
  ways.append(element("a", { textContent: site.words.home, href: withLanguage("index.html") }), ...courses.map(({ title, name }) => link(title, { course: name })));
  fail("bad_link");
  cover.querySelector("h1").textContent = site.words.bad_link;
  step.textContent = words(`no_${kind}`, { name: typed.length > LONGEST_QUOTED ? `${typed.slice(0, LONGEST_QUOTED)}…` : typed });
  if (kind !== "files") step.append(` ${site.words.ask_for_link}`);
  if (guess) step.after(Object.assign(link(words("did_you_mean", { name: guess }), better), { className: "rd-guess" }));
  for (const each of [bar, cover.querySelector(".rd-loading-note")]) each.remove();
  cover.append(ways);
}

export function end() {
  stopTimers();
  cover.remove();
}

// The kernel would ask for these only once Jupyter has started.
export async function fetchPython() {
  const sum = (sizes) => Object.values(sizes).reduce((a, b) => a + b, 0);
  const received = {};
  const note = ({ path, bytes }) => {
    if (path in site.python) received[path] = bytes;
    bar.value = (SHARES.downloading * sum(received)) / sum(site.python);
  };
  const fromWorker = new BroadcastChannel(`rd-widgets site ${root.pathname}`);
  fromWorker.onmessage = ({ data }) => note(data);
  const fetchOne = async ([path, bytes]) => {
    const response = await fetch(new URL(path, root));
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    await response.blob();
    note({ path, bytes });
  };
  await Promise.all(Object.entries(site.python).map(fetchOne)).finally(() => fromWorker.close());
}
