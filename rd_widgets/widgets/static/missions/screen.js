// One mission widget. The kernel writes its regions as HTML. A button with `data-action` is the
// kernel's to answer, and one with `data-local` or `data-insert` is answered here.

const SAVE_DELAY = 500; // milliseconds after the last key
const PRESS_POLL = 30; // milliseconds between looks at a button that is held down
const SUPPRESS = "data-lm-suppress-shortcuts";

const workLink = (model) => model.widget_manager?.[Symbol.for("rd-widgets work")];

class MissionScreen {
  #draft = {}; // the one on screen
  #isUnsent = false;
  #awaited = null; // the receipt that shows that the kernel has the text as last sent
  #isFollowing = false;
  #hasAsked = false; // whether a button here may have led to another page
  #pressedOn = {}; // the draft that was on screen when a pointer or a key last went down
  #hasMouse = false; // whether the last click was made with one
  #timer;

  constructor(model, root, signal) {
    this.model = model;
    this.root = root;
    root.innerHTML = model.get("frame");
    const reword = rewording(root);
    root.tabIndex = -1;
    root.classList.add("rd-screen");
    const find = (selector) => root.querySelector(selector);
    this.editor = new CodeEditor(find(".rd-editor"), () => this.#edited());
    this.sorter = new LineSorter(find(".rd-sorter"), () => this.#sorted());
    this.stage = new ConsoleStage(root);
    this.player = new FilmPlayer(root, () => this.#markLines(), signal);

    const follow = (name, show) => {
      model.on(`change:${name}`, show);
      signal.addEventListener("abort", () => model.off(`change:${name}`, show));
      show();
    };
    for (const region of root.querySelectorAll("[data-region]")) {
      follow(region.dataset.region, () => this.#showRegion(region));
    }
    follow("frame", () => reword(model.get("frame")));
    follow("thumbnails", () => this.#showThumbnails());
    follow("draft", () => this.#showDraft());
    follow("film", () => this.#showFilm());

    followToolbars(root);
    followOverflows(root, signal);
    revealOnceShown(root, signal);
    for (const type of ["pointerdown", "keydown"]) {
      root.addEventListener(type, () => (this.#pressedOn = this.#draft), { capture: true });
    }
    root.addEventListener("click", (event) => this.#click(event));
    root.addEventListener("keydown", (event) => this.#runOnEnter(event), { capture: true });
    root.addEventListener("keydown", (event) => this.#typeInEditor(event));
    root.addEventListener("focusout", () => this.#save());
    window.addEventListener("keydown", (event) => this.#guardShortcuts(event), { capture: true, signal });
    window.addEventListener("pagehide", () => this.#save(), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get #isSorting() {
    return this.#draft.lines?.length > 0;
  }

  get #text() {
    return this.#isSorting ? this.sorter.text : this.editor.text;
  }

  // Pressing a button saves the text, and the answer may come before the button is let go. Drawing
  // it anew would lose the click. Only a button of a page that has gone must lose it.
  #isBeingPressed(region) {
    return this.#isOnPressedPage && region.querySelector("button:active");
  }

  get #isOnPressedPage() {
    return this.model.get("draft").place === this.#pressedOn.place;
  }

  #showRegion(region) {
    if (this.#isBeingPressed(region)) return void setTimeout(() => this.#showRegion(region), PRESS_POLL);
    const focused = region.contains(document.activeElement) && document.activeElement;
    const scrolled = region.querySelector(".rd-lessons")?.scrollTop;
    region.innerHTML = this.model.get(region.dataset.region);
    region.querySelector(".rd-lessons")?.scrollTo(0, scrolled);
    region.querySelectorAll("pre > code:is(.language-python, :not([class])), [data-insert] code").forEach((code) => colourCode(code));
    this.#showThumbnails();
    chooseTabStops(this.root);
    measureSoon(region, () => {
      region.scrollTop = 0;
      revealChosen(region);
      markOverflows(this.root);
    });
    if (!focused) return;
    const isSame = ({ dataset }) => ["action", "value", "local", "insert"].every((key) => dataset[key] === focused.dataset[key]);
    ([...region.querySelectorAll("button:enabled")].find(isSame) ?? this.#standInFor(region)).focus({ preventScroll: true });
  }

  // Where the keyboard goes on from when its button has gone, as "Lock in" does.
  #standInFor(region) {
    const regions = [...this.root.querySelectorAll("[data-region]")];
    const next = this.#isOnPressedPage && regions.slice(regions.indexOf(region)).find((each) => each.checkVisibility());
    return next ? Object.assign(next, { tabIndex: -1 }) : this.root;
  }

  #showThumbnails() {
    for (const place of this.root.querySelectorAll("[data-thumbnail]")) {
      const picture = this.model.get("thumbnails")[place.dataset.thumbnail] ?? "";
      if (place.picture !== picture) place.innerHTML = place.picture = picture;
    }
  }

  // The kernel's text replaces what is on screen only once it has seen all that was typed here.
  #showDraft() {
    const [last, draft] = [this.#draft, this.model.get("draft")];
    if (this.#awaited && draft.receipt === this.#awaited && !this.#isUnsent) this.#keep(null);
    if (this.#hasAsked && draft.place !== last.place) bringIntoSight(this.root);
    const isAnother = draft.name !== last.name;
    if (isAnother) this.#save();
    if (isAnother || draft.receipt === this.#awaited) this.#awaited = null;
    this.#draft = draft;
    if (isAnother || !this.#isSorting) this.sorter.cancelDrag(); // its drop would replace this text
    this.root.dataset.form = this.#isSorting ? "lines" : (draft.form ?? "none");
    if (!draft.name) return;
    this.#isFollowing = true;
    if (isAnother) this.editor.open(draft);
    else if (!this.#isUnsent && !this.#awaited) this.editor.replace(draft.text);
    this.#isFollowing = false;
    this.editor.name(draft);
    // The traits of one update come in any order, and a page may still be hiding the editor.
    if (isAnother && this.#hasMouse && this.root.matches(":focus-within")) queueMicrotask(() => this.#focusEditor());
    if (this.#isUnsent || this.#awaited) this.#keep(this.editor.text);
    this.#textChanged();
  }

  // Until the kernel has the text, the browser's copy of the work has it. See `work/link.js`.
  #keep(text) {
    const { name, saved_as } = this.#draft;
    if (saved_as) workLink(this.model)?.keepTyping(name, saved_as, text);
  }

  #showFilm() {
    const film = this.model.get("film");
    this.root.classList.remove("rd-waiting");
    this.root.classList.toggle("rd-no-film", !film.steps);
    this.root.classList.toggle("rd-no-river", !film.river);
    this.root.classList.toggle("rd-tall", Boolean(film.is_tall));
    this.root.classList.toggle("rd-no-steps", !(film.order?.length > 1));
    this.stage.load(film.console);
    if (film.steps) this.player.load(film);
    else this.player.unload();
    this.#markLines();
  }

  #edited() {
    if (this.#isFollowing) return;
    this.#isUnsent = true;
    this.#keep(this.editor.text);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(), SAVE_DELAY);
    queueMicrotask(() => this.#textChanged()); // the sorter may be in the middle of a move
  }

  #sorted() {
    this.editor.replace(this.sorter.text);
    this.#markLines();
  }

  #textChanged() {
    if (this.#isSorting) this.sorter.show(this.#draft.lines, this.editor.text);
    if (!this.#isFilmOfText()) this.player.pause();
    this.#markLines();
  }

  #isFilmOfText() {
    return this.model.get("film").source === this.#text;
  }

  // The line that is running is lit, until the run reaches its fault.
  #markLines() {
    const { player } = this;
    const { fault, source, steps } = this.model.get("film");
    const isCurrent = this.#isFilmOfText();
    const isOver = player.isOver && fault;
    const lit = steps && steps === player.film?.steps && !isOver ? player.step : {};
    const marks = [];
    this.stage.show(player.at, player.isOver);
    if (isCurrent && fault && fault.line !== lit.line) marks.push({ ...fault, css: "rd-faulty" });
    if (isCurrent && lit.line) marks.push({ line: lit.line, css: "rd-lit", note: lit.note });
    this.root.classList.toggle("rd-stale", !isCurrent && typeof source === "string");
    (this.#isSorting ? this.sorter : this.editor).mark(marks);
  }

  #save() {
    if (this.#isUnsent) this.#send({});
  }

  // Whatever is asked for, the text goes with it, so the kernel never acts on an older one.
  #send(request) {
    clearTimeout(this.#timer);
    const { name, place } = this.#draft;
    const typed = this.#isUnsent ? { text: this.editor.text } : {};
    if (this.#isUnsent) typed.receipt = this.#awaited = Math.random().toString(36);
    this.#isUnsent = false;
    this.#hasAsked ||= "action" in request;
    try {
      this.model.send({ name, place, ...typed, ...request });
    } catch {
      // The kernel has gone. The panel says so, and the text is kept.
    }
    this.root.dispatchEvent(new Event("change")); // so that the panel checks that its kernel answers
  }

  #run(action) {
    if (this.#isSorting) this.editor.replace(this.sorter.text);
    this.root.classList.add("rd-waiting");
    this.#send({ action, text: this.editor.text, value: this.stage.chosen });
  }

  #click(event) {
    const button = event.target.closest("button");
    const { action, value, local, insert, whole } = button?.dataset ?? {};
    this.#hasMouse = event.pointerType === "mouse";
    if (action === "run") this.#run(action);
    else if (action) this.#send({ action, value: value ?? button.closest(".rd-entry")?.firstChild.value });
    else if (insert) this.editor.edit((state) => insertCode(state, insert, whole !== undefined));
    else if (local) this.#localActions()[local]();
    // A finger would get the tablet's keyboard over the buttons.
    const edits = insert || button?.closest(".rd-edit-tools");
    if (edits && this.#hasMouse) this.editor.focus();
  }

  #focusEditor() {
    if (this.#draft.name && !this.#draft.read_only && !this.#isSorting) this.editor.focus();
  }

  // The editor shows its cursor while a button here has the keyboard, so a letter must go there.
  #typeInEditor({ target, key, ctrlKey, metaKey }) {
    const isLetter = key.length === 1 && key !== " " && !ctrlKey && !metaKey;
    if (isLetter && !target.matches("input, textarea, select")) this.#focusEditor();
  }

  #localActions() {
    const { player, editor } = this;
    const canRun = this.root.querySelector('[data-action="run"]');
    const panel = this.root.closest(".rd-panel");
    const page = this.root.querySelector(".rd-reading");
    const orRun = (action, go) => () => (canRun && !this.#isFilmOfText() ? this.#run(action) : go());
    return {
      undo: editor.undo,
      redo: editor.redo,
      indent: () => editor.edit(indentMore),
      dedent: () => editor.edit(indentLess),
      delete: () => editor.edit(deleteLine),
      back: () => player.seek(player.at - 1),
      forward: orRun("step", () => player.play(player.at + 1)),
      toggle: orRun("run", () => player.toggle()),
      enlarge: () => (document.fullscreenElement ? document.exitFullscreen() : panel.requestFullscreen?.()),
      fold: () => this.root.classList.toggle("rd-folded"),
      read_on: () => page.scrollBy({ top: 0.8 * page.clientHeight, behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth" }),
      end: () => player.seek(player.last),
    };
  }

  #runOnEnter(event) {
    if (event.key === "Enter" && event.target.matches(".rd-entry input")) return event.target.nextSibling.click();
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    this.root.querySelector('[data-action="run"]')?.click();
  }

  // Jupyter keeps Ctrl+S, and Esc outside the editor. Its Shift+Enter would close this widget.
  #guardShortcuts({ target, key, ctrlKey, metaKey }) {
    if (!this.root.contains(target)) return;
    const saves = key === "s" && (ctrlKey || metaKey);
    const leaves = key === "Escape" && !target.closest(".rd-editor");
    this.root.toggleAttribute(SUPPRESS, !(saves || leaves));
    if (saves) this.#save();
  }
}

function showScreen({ model, el }) {
  const life = new AbortController();
  new MissionScreen(model, el, life.signal);
  return () => life.abort();
}
