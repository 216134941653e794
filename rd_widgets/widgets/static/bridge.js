// What a panel needs of the browser: focus, scrolling, the clipboard and screen readers.

const SUPPRESS = "data-lm-suppress-shortcuts";
const ONE_CLICK = ".rd-puzzle, .rd-picker, .rd-sandbox, .rd-game, .rd-playback, .rd-work-bar, .rd-work, .rd-asking, [data-action]";
const TABLET_WIDTH = 1200;
const ZOOMED_HEIGHT = 400; // a laptop's page at 200%, where any board needs the room
let usesKeyboard = false;
const lastUsed = new WeakMap(); // when each panel was last clicked or typed in
const pressed = new WeakSet(); // the panel that had the page's latest click

// In command mode, JupyterLab takes "d d" on a focused button to mean "delete this cell".
function guardShortcuts(panel, event) {
  if (!panel.contains(event.target)) return;
  const runsCell = event.key === "Enter" && event.shiftKey;
  const saves = event.key === "s" && (event.ctrlKey || event.metaKey);
  event.target.toggleAttribute(SUPPRESS, !(runsCell || saves || event.key === "Escape"));
}

// Many pupils double-click everything. The second click would pause the run that the first began,
// skip a hint or a puzzle, or land on whatever has just moved under the pointer.
function dropSecondClick(event) {
  const control = event.target.closest("button, .rd-targets");
  if (event.detail === 2 && control?.closest(ONE_CLICK) && !control.matches(".rd-repeats")) event.stopPropagation();
}

function focusOn(panel, selector, triesLeft = 20) {
  const active = document.activeElement;
  if (!usesKeyboard || !(panel.contains(active) || active.contains(panel))) return;
  const next = [...panel.querySelectorAll(selector)].find((each) => each.offsetParent);
  if (next?.tabIndex < 0) next.tabIndex = -1; // so that a box can take it too
  if (next) next.focus();
  else if (triesLeft) setTimeout(() => focusOn(panel, selector, triesLeft - 1), 50);
}

async function copy(button) {
  const field = button.closest(".rd-copyable").querySelector("textarea, input");
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    document.execCommand("copy"); // a school's server may be on plain http, with no clipboard API
  }
}

// Scrolls a list to its current line when that changes, and leaves the page where it is.
function follow(list, followed) {
  const line = list.querySelector(".rd-current");
  const identity = line && `${line.offsetTop} ${line.textContent}`;
  if (!line || followed.get(list) === identity) return;
  followed.set(list, identity);
  const inner = line.getBoundingClientRect();
  const outer = list.getBoundingClientRect();
  if (inner.top < outer.top + 20 || inner.bottom > outer.bottom - 40) {
    list.scrollTop += inner.top - outer.top - 24;
  }
}

// A puzzle that a picker has just opened needs the whole height of a laptop's page.
function revealPuzzle(panel, revealed) {
  const puzzle = panel.querySelector(".rd-stage > .rd-puzzle");
  if (!puzzle || revealed.has(puzzle)) return;
  revealed.add(puzzle);
  if (lastUsed.has(panel)) panel.scrollIntoView({ block: "start" });
}

// A puzzle under the cell that was just run scrolls the page, if Run or its tools would not be seen.
function revealUnaskedPuzzle(panel, revealed) {
  const board = panel.matches(".rd-puzzle, .rd-picker") && panel.querySelector(".rd-targets");
  if (!board?.offsetHeight || revealed.has(board) || !panel.querySelector(".rd-hint")) return;
  revealed.add(board);
  const page = panel.closest(".jp-WindowedPanel-outer")?.getBoundingClientRect();
  const wasJustRun = panel.closest(".jp-Cell")?.matches(".jp-mod-active, :has(+ .jp-mod-active)");
  if (!page || !wasJustRun || panel.parentElement.closest(".rd-panel")) return;
  const { top } = panel.getBoundingClientRect();
  const ends = [...panel.querySelectorAll(".rd-run, .rd-hint")].map((each) => each.getBoundingClientRect().bottom);
  if (top > page.top && top < page.bottom + 40 && Math.max(...ends) > page.bottom) panel.scrollIntoView({ block: "start" });
}

