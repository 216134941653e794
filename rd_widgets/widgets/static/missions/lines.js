// Lines to put in order and indent, by dragging, by keys or by buttons.

const INDENT_PIXELS = 28;
const DEEPEST = 6;
const DRAG_PIXELS = 5; // a pointer that moves less than this is tapping
const MOVES_BY_KEY = {
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", Delete: "out", Backspace: "out",
};

class LineSorter {
  #offered = [];
  #placed = []; // each is {id, depth}, where `id` counts into the lines that are offered
  #chosen = null; // the id of the line that the buttons move
  #dragged = null;
  #given = ""; // the text as last given to `show`. A drag changes the editor's only when it ends.
  #cancel = null; // while a line is held
  #isJustDropped = false; // so the next click only ends that drag

  constructor(root, changed) {
    this.root = root;
    this.changed = changed;
    this.program = root.querySelector(".rd-placed");
    this.spare = root.querySelector(".rd-unplaced");
    root.addEventListener("pointerdown", (event) => this.#pickUp(event));
    root.addEventListener("click", (event) => this.#click(event));
    root.addEventListener("keydown", (event) => this.#key(event));
  }

  get text() {
    return this.#placed.map(({ id, depth }) => spaces(depth * STEP) + this.#offered[id]).join("\n");
  }

  // Places those lines of a text that are on offer.
  show(offered, text) {
    const known = this.#cancel ? this.#given : this.text;
    this.#given = text;
    if (offered.join("\n") === this.#offered.join("\n") && text === known) return;
    this.cancelDrag();
    [this.#offered, this.#placed, this.#chosen] = [offered, [], null];
    for (const line of text.split("\n")) {
      const id = offered.findIndex((each, id) => each === line.trim() && this.#rowOf(id) < 0);
      if (id >= 0) this.#placed.push({ id, depth: Math.min(DEEPEST, Math.round(indentOf(line) / STEP)) });
    }
    this.#draw();
  }

  cancelDrag() {
    this.#cancel?.();
  }

  mark(marks) {
    markRows(this.program, marks, this.#reveal);
  }

  #rowOf = (id) => this.#placed.findIndex((line) => line.id === id);
  #tileOf = (id) => this.root.querySelector(`[data-line="${id}"]`);
  #reveal = (row) => scrollWithin(this.program, row.offsetTop, row.offsetTop + row.offsetHeight - 20);

  #put(id, row, depth) {
    this.#placed = this.#placed.filter((line) => line.id !== id);
    if (row !== null) this.#placed.splice(clamp(row, 0, Infinity), 0, { id, depth: clamp(depth, 0, DEEPEST) });
    this.#chosen = row === null ? null : id;
    this.#draw();
  }

  #move(id, direction) {
    const row = this.#rowOf(id);
    if (row < 0) return;
    const [down, right] = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1], out: [] }[direction];
    this.#put(id, direction === "out" ? null : row + down, this.#placed[row].depth + right);
    this.changed();
  }

  #click({ target }) {
    const direction = target.closest("[data-move]")?.dataset.move;
    const tile = target.closest("[data-line]");
    if (direction) this.#move(this.#chosen, direction);
    if (!tile || this.#dragged !== null || this.#isJustDropped) return;
    const id = Number(tile.dataset.line);
    if (this.#rowOf(id) >= 0) {
      this.#chosen = id;
      this.#draw();
    } else {
      this.#put(id, Infinity, this.#placed.at(-1)?.depth ?? 0);
      this.changed();
    }
  }

  #key(event) {
    const id = event.target.dataset.line;
    if (id === undefined || !MOVES_BY_KEY[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    this.#move(Number(id), MOVES_BY_KEY[event.key]);
  }

  #pickUp(down) {
    const tile = down.target.closest("[data-line]");
    if (!tile || down.button || this.#dragged !== null) return;
    this.cancelDrag(); // another finger's line, which has not moved
    this.#isJustDropped = false; // a busy browser runs its timers after the pointer's events
    const id = Number(tile.dataset.line);
    const start = tile.querySelector("code").getBoundingClientRect();
    const before = this.#placed;
    const life = new AbortController();
    const ghost = Object.assign(tile.querySelector("code").cloneNode(true), { className: "rd-ghost" });
    const listen = (type, handle) =>
      window.addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), {
        signal: life.signal,
      });
    const letGo = () => {
      life.abort();
      this.#cancel = null;
      if (!ghost.isConnected) return false;
      ghost.remove();
      this.root.querySelector(".rd-dragged")?.classList.remove("rd-dragged");
      [this.#dragged, this.#isJustDropped] = [null, true];
      setTimeout(() => (this.#isJustDropped = false));
      return true;
    };
    this.#cancel = () => {
      if (!letGo()) return;
      this.#placed = before;
      this.#draw();
    };
    listen("pointermove", ({ clientX, clientY }) => {
      const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
      if (!ghost.isConnected) {
        if (Math.hypot(dx, dy) < DRAG_PIXELS) return;
        this.root.setPointerCapture(down.pointerId); // the tile itself is about to be drawn anew
        this.root.append(ghost);
        this.#dragged = id;
      }
      const frame = this.root.getBoundingClientRect();
      ghost.style.translate = `${start.left + dx - frame.left}px ${start.top + dy - frame.top}px`;
      this.#dragTo(id, start.left + dx, clientY);
    });
    listen("pointerup", () => letGo() && this.changed());
    listen("pointercancel", this.#cancel);
  }

  #dragTo(id, left, y) {
    if (y > this.spare.getBoundingClientRect().top) return this.#put(id, null);
    const middle = (row) => row.getBoundingClientRect().top + row.offsetHeight / 2;
    const row = [...this.program.children].filter((each) => each !== this.#tileOf(id) && middle(each) < y).length;
    const margin = this.program.getBoundingClientRect().left + INDENT_PIXELS;
    this.#put(id, row, Math.min(row, Math.round((left - margin) / INDENT_PIXELS)));
  }

  #draw() {
    const focused = this.root.contains(document.activeElement) && document.activeElement.dataset.line;
    const tile = ({ id, depth }) => {
      const button = document.createElement("button");
      button.dataset.line = id;
      button.style.setProperty("--rd-indent", `${depth * INDENT_PIXELS}px`);
      button.classList.toggle("rd-dragged", id === this.#dragged);
      button.setAttribute("aria-pressed", id === this.#chosen);
      colourCode(button.appendChild(document.createElement("code")), this.#offered[id]);
      return button;
    };
    const rows = this.#placed.map(tile);
    rows.forEach((row, index) => {
      const place = this.root.dataset.place.replace("{line}", index + 1);
      row.setAttribute("aria-description", place.replace("{depth}", this.#placed[index].depth));
    });
    const spare = [...this.#offered.keys()].filter((id) => this.#rowOf(id) < 0);
    this.program.replaceChildren(...rows);
    this.spare.replaceChildren(...spare.map((id) => tile({ id, depth: 0 })));
    for (const button of this.root.querySelectorAll("[data-move]")) button.disabled = this.#chosen === null;
    chooseTabStops(this.root);
    if (this.#chosen !== null) this.#reveal(this.#tileOf(this.#chosen));
    if (focused) this.#tileOf(focused)?.focus({ preventScroll: true });
  }
}
