// Plays a film step by step, on the board and beside it. It needs nothing more from the kernel.

let chosenSpeed = null; // one for the page, so that it lasts from one widget to the next

class FilmPlayer {
  film = null;
  at = 0;
  #steps = []; // in the order in which they are played
  #words = "";
  #playing = null; // stands for the animation that may go on

  constructor(root, stepped, signal) {
    const find = (selector) => root.querySelector(selector);
    this.stepped = stepped;
    this.board = new FilmBoard(find(".rd-film"), signal);
    [this.bar, this.caption, this.slider] = [find(".rd-controls"), find(".rd-says"), find("input[type=range]")];
    [this.variables, this.printed] = [find(".rd-values"), find(".rd-output")];
    [this.riverWords, this.stepWords] = [find(".rd-river-words"), find(".rd-step-words")];
    this.speed = find("select");
    this.speed.value = chosenSpeed ?? this.speed.value;
    this.speed.addEventListener("change", () => (chosenSpeed = this.speed.value));
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    signal.addEventListener("abort", () => (this.#playing = null));
  }

  get last() {
    return this.#steps.length - 1;
  }

  get step() {
    return this.#steps[this.at];
  }

  get isOver() {
    return !this.#playing && this.at === this.last;
  }

  load(film) {
    const { begin } = film; // "play", "step" or "end"
    this.film = film;
    this.#steps = film.order.map((id) => film.steps[id]);
    this.at = begin === "end" ? this.last : (film.resume ?? 0);
    const longest = film.variables.reduce((most, each) => (each.length > most.length ? each : most));
    const printed = this.#steps.map((step) => step.printed).join("");
    this.variables.previousSibling.innerHTML = longest;
    this.printed.previousSibling.textContent = printed;
    this.variables.closest("section").hidden = !longest;
    this.printed.closest("section").hidden = !printed;
    if (film.words !== this.#words) this.riverWords.innerHTML = this.#words = film.words;
    this.board.load(film, this.step);
    this.seek(this.at);
    if (begin !== "end") this.play(begin === "step" ? 1 : this.last);
  }

  unload() {
    this.#playing = null;
    for (const each of [this.variables, this.printed]) each.replaceChildren();
  }

  seek(at) {
    this.#playing = null;
    this.at = clamp(at, 0, this.last);
    this.board.show(this.step);
    this.#showStep(this.step);
  }

  pause() {
    if (this.#playing) this.seek(this.at);
  }

  toggle() {
    if (this.#playing) return this.pause();
    if (this.at === this.last) this.seek(0);
    this.play(this.last);
  }

  async play(until) {
    const playing = (this.#playing = {});
    const goesOn = () => this.#playing === playing;
    until = Math.min(until, this.last);
    while (this.at < until && Number(this.speed.value)) {
      const before = this.step;
      this.board.show(before);
      const step = this.#steps[++this.at];
      this.#showStep(step);
      this.board.point(step);
      const motions = matchMedia("(prefers-reduced-motion)").matches ? [] : step.motions;
      for (const motion of motions.map((id) => this.film.motions[id])) {
        await this.#during(motion.seconds, goesOn, (part) => this.board.showMotion(motion, part));
      }
      if (!goesOn()) return;
      this.board.show(step);
      if (!motions.length && this.at < until) await this.#during(this.film.step_seconds, goesOn);
      if (!goesOn()) return;
    }
    this.seek(until);
  }

  async #during(seconds, goesOn, draw = () => {}) {
    let [part, then] = [0, performance.now()];
    while (part < 1 && goesOn()) {
      draw(part);
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      part += ((now - then) / 1000 / seconds) * (Number(this.speed.value) || 1e6);
      then = now;
    }
  }

  #showStep(step) {
    const { film, at, last } = this;
    this.bar.classList.toggle("rd-playing", Boolean(this.#playing));
    this.slider.max = Math.max(1, last);
    this.slider.value = at;
    const count = this.slider.dataset.text.replace("{step}", at).replace("{steps}", last);
    this.slider.setAttribute("aria-valuetext", count);
    // Only where the film comes to rest: speech could not keep up with it.
    const line = step.line ? this.stepWords.dataset.lineText.replace("{line}", step.line) : "";
    this.stepWords.textContent = this.#playing || !at ? "" : [`${count}.`, line, step.words, step.printed].join(" ");
    this.caption.innerHTML = film.captions[step.caption];
    this.variables.innerHTML = film.variables[this.#steps[Math.max(0, at - 1)].variables];
    const before = [...this.variables.children].map((each) => each.textContent);
    this.variables.innerHTML = film.variables[step.variables];
    for (const each of this.variables.children) each.classList.toggle("rd-changed", !before.includes(each.textContent));
    this.printed.textContent = this.#steps.slice(0, at + 1).map((each) => each.printed).join("");
    measureSoon(this.variables, () => {
      const changed = this.variables.querySelector(".rd-changed");
      // A list grows at its end, so that is the part to show if there is no room for it all.
      const hidden = changed && Math.max(0, changed.offsetHeight - this.variables.clientHeight);
      if (changed) this.variables.scrollTop = changed.offsetTop + hidden;
      this.printed.scrollTop = this.printed.scrollHeight;
    });
    this.stepped();
  }
}