// On a tablet, JupyterLab's list of files leaves a crowded board too small to tap. It is closed as
// a tap on its tab would close it, and only once, so that it stays if the user opens it again.
function closeFileList(panel) {
  const board = panel.querySelector(innerHeight <= ZOOMED_HEIGHT ? ".rd-board, .rd-bench" : ".rd-crowded");
  if (innerWidth > TABLET_WIDTH || !board?.offsetWidth || "rdMadeRoom" in document.body.dataset) return;
  const tab = document.querySelector('.jp-SideBar.jp-mod-left .lm-mod-current[data-id="filebrowser"]');
  if (!tab) return;
  document.body.dataset.rdMadeRoom = "";
  const { x, y, width, height } = tab.getBoundingClientRect();
  const tap = { bubbles: true, clientX: x + width / 2, clientY: y + height / 2 };
  for (const type of ["pointerdown", "pointerup"]) tab.dispatchEvent(new PointerEvent(type, tap));
}

// A new message, such as a hint, scrolls the page only if it would not be seen.
function revealMessages(panel, said) {
  const messages = panel.querySelector(":scope > .rd-columns .rd-messages");
  if (!messages) return;
  const alerts = messages.querySelectorAll(".rd-bad, .rd-good, :is(.rd-advice, .rd-asking):not(.rd-hidden)");
  const words = [...alerts].map((each) => each.textContent).join();
  if (words && words !== said.get(messages) && pressed.has(panel)) messages.scrollIntoView({ block: "nearest" });
  said.set(messages, words);
}

function describe(panel) {
  const mark = (selector, name, value) =>
    panel.querySelectorAll(`:is(${selector}):not([${name}="${value}"])`).forEach((each) => {
      each.setAttribute(name, value);
    });
  mark(".rd-prompt", "role", "status");
  mark(".rd-advice", "role", "status");
  mark(".rd-warning, .rd-question, .rd-asked", "role", "alert");
  mark(".rd-log", "tabindex", "0");
  mark(".rd-words", "tabindex", "0");
  mark("canvas", "tabindex", "-1"); // a focused ipycanvas swallows Tab, Esc and Shift+Enter
  mark("canvas", "aria-hidden", "true");
  mark(".rd-toggle.rd-on, .rd-tab.rd-open", "aria-pressed", "true");
  mark(".rd-toggle:not(.rd-on), .rd-tab:not(.rd-open)", "aria-pressed", "false");
  for (const button of panel.querySelectorAll(".rd-slot, .widget-upload")) {
    button.setAttribute("aria-label", button.title);
  }
}

function attach(panel, model, signal) {
  const options = { capture: true, signal };
  const onKey = (event) => {
    usesKeyboard = true;
    guardShortcuts(panel, event);
  };
  window.addEventListener("keydown", onKey, options);
  window.addEventListener("click", ({ target }) => pressed[panel.contains(target) ? "add" : "delete"](panel), options);
  window.addEventListener("pointerdown", () => (usesKeyboard = false), options);
  panel.addEventListener("click", dropSecondClick, options);
  panel.addEventListener("click", ({ target }) => target.matches(".rd-copy") && copy(target), options);

  const noteUse = () => lastUsed.set(panel, performance.now());
  for (const type of ["click", "change"]) panel.addEventListener(type, noteUse, options);

  const followed = new WeakMap();
  const revealed = new WeakSet();
  let frame = 0;
  const tend = () => {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      describe(panel);
      panel.querySelectorAll(".rd-follows").forEach((list) => follow(list, followed));
      closeFileList(panel);
      revealPuzzle(panel, revealed);
      revealUnaskedPuzzle(panel, revealed);
      revealMessages(panel, followed);
    });
  };
  const observer = new MutationObserver(tend);
  observer.observe(panel, { subtree: true, childList: true, attributeFilter: ["class", "title"] });
  const resizing = new ResizeObserver(tend); // a board gets its height after it is put in
  resizing.observe(panel);

  const onMessage = (message) => {
    if (message.focus) setTimeout(() => focusOn(panel, message.focus), 30);
    if (message.scroll) panel.querySelector(message.scroll)?.scrollIntoView({ block: "nearest" });
    if (message.download) download(message.download, message.text);
  };
  model.on("msg:custom", onMessage);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    resizing.disconnect();
    model.off("msg:custom", onMessage);
  });
}

export default {
  render({ model, el }) {
    const life = new AbortController();
    const findPanel = () => {
      if (life.signal.aborted) return;
      const panel = el.closest(".rd-panel");
      if (!panel) return void setTimeout(findPanel, 50); // a view is rendered before it is put in its box
      panel[Symbol.for("rd-widgets bridge")] = model; // for `access/settings.js`
      attach(panel, model, life.signal);
      reportConnection(panel, el, model, life.signal);
    };
    reviveLateModels(model.widget_manager);
    findPanel();
    return () => life.abort();
  },
};
