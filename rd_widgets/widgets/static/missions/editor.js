// The code editor. It holds the text and its history, whether that is typed or dragged into order.
//
// A real text box with invisible letters lies over a coloured copy of its lines. So typing,
// selecting, screen readers and a tablet's keyboard are all the browser's own.

const TYPING_PAUSE = 600; // milliseconds; keys that come quicker are undone together

const clamp = (value, lowest, highest) => Math.max(lowest, Math.min(highest, value));

// Inside quotes they may be meant, as in an emoji or a Persian word.
function plainSpaces(text) {
  let colours;
  return text.replace(/(?! )(\p{Zs})|[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu, (odd, wide, at) => {
    colours ??= coloursOf(text);
    return colours[at] === "rd-token-string" ? odd : wide ? " " : "";
  });
}

// Tablets and word processors put in characters that only look like Python's.
const plainCharacters = (text) =>
  plainSpaces(text)
    .replace(/[“”„]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/[–—−]/g, "-")
    .replaceAll("…", BLANK)
    .replaceAll("\u00a0", " ")
    .replaceAll("\t", spaces(STEP));

// Scrolls a list so that a band of it is in sight, and leaves the page where it is.
function scrollWithin(list, top, bottom) {
  list.scrollTop = Math.min(Math.max(list.scrollTop, bottom + 24 - list.clientHeight), top - 8);
}

// Measuring makes the browser lay the page out. So it waits until all the changes of this moment
// are made, and only the last request about each element is carried out.
const measurings = new Map();
function measureSoon(element, measure) {
  if (!measurings.size) {
    queueMicrotask(() => {
      const waiting = [...measurings.values()];
      measurings.clear();
      waiting.forEach((each) => each());
    });
  }
  measurings.set(element, measure);
}

function markRows(list, marks, reveal) {
  [...list.children].forEach((row, index) => {
    const here = marks.filter(({ line }) => line === index + 1);
    for (const css of ["rd-lit", "rd-faulty"]) row.classList.toggle(css, here.some((mark) => mark.css === css));
    row.dataset.note = here.findLast((mark) => mark.note)?.note ?? "";
  });
  measureSoon(list, () => list.querySelectorAll(".rd-lit, .rd-faulty").forEach(reveal));
}

// If so, the note is left out. The verdict or the board says the same.
function isNoteTooLong(row) {
  const code = new Range();
  code.selectNodeContents(row);
  const room = row.getBoundingClientRect().right - code.getBoundingClientRect().right;
  return room < parseFloat(getComputedStyle(row, "::after").width) + 24;
}

class CodeEditor {
  #documents = new Map(); // by name, so that Undo still works after a visit to another
  #open = { state: { text: "", from: 0, to: 0 }, past: [], future: [] };
  #isCode = true;
  #isLeaving = false;
  #typedAt = -Infinity;

  constructor(root, changed) {
    this.changed = changed;
    this.scroller = root.querySelector(".rd-scroller");
    this.lines = root.querySelector(".rd-code-lines");
    this.box = root.querySelector("textarea");
    this.box.addEventListener("keydown", (event) => this.#key(event));
    this.box.addEventListener("beforeinput", (event) => this.#beforeInput(event));
    this.box.addEventListener("input", (event) => this.#typed(event));
    this.box.addEventListener("compositionend", (event) => this.#typed(event));
    this.box.addEventListener("focus", () => (this.#isLeaving = false));
    this.box.addEventListener("blur", () => this.#showCursor());
  }

  get text() {
    return this.box.value;
  }

  get #state() {
    return { text: this.text, from: this.box.selectionStart, to: this.box.selectionEnd };
  }

  // Shows another document: {name, text, form, read_only}.
  open({ name, text, form, read_only }) {
    const state = (!read_only && atBlank(text)) || { text, from: text.length, to: text.length };
    if (!this.#documents.has(name)) this.#documents.set(name, { state, past: [], future: [] });
    this.#open = this.#documents.get(name);
    this.#isCode = form !== "prose";
    Object.assign(this.box, { readOnly: read_only, spellcheck: !this.#isCode });
    this.#show(this.#open.state);
    this.replace(text);
    this.scroller.scrollTop = 0;
  }

  name({ label, placeholder }) {
    this.box.setAttribute("aria-label", label);
    this.box.placeholder = `\u2068${placeholder}\u2069`; // in its own direction, not the code's
  }

  focus() {
    this.box.focus({ preventScroll: true });
  }

  // The cursor keeps its place in whatever part of the text stays the same.
  replace(text) {
    const { text: old, from, to } = this.#state;
    const moved = (at) =>
      text.startsWith(old.slice(0, at)) ? at : clamp(at + text.length - old.length, 0, text.length);
    if (text !== old) this.#record({ text, from: moved(from), to: moved(to) });
  }

  // Applies one of the edits of `indenting.js`, and says whether it did anything.
  edit(change) {
    const after = !this.box.readOnly && change(this.#state);
    if (after) this.#record(after);
    return Boolean(after);
  }

  undo = () => this.#travel(this.#open.past, this.#open.future);
  redo = () => this.#travel(this.#open.future, this.#open.past);

  // A mark is {line, css, note}. The note is shown at the end of its line.
  mark(marks) {
    markRows(this.lines, marks, (row) => {
      row.classList.toggle("rd-long", isNoteTooLong(row));
      this.#reveal(row);
    });
  }

  #record(after, joinsLast = false) {
    const { state, past, future } = this.#open;
    if (after.text !== state.text && !joinsLast) past.push(state);
    if (after.text !== state.text) future.length = 0;
    this.#change(after);
  }

  #travel(from, to) {
    if (this.box.readOnly || !from.length) return;
    to.push(this.#open.state);
    this.#change(from.pop());
  }

  #change(after) {
    this.#typedAt = -Infinity;
    this.#show(after);
    this.#reveal(this.lines.children[after.text.slice(0, after.to).split("\n").length - 1]);
    this.changed();
  }

  #show(state) {
    const { text, from, to } = (this.#open.state = state);
    const now = this.#state;
    // Setting what is already there would break off a word that a tablet is composing.
    if (text !== now.text) this.box.value = text;
    if (text !== now.text || from !== now.from || to !== now.to) this.box.setSelectionRange(from, to);
    this.lines.replaceChildren(...this.#rows().map((spans) => {
      const row = document.createElement("div");
      row.append(...spans);
      return row;
    }));
    this.box.scrollTop = 0;
  }

  // It shows where a button will insert, even when the keyboard is away. Marks stay on their rows.
  #showCursor() {
    this.#open.state = this.#state;
    this.#rows().forEach((spans, index) => this.lines.children[index]?.replaceChildren(...spans));
  }

  #rows() {
    const { text, from, to } = this.#state;
    const classes = this.#isCode ? coloursOf(text) : Array(text.length).fill("");
    for (let at = from; at < to; at++) classes[at] += " rd-chosen";
    const cursor = Object.assign(document.createElement("span"), { className: "rd-cursor" });
    let next = 0;
    return text.split("\n").map((line) => {
      const [start, end] = [next, next + line.length];
      next = end + 1;
      if (from < to || from < start || from > end) return spansOf(text, classes, start, end);
      return [...spansOf(text, classes, start, from), cursor, ...spansOf(text, classes, from, end)];
    });
  }

  #reveal(row) {
    if (row) scrollWithin(this.scroller, row.offsetTop, row.offsetTop + row.offsetHeight);
  }

  // Esc frees the next Tab to leave the editor.
  #key(event) {
    const { key, shiftKey } = event;
    const letter = (event.ctrlKey || event.metaKey) && !event.altKey && key.toLowerCase();
    if (key !== "Tab" && key !== "Shift") this.#isLeaving = key === "Escape";
    if (letter === "z" || letter === "y") (letter === "y" || shiftKey ? this.redo : this.undo)();
    else if (key !== "Tab" || !this.#isCode || this.#isLeaving) return;
    else if (!this.edit(shiftKey ? indentLess : indentMore)) return;
    event.preventDefault();
  }

  // A tablet's keyboard tells of Enter and Backspace only here.
  #beforeInput(event) {
    this.#open.state = this.#state;
    const history = { historyUndo: this.undo, historyRedo: this.redo }[event.inputType];
    const edit = { insertLineBreak: newLine, deleteContentBackward: backspace }[event.inputType];
    history?.();
    if (history || (edit && this.#isCode && this.edit(edit))) event.preventDefault();
  }

  #typed({ inputType, isComposing, timeStamp }) {
    let after = this.#state;
    if (this.#isCode && !isComposing) {
      const moved = (at) => plainCharacters(after.text.slice(0, at)).length;
      after = { text: plainCharacters(after.text), from: moved(after.from), to: moved(after.to) };
      if (!inputType?.startsWith("delete")) after = dedentElse(after);
    }
    this.#record(after, timeStamp - this.#typedAt < TYPING_PAUSE && inputType !== "insertFromPaste");
    this.#typedAt = timeStamp;
  }
}
