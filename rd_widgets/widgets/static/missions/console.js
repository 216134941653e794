// A program's screen, trace table and picture. The kernel sends them whole, in a film: see
// `screens/console_film.py`. Each part says from which step on it is there.

/**
 * @typedef {object} ConsoleFilm
 * @property {string} panes
 * @property {string[]} pictures
 * @property {number[]} shown the picture of each step
 * @property {string | null} [asks] the question that waits for a reply
 */

export class ConsoleStage {
  /** @type {ConsoleFilm | undefined} */
  #film;
  /** @type {HTMLElement[]} */
  #parts = [];
  #picture = "";

  /** @param {HTMLElement} screen */
  constructor(screen) {
    /** @param {string} selector */
    const find = (selector) => /** @type {HTMLElement} */ (screen.querySelector(selector));
    this.screen = screen;
    this.root = find(".rd-console");
    this.picture = find(".rd-console-picture");
    this.panes = find(".rd-panes");
    this.entry = find(".rd-reply");
    this.reply = /** @type {HTMLInputElement} */ (find(".rd-reply input"));
    // After the screen's own listener, which sends it.
    find(".rd-reply button").addEventListener("click", () => setTimeout(() => (this.reply.value = "")));
    screen.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && this.#fields.some((each) => each === target)) find('[data-action="run"]').click();
    });
  }

  get #fields() {
    return /** @type {HTMLInputElement[]} */ ([...this.screen.querySelectorAll("[data-reply]")]);
  }

  /** The replies that are chosen to break a program. */
  get chosen() {
    return this.#fields.map((each) => each.value).join("\n");
  }

  /** @param {ConsoleFilm | undefined} film */
  load(film) {
    this.#film = film;
    this.root.hidden = !film;
    this.screen.classList.toggle("rd-has-console", Boolean(film?.panes));
    if (this.entry.contains(document.activeElement)) this.screen.focus({ preventScroll: true }); // it is about to be hidden
    this.root.append(this.entry);
    this.panes.innerHTML = film?.panes ?? "";
    this.panes.querySelector("[data-reply-here]")?.append(this.entry);
    this.#parts = /** @type {HTMLElement[]} */ ([...this.panes.querySelectorAll("[data-from]")]);
    this.entry.hidden = true;
    this.reply.placeholder = film?.panes ? "" : (film?.asks ?? "");
  }

  /**
   * @param {number} at the step
   * @param {boolean} isOver whether the film has come to rest at its end
   */
  show(at, isOver) {
    if (!this.#film) return;
    const { pictures, shown, asks } = this.#film;
    const picture = pictures[shown[at]] ?? "";
    if (picture !== this.#picture) this.picture.innerHTML = this.#picture = picture;
    for (const part of this.#parts) {
      part.hidden = Number(part.dataset.from) > at;
      part.classList.toggle("rd-now", !isOver && Number(part.dataset.from) === at);
    }
    const wasHidden = this.entry.hidden;
    this.entry.hidden = !isOver || typeof asks !== "string";
    if (wasHidden && !this.entry.hidden && !this.#isTypingElsewhere) this.reply.focus({ preventScroll: true });
    this.#scrollToLatest();
  }

  #scrollToLatest() {
    for (const each of this.panes.querySelectorAll(".rd-follows-run")) each.scrollTop = each.scrollHeight;
    const screen = this.entry.closest(".rd-follows-run");
    // The files under the box must not push it, or its question, out of sight.
    if (screen && !this.entry.hidden) screen.scrollTop += this.entry.getBoundingClientRect().bottom - screen.getBoundingClientRect().bottom;
  }

  get #isTypingElsewhere() {
    const focused = document.activeElement;
    return focused !== document.body && !this.screen.contains(focused);
  }
}
