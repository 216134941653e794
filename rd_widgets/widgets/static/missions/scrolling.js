// Bringing the widget into sight, and showing where there is more to scroll to.

const SCROLLERS = ".rd-reading, .rd-lessons, .rd-lesson, .rd-instructions, .rd-hinting, .rd-palette, .rd-unplaced, .rd-reason";
const SETTLING = 250; // milliseconds, for the widgets round the screen to follow it

function markOverflows(root) {
  for (const each of root.querySelectorAll(SCROLLERS)) {
    each.classList.toggle("rd-more", each.scrollHeight - each.scrollTop - each.clientHeight > 6);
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
function bringIntoSight(root) {
  const scroll = () => [root.closest(".rd-panel"), root].forEach((each) => each?.scrollIntoView({ block: "nearest" }));
  requestAnimationFrame(scroll);
  setTimeout(scroll, SETTLING);
}

// The chosen lesson on the map, and the open exercise among the numbers.
function revealChosen(region) {
  const lesson = region.querySelector('.rd-lessons > [aria-current="true"]');
  if (lesson) scrollWithin(lesson.parentElement, lesson.offsetTop, lesson.offsetTop + lesson.offsetHeight);
  const dot = region.querySelector('.rd-dots > [aria-current="true"]');
  if (dot) dot.parentElement.scrollLeft = dot.offsetLeft - dot.parentElement.offsetLeft - dot.parentElement.clientWidth / 2;
}
