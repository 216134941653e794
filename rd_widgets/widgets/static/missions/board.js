// The board. Every picture and every motion comes from the kernel, in a film: see `screens/film.py`.

const SMALLEST_SCALE = 0.95; // a river too long for this scrolls along with the pawn
const SMALLEST_MAZE_SCALE = 0.55; // a maze is easier to follow whole
const LARGEST_SCALE = 3.2;

class FilmBoard {
  #film;
  #picture;
  #sprites = []; // of that picture: one for each element that stands still
  #size = [0, 0];
  #angle = 0;
  #focus = 0;

  constructor(root, signal) {
    this.root = root;
    this.svg = root.querySelector("svg");
    this.camera = this.svg.firstElementChild;
    [this.river, this.still, this.arrow, this.moving, this.veil, this.sky] = this.camera.children;
    this.reserve = root.querySelector(".rd-carried");
    this.whole = root.querySelector(".rd-whole");
    this.whole.addEventListener("click", () => {
      this.whole.setAttribute("aria-pressed", this.whole.getAttribute("aria-pressed") !== "true");
      this.#aim();
    });
    const resizes = new ResizeObserver(() => this.#fitAtOnce());
    resizes.observe(root);
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  load(film, step) {
    if (film.river !== this.#film?.river) this.river.innerHTML = film.river;
    for (const layer of ["veil", "sky"]) if (film[layer] !== this.#film?.[layer]) this[layer].innerHTML = film[layer];
    [this.#film, this.#picture, this.#angle] = [film, undefined, 0];
    this.arrow.innerHTML = film.arrow;
    this.show(step);
    this.#fitAtOnce();
  }

  show(step) {
    this.#showPicture(step.picture);
    this.moving.replaceChildren();
    this.point(step);
    const plank = (textContent) => Object.assign(document.createElement("b"), { textContent });
    this.reserve.hidden = !step.reserve;
    this.reserve.lastChild.replaceChildren(...(step.reserve ?? []).map(plank));
  }

  // Turns the arrow the short way round.
  point({ arrow }) {
    this.arrow.style.visibility = arrow ? "" : "hidden";
    if (!arrow) return;
    const [x, y, angle] = arrow;
    this.#angle += ((((angle - this.#angle) % 360) + 540) % 360) - 180;
    this.arrow.style.transform = `translate(${x}px, ${y}px) rotate(${this.#angle}deg) scale(var(--rd-bolder))`;
    this.veil.style.transform = `translate(${x}px, ${y}px)`;
    this.#focus = x;
    this.#aim();
  }

  // A frame is a sprite and its place. One that stays the same glides from place to place.
  showMotion({ picture, frames }, part) {
    this.#showPicture(picture);
    const at = part * (frames.length - 1);
    const [[sprite, x, y], [, nextX, nextY]] = [frames[Math.floor(at)], frames[Math.ceil(at)]];
    if (this.moving.dataset.sprite !== String(sprite) || !this.moving.firstChild) {
      this.moving.innerHTML = this.#film.sprites[sprite];
      this.moving.dataset.sprite = sprite;
    }
    const between = (from, to) => from + (to - from) * (at % 1);
    this.moving.setAttribute("transform", `translate(${between(x, nextX)} ${between(y, nextY)})`);
  }

  // Most pictures differ from the last in only a pawn, so the rest stays in the page.
  #showPicture(picture) {
    if (picture === this.#picture) return;
    this.#picture = picture;
    const sprites = this.#film.pictures[picture].map((id) => this.#film.sprites[id]);
    let kept = 0;
    while (kept < sprites.length && sprites[kept] === this.#sprites[kept]) kept++;
    for (const each of [...this.still.children].slice(kept)) each.remove();
    this.still.insertAdjacentHTML("beforeend", sprites.slice(kept).join(""));
    this.#sprites = sprites;
  }

  #fitAtOnce() {
    this.root.classList.add("rd-at-once");
    this.#size = [this.svg.clientWidth, this.svg.clientHeight];
    this.#aim();
    getComputedStyle(this.camera).transform; // applies it while transitions are off
    this.root.classList.remove("rd-at-once");
  }

  #aim() {
    const [clientWidth, clientHeight] = this.#size;
    if (!this.#film || !clientWidth) return;
    const [left, top, width, height] = this.#film.box;
    const tallest = Math.min(LARGEST_SCALE, clientHeight / height);
    const fitting = Math.min(tallest, clientWidth / width);
    const isLong = fitting < Math.min(this.#film.is_tall ? SMALLEST_MAZE_SCALE : SMALLEST_SCALE, 0.8 * tallest);
    const follows = isLong && this.whole.getAttribute("aria-pressed") !== "true";
    const scale = follows ? Math.min(tallest, 1.5) : fitting;
    const half = clientWidth / scale / 2;
    const x = follows ? clamp(this.#focus, left + half, left + width - half) : left + width / 2;
    const [dx, dy] = [clientWidth / 2 - x * scale, clientHeight / 2 - (top + height / 2) * scale];
    this.camera.style.transform = `translate(${dx}px, ${dy}px) scale(${scale})`;
    this.arrow.style.setProperty("--rd-bolder", clamp(1.5 / scale, 1, 1.7)); // in a maze
    this.whole.hidden = !isLong;
  }
}
