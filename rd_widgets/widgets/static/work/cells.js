// Tells the kernel what the notebook's cells hold. See `work/cells.py`.

import { randomKey } from "./database.js";

/** @import { SavedAs } from "./files.js" */
/** @typedef {(name: string, parts: object) => void} Send */

const SAVE_DELAY = 500; // milliseconds after the last key
const OPEN_HINT = ".jp-MarkdownCell details[open]";
const WRITTEN_HINT = /<\/summary>(.*?)<\/details>/gs;
const STAMP = "rd_widgets";

export class NotebookCells {
  /** @type {Record<string, SavedAs>} */
  #savedAs = {};
  /** Each cell's text when it was last looked at, and the count of edits then. @type {Map<string, {source: string, editedAt: number}>} */
  #seen = new Map();
  #edits = 0;
  #editsSaved = -1;
  #isKernelsTab = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #tab = randomKey();
  #notebook;
  #send;
  #keepTyping;

  /**
   * @param {any} notebook Jupyter's shared model. @param {Send} send
   * @param {(cell: string, savedAs: SavedAs, text: string | null) => void} keepTyping @param {AbortSignal} signal
   */
  constructor(notebook, send, keepTyping, signal) {
    this.#notebook = notebook;
    this.#send = send;
    this.#keepTyping = keepTyping;
    for (const cell of this.#codeCells) {
      this.#seen.set(cell.getId(), { source: cell.getSource(), editedAt: cell.canUndo() ? ++this.#edits : 0 });
    }
    const changed = () => this.#look();
    notebook.changed.connect(changed);
    signal.addEventListener("abort", () => (notebook.changed.disconnect(changed), clearTimeout(this.#timer)));
    for (const type of ["pointerdown", "keydown"]) {
      window.addEventListener(type, () => this.#isKernelsTab || this.report(), { capture: true, signal });
    }
    window.addEventListener("toggle", ({ target }) => this.#noteHint(target), { capture: true, signal });
    this.report();
    for (const each of document.querySelectorAll(OPEN_HINT)) this.#noteHint(each); // before any cell was run
  }

  report() {
    clearTimeout(this.#timer);
    this.#isKernelsTab = true;
    const cells = this.#codeCells.map((cell) => {
      const editedAt = this.#seen.get(cell.getId())?.editedAt ?? 0;
      return { id: cell.getId(), source: cell.getSource(), edited_at: editedAt, is_edited: editedAt > Math.max(0, this.#editsSaved) };
    });
    this.#send("cells", { tab: this.#tab, cells, receipt: this.#edits });
  }

  /** @param {{tab: string, saved_as: Record<string, SavedAs>, receipt: number}} answer */
  saved({ tab, saved_as, receipt }) {
    this.#isKernelsTab = tab === this.#tab;
    if (!this.#isKernelsTab) return;
    [this.#savedAs, this.#editsSaved] = [saved_as, receipt];
    for (const [id, { source, editedAt }] of this.#seen) {
      if (id in saved_as) this.#keepTyping(id, saved_as[id], editedAt > receipt ? source : null);
    }
  }

  /** @param {{tab: string, id: string, text: string}} order */
  put({ tab, id, text }) {
    if (tab === this.#tab) this.#codeCells.find((cell) => cell.getId() === id)?.setSource(text);
  }

  /** Put the exercises' cells back as they were when the notebook was opened. */
  undo() {
    for (const cell of this.#codeCells.filter((each) => each.getId() in this.#savedAs)) {
      while (cell.canUndo()) cell.undo();
    }
  }

  /** A notebook that has another pupil's stamp keeps it. @param {{owner: {name: string, ids: string[]}, passed: object}} stamp */
  stamp({ owner, passed }) {
    const old = this.#notebook.getMetadata(STAMP);
    const isOwn = !old?.owner?.name || old.owner.name === owner.name || owner.ids.some((id) => old.owner.ids?.includes(id));
    if (isOwn) this.#notebook.setMetadata(STAMP, { owner, passed: { ...old?.passed, ...passed } });
  }

  /** @returns {any[]} */
  get #codeCells() {
    return this.#notebook.cells.filter((/** @type {any} */ cell) => cell.cell_type === "code");
  }

  #look() {
    for (const cell of this.#codeCells) {
      const [id, source] = [cell.getId(), cell.getSource()];
      if (source === this.#seen.get(id)?.source) continue;
      this.#seen.set(id, { source, editedAt: ++this.#edits });
      if (id in this.#savedAs) this.#keepTyping(id, this.#savedAs[id], source);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.report(), SAVE_DELAY);
    }
  }

  /** @param {EventTarget | null} details */
  #noteHint(details) {
    if (!(details instanceof HTMLDetailsElement && details.matches(OPEN_HINT))) return;
    const parts = [...details.childNodes].filter((each) => each.nodeName !== "SUMMARY");
    this.#send("hint", { shown: parts.map((each) => each.textContent).join("") });
    // A browser may have translated what is shown, so the cell's own text for it goes too.
    const cell = /** @type {HTMLElement} */ (details.closest(".jp-MarkdownCell"));
    const source = this.#notebook.cells[Number(cell.dataset.windowedListIndex)]?.getSource() ?? "";
    const written = [...source.matchAll(WRITTEN_HINT)][[...cell.querySelectorAll("details")].indexOf(details)];
    if (written) this.#send("hint", { shown: written[1] });
  }
}
