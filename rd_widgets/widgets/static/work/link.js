// The page's line to one kernel's store of work. See `work/link.py`.

import { NotebookCells } from "./cells.js";
import { WorkCopy } from "./copy.js";
import { randomKey } from "./database.js";
import { askName, choose } from "./dialog.js";
import { downloadFile } from "./files.js";
import { serverHost } from "./server_host.js";
import { confirm, expectToLeave, isOver, whoIsHere } from "./sitting.js";

/** @import { Pupil } from "./database.js" */
/** @import { SavedAs } from "./files.js" */
/** @import { Host, Owner } from "./server_host.js" */

const LINK = Symbol.for("rd-widgets work"); // on the widget manager, where other scripts find it
const SITE = Symbol.for("rd-widgets site");
const SETTINGS_CHANGED = "rd-widgets settings changed"; // see `access/preferences.js`
const DOWNLOAD_PATIENCE = 2000; // milliseconds, before the kernel is taken to be gone
const IDLE_CHECK = 1000;

class WorkLink {
  /** @type {WorkCopy | undefined} */
  #copy;
  /** @type {NotebookCells | undefined} */
  #cells;
  /** @type {Pupil[]} */
  #pupils = [];
  /** @type {string[]} */
  #names = [];
  /** @type {Map<string, (isAsking: boolean) => void>} */
  #downloads = new Map();
  #question = new AbortController();
  #life = new AbortController();
  #tab = randomKey();
  #hasAsked = false; // whether an answer from this tab may lead elsewhere
  #model;
  #manager;
  #words;
  /** @type {Host} */
  #host;

  /** @param {any} model */
  constructor(model) {
    this.#model = model;
    this.#manager = model.widget_manager;
    this.#words = { ...model.get("words") };
    model.on("change:words", () => Object.assign(this.#words, model.get("words")));
    this.#host = /** @type {any} */ (globalThis)[SITE] ?? serverHost(model.get("scope"), this.#words, this.#manager);
    model.on("msg:custom", (/** @type {Record<string, any>} */ message) => {
      for (const [name, parts] of Object.entries(message)) if (!this.#life.signal.aborted) this.#handlers[name](parts);
    });
    this.#host.pupils().then((pupils) => {
      this.#pupils = pupils;
      const names = pupils.map((each) => each.name).filter(Boolean);
      this.#send("hello", { tab: this.#tab, names, notebook: this.#manager.context?.path.split("/").pop() ?? "" });
    });
  }

  get name() {
    return this.#copy?.isClosed ? "" : this.#copy?.pupil.name;
  }

  /** Of the pupil who is here, if they have a name. Their settings are kept under it. */
  get pupilId() {
    return this.name ? this.#copy?.pupil.key : "";
  }

  /** @param {string} editor @param {SavedAs} savedAs @param {string | null} text */
  keepTyping(editor, savedAs, text) {
    this.#copy?.keepTyping(editor, savedAs, text);
  }

  /** A name that was typed a moment ago is still on its way to the kernel, so that is asked first. */
  askForDownload() {
    const id = randomKey();
    const timer = setTimeout(() => this.#downloads.delete(id) && this.download(), DOWNLOAD_PATIENCE);
    this.#downloads.set(id, (isAsking) => {
      clearTimeout(timer);
      if (!isAsking) this.download({ hasKernel: true });
    });
    this.#cells?.report();
    this.#send("download", { id });
  }

