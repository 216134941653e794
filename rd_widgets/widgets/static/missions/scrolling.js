// Bringing the widget into sight, and showing where there is more to scroll to.

const SCROLLERS = ".rd-reading, .rd-lessons, .rd-lesson, .rd-instructions, .rd-hinting, .rd-palette, .rd-unplaced, .rd-reason";
const SETTLING = 20; // frames, in which the widgets round the screen follow it and Jupyter scrolls too

function markOverflows(root) {
  for (const each of root.querySelectorAll(SCROLLERS)) {
    each.classList.toggle("rd-more", each.scrollHeight - each.scrollTop - each.clientHeight > 6);
    // So that keys can scroll it.
    if (each.scrollHeight > each.clientHeight && each.matches(".rd-instructions, .rd-reason")) each.tabIndex = 0;
    else if (each.matches(".rd-instructions, .rd-reason")) each.removeAttribute("tabindex");
  }
}

function followOverflows(root, signal) {
  const mark = () => markOverflows(root);
  for (const type of ["scroll", "load"]) root.addEventListener(type, mark, { capture: true });
  const resizes = new ResizeObserver((entries) => {
    entries.forEach(({ target }) => revealChosen(target));
    mark();
  });
  for (const region of root.querySelectorAll("[data-region]")) resizes.observe(region);
  signal.addEventListener("abort", () => resizes.disconnect());
}

// The screen comes last, because it matters more than its heading where both do not fit.
// It gives way to a pupil who scrolls or clicks.
async function bringIntoSight(root) {
  const settling = new AbortController();
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    window.addEventListener(type, () => settling.abort(), { capture: true, passive: true, signal: settling.signal });
  }
  for (let frame = 0; frame < SETTLING; frame++) {
    await new Promise(requestAnimationFrame);
    if (settling.signal.aborted) return;
    for (const each of [root.closest(".rd-panel"), root]) each?.scrollIntoView({ block: "nearest" });
  }
  settling.abort();
}

// A widget whose cell has just been run. Shift+Enter has by then moved on to the next cell.
// One that checks a cell's code stays where it is, under that code.
function revealOnceShown(root, signal) {
  const shown = new ResizeObserver(() => {
    if (!root.clientHeight) return;
    shown.disconnect();
    const cell = root.closest(".jp-Cell");
    const wasRun = [cell, cell?.nextElementSibling].some((each) => each?.matches(".jp-mod-active"));
    if (wasRun && !root.closest(".rd-checked")) bringIntoSight(root);
  });
  shown.observe(root);
  signal.addEventListener("abort", () => shown.disconnect());
}

// The chosen lesson and the next exercise on the map, and the open one among the numbers.
function revealChosen(region) {
  for (const list of region.querySelectorAll(".rd-lessons, .rd-lesson:not(:has(.rd-brief-text))")) {
    const chosen = list.querySelector('[aria-current="true"]');
    if (chosen) scrollWithin(list, chosen.offsetTop, chosen.offsetTop + chosen.offsetHeight);
  }
  const dot = region.querySelector('.rd-dots > [aria-current="true"]');
  const left = (element) => element.getBoundingClientRect().left;
  if (dot) dot.parentElement.scrollLeft += left(dot) - left(dot.parentElement) - dot.parentElement.clientWidth / 2;
}
