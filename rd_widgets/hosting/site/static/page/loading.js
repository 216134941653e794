// The cover that shows how far loading has got.

import { root, site } from "./site.js";

export const DRAWING_PATIENCE = 3000; // milliseconds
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
  show("starting");
}
