// The settings button, and what it opens.

/** @import { Preferences } from "./preferences.js" */
/** @typedef {{code: string, direction: string, choices: Record<string, string>}} Language */

const MARGIN = 8; // pixels between the menu and the window's edge

export class SettingsMenu {
  #markup = "";
  #choices = "";
  #root;

  /**
   * @param {HTMLElement} root
   * @param {(changes: Partial<Preferences>) => void} chosen
   * @param {Record<string, () => void>} actions by a button's name
   */
  constructor(root, chosen, actions) {
    this.#root = root;
    root.addEventListener("change", ({ target }) => {
      const { name, value, type, checked } = /** @type {HTMLInputElement} */ (target);
      chosen({ [name]: type === "checkbox" ? checked : name === "size" ? Number(value) : value });
    });
    root.addEventListener("click", ({ target }) => actions[/** @type {HTMLButtonElement} */ (target).name]?.());
    root.addEventListener("toggle", () => this.#place(), { capture: true });
    // Jupyter would take Esc, and the arrow keys that move between the choices.
    root.addEventListener("keydown", (event) => event.key === "Escape" && this.#isOpen && event.stopPropagation());
    root.toggleAttribute("data-lm-suppress-shortcuts", true);
  }

  get #isOpen() {
    return Boolean(this.#root.querySelector(":popover-open"));
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLInputElement} */ (this.#root.querySelector(selector));
  }

  /** @param {string} markup @param {Language} language @param {Preferences} preferences @param {boolean} hasVoice */
  show(markup, language, preferences, hasVoice) {
    const choices = JSON.stringify(language.choices);
    if (markup !== this.#markup || choices !== this.#choices) this.#draw(markup, language.choices);
    [this.#markup, this.#choices] = [markup, choices];
    /** @type {Record<string, unknown>} */
    const values = { ...preferences, language: preferences.language in language.choices ? preferences.language : "" };
    for (const input of this.#root.querySelectorAll("input")) {
      input.checked = input.type === "checkbox" ? Boolean(values[input.name]) : input.value === String(values[input.name]);
    }
    this.#find(".rd-with-english").hidden = language.code === "en";
    this.#find(".rd-with-voice").hidden = !hasVoice;
    this.#find(".rd-without-voice").hidden = hasVoice;
    this.#place();
  }

  /** It stays open, with the focus where it was. @param {string} markup @param {Record<string, string>} choices */
  #draw(markup, choices) {
    const wasOpen = this.#isOpen;
    const focused = /** @type {HTMLInputElement | null} */ (this.#root.querySelector("input:focus"));
    this.#root.innerHTML = markup;
    const automatic = this.#find(".rd-automatic");
    for (const [code, name] of Object.entries(choices)) {
      const input = Object.assign(document.createElement("input"), { type: "radio", name: "language", value: code });
      const label = Object.assign(document.createElement("label"), { lang: code, translate: false });
      label.append(input, name);
      automatic.before(label);
    }
    this.#find(".rd-settings-button").popoverTargetElement = this.#find("[popover]");
    if (wasOpen) this.#find(".rd-settings-button").click();
    [...this.#root.querySelectorAll("input")].find(({ name, value }) => name === focused?.name && value === focused.value)?.focus();
  }

  #place() {
    if (!this.#isOpen) return;
    const [menu, button] = [this.#find("[popover]"), this.#find(".rd-settings-button").getBoundingClientRect()];
    const within = (/** @type {number} */ wanted, /** @type {number} */ room) => `${Math.max(MARGIN, Math.min(wanted, room - MARGIN))}px`;
    const left = getComputedStyle(menu).direction === "rtl" ? button.left : button.right - menu.offsetWidth;
    menu.style.left = within(left, innerWidth - menu.offsetWidth);
    menu.style.top = within(button.bottom + 4, innerHeight - menu.offsetHeight);
  }
}