  async download({ hasKernel = false } = {}) {
    const [words, file] = [this.#words, this.#copy?.file];
    if (!file?.work.length) return void choose(words.nothing_to_download, [words.ok]);
    if (!file.name && !hasKernel) file.name = await askName(words, { text: words.name_the_file, wayOut: words.back });
    downloadFile(file);
    expectToLeave();
  }

  end() {
    this.#life.abort();
    this.#question.abort();
    this.#copy?.close();
  }

  /** @returns {Record<string, (parts: any) => unknown>} */
  get #handlers() {
    return {
      welcome: (owner) => owner.tab === this.#tab && this.#begin(owner),
      want: ({ ids }) => this.#giveEntries(ids),
      save: (changes) => this.#save(changes),
      question: (question) => this.#ask(question),
      refused: ({ words }) => this.#hasAsked && choose(words, [this.#words.ok]).then(() => this.#askWho()),
      may_download: ({ id, is_asking }) => this.#downloads.get(id)?.(is_asking),
      cells_saved: (answer) => this.#cells?.saved(answer),
      put_in_cell: (order) => this.#cells?.put(order),
      undo_cells: () => (this.#copy?.close(), this.#cells?.undo()),
      go_to: (place) => (this.#hasAsked || document.hasFocus()) && this.#host.goTo(place),
      cleared: (place) => (this.#copy?.close(), this.#host.clear(place)),
      stamp: (stamp) => this.#cells?.stamp(stamp),
      trust: ({ name }) => confirm(name),
      forget: () => this.#copy && this.#host.forget(this.#copy.pupil),
      ended: () => this.#copy?.close(),
      replaced: () => this.#manager.context?.revert(),
    };
  }

  /** @param {Owner & {names: string[]}} owner */
  #begin(owner) {
    const pupil = this.#host.pupilFor(owner, this.#pupils);
    const offer = (/** @type {string[]} */ ids, /** @type {boolean} */ are_all) => this.#send("has", { ids, are_all });
    this.#names = owner.names;
    this.#copy = new WorkCopy({ ...pupil, name: owner.name || pupil.name }, offer);
    window.dispatchEvent(new Event(SETTINGS_CHANGED));
    this.#askWho();
    if (this.#host.isSignedIn) return;
    const { signal } = this.#life;
    const timer = setInterval(() => this.name && !this.#manager.context?.isDisposed && isOver() && this.#askWho(), IDLE_CHECK);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** Cells are compared with the tries, so they wait until the kernel has all of those. @param {string[]} ids */
  async #giveEntries(ids) {
    if (!this.#copy) return;
    this.#send("entries", { entries: this.#copy.entries(ids) });
    await this.#manager.context?.ready;
    const notebook = this.#manager.context?.model?.sharedModel;
    if (this.#cells || !notebook?.cells) return;
    this.#cells = new NotebookCells(notebook, this.#send.bind(this), this.keepTyping.bind(this), this.#life.signal);
  }

  async #askWho() {
    const owner = this.name ?? "";
    const name = this.#host.isSignedIn ? owner : await whoIsHere(this.#words, owner, this.#names);
    this.#hasAsked ||= name !== owner;
    this.#send("arrive", { typed: name === owner ? "" : name });
  }

  /** @param {Parameters<WorkCopy["save"]>[0]} changes */
  #save(changes) {
    const isRenamed = changes.name !== this.name;
    if (isRenamed) confirm(changes.name); // it has just been typed
    this.#copy?.save(changes);
    if (isRenamed) window.dispatchEvent(new Event(SETTINGS_CHANGED));
  }

  /** @param {{text?: string, answers: string[]}} question */
  async #ask({ text, answers }) {
    this.#question.abort();
    this.#question = new AbortController();
    if (!text) return;
    const label = await choose(text, answers, this.#question.signal);
    this.#hasAsked = true;
    this.#send("answer", { text, label });
  }

  /** @param {string} name @param {object} parts */
  #send(name, parts) {
    try {
      this.#model.send({ [name]: parts });
    } catch {
      // The kernel has gone. Each widget says so, and the browser's copy has the work.
    }
  }
}

export default {
  /** @param {{model: any}} widget */
  initialize({ model }) {
    model.widget_manager[LINK]?.end();
    model.widget_manager[LINK] = new WorkLink(model);
  },

  /** @param {{model: any, el: HTMLElement}} widget */
  render({ model, el }) {
    const button = Object.assign(document.createElement("button"), { className: "jupyter-button rd-download" });
    const label = () => (button.textContent = model.get("words").download);
    model.on("change:words", label);
    label();
    button.onclick = () => model.widget_manager[LINK].askForDownload();
    el.append(button);
  },
};
