// Applies a pupil's settings to each panel, and tells its kernel of them. See `base/settings.py`.

import { markWords } from "./marking.js";
import { SettingsMenu } from "./menu.js";
import { CHANGED, prefer, preferencesOf } from "./preferences.js";
import { Reader } from "./reader.js";
import { hush, localVoice } from "./voices.js";

const BRIDGE = Symbol.for("rd-widgets bridge"); // `bridge.js` puts its model on its panel
const LINK = Symbol.for("rd-widgets work");
const SITE = Symbol.for("rd-widgets site");
const SETTLING = 200; // milliseconds, in which the parts of one change arrive

class PanelSettings {
  #told = "";
  #isInUse = false; // whether the page's latest click or key was in this panel
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {HTMLElement} panel @param {HTMLElement} root @param {any} model @param {AbortSignal} signal */
  constructor(panel, root, model, signal) {
    this.panel = panel;
    this.model = model;
    this.bridge = /** @type {any} */ (panel)[BRIDGE];
    this.calm = matchMedia("(prefers-reduced-motion)");
    this.reader = new Reader(panel);
    this.menu = new SettingsMenu(root, (changes) => this.#choose(changes), { read: () => this.reader.readAll(), stop: hush });

    const apply = () => this.#apply();
    for (const type of [CHANGED, "storage", "languagechange"]) window.addEventListener(type, apply, { signal });
    this.calm.addEventListener("change", apply, { signal });
    globalThis.speechSynthesis?.addEventListener("voiceschanged", apply, { signal });
    for (const type of ["click", "keydown"]) {
      window.addEventListener(type, (event) => this.#noteUse(event), { capture: true, signal });
    }
    model.on("change:menu", apply);
    this.bridge.on("change:language", apply);
    const observer = new MutationObserver((changes) => this.#changed(changes));
    observer.observe(panel, { subtree: true, childList: true });
    signal.addEventListener("abort", () => {
      model.off("change:menu", apply);
      this.bridge.off("change:language", apply);
      observer.disconnect();
      clearTimeout(this.#timer);
    });
    apply();
  }

  get #pupil() {
    // The site knows who is here before the link does, and has begun in their language.
    const onSite = /** @type {any} */ (globalThis)[SITE]?.pupilFor();
    return this.model.widget_manager?.[LINK]?.pupilId || (onSite?.name ? onSite.key : "");
  }

  get #isInner() {
    return Boolean(this.panel.parentElement?.closest(".rd-panel"));
  }

  /** @param {Parameters<typeof prefer>[1]} changes */
  #choose(changes) {
    prefer(this.#pupil, changes);
    if (changes.aloud) this.reader.readAll();
    if (changes.aloud === false) hush();
  }

  #apply() {
    const { panel } = this;
    const [preferences, language] = [preferencesOf(this.#pupil), this.bridge.get("language")];
    this.isAloud = preferences.aloud;
    Object.assign(panel, { lang: language.code, dir: language.direction });
    panel.toggleAttribute("data-rd-english", preferences.english);
    panel.toggleAttribute("data-rd-large", preferences.size > 1);
    panel.style.setProperty("--rd-scale", String(preferences.size));
    document.body.style.setProperty("--rd-card-scale", String(preferences.size)); // the teacher's question is in no panel
    this.menu.show(this.model.get("menu"), language, preferences, Boolean(localVoice(language.code)));
    markWords(panel);
    const languages = { browser: [...navigator.languages], chosen: [preferences.language].filter(Boolean) };
    this.#tell({ languages, reduces_motion: this.calm.matches });
  }

  /** @param {object} wishes */
  #tell(wishes) {
    if (JSON.stringify(wishes) === this.#told) return;
    this.#told = JSON.stringify(wishes);
    try {
      this.bridge.send(wishes);
    } catch {
      // The kernel has gone, and the panel says so.
    }
  }

  /** Only the panel that is in use speaks, and only of what has changed since. @param {Event} event */
  #noteUse({ target }) {
    const isHere = this.panel.contains(/** @type {Node} */ (target)) && !this.#isInner;
    if (isHere && !this.#isInUse) this.reader.passOver();
    this.#isInUse = isHere;
    // A run's verdict is new, even if it is the same as the last.
    if (isHere) setTimeout(() => this.panel.querySelector(".rd-screen.rd-waiting") && this.reader.passOver());
  }

  /** @param {MutationRecord[]} changes */
  #changed(changes) {
    const isMotion = changes.every(({ target }) => target instanceof SVGElement);
    if (isMotion || this.#isInner) return;
    markWords(this.panel); // at once, before a browser's translation sees them
    if (!this.isAloud || !this.#isInUse) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.reader.readWhatIsNew();
    }, SETTLING);
  }
}

export default {
  /** @param {{model: any, el: HTMLElement}} widget */
  render({ model, el }) {
    const life = new AbortController();
    // A view is rendered before it is put in its box, and the bridge may come later still.
    const findPanel = () => {
      const panel = /** @type {HTMLElement | null} */ (el.closest(".rd-panel"));
      if (life.signal.aborted) return;
      if (panel && BRIDGE in panel) new PanelSettings(panel, el, model, life.signal);
      else setTimeout(findPanel, 50);
    };
    findPanel();
    return () => life.abort();
  },
};
