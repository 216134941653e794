// Reads a panel's briefs, hints and verdicts aloud.

import { speak } from "./voices.js";

const READ = `.rd-brief-text, .rd-lesson-text, .rd-hint-text > .rd-prose, .rd-choices button:enabled,
  .rd-screen:not(.rd-waiting) .rd-verdict > :is(:not(.rd-plain), :has(.rd-until-stale)) > .rd-reason,
  .rd-task, .rd-brief, .rd-advice, .rd-prompt:is(.rd-good, .rd-bad)`;
const LEFT_OUT = "button:not(.rd-choices > *), svg, .rd-english, .rd-when-stale, .rd-stars, .rd-level";

/** @param {Node} node @returns {string} */
function wordsIn(node) {
  if (!(node instanceof Element)) return node.textContent ?? "";
  if (node.matches(LEFT_OUT)) return "";
  const words = [...node.childNodes].map(wordsIn).join("");
  return node.matches("p, div, li, pre, h1, h2, h3, h4") ? `\n${words}\n` : words;
}

export class Reader {
  /** @type {string[]} */
  #known = [];

  /** @param {HTMLElement} panel */
  constructor(panel) {
    this.panel = panel;
  }

  get #shown() {
    const parts = /** @type {HTMLElement[]} */ ([...this.panel.querySelectorAll(READ)]);
    return parts
      .filter((each) => each.offsetParent && !each.parentElement?.closest(READ))
      .map((each) => ({
        text: wordsIn(each).replace(/[\u2066-\u2069]/g, "").replaceAll("_", " ").trim(),
        code: this.panel.lang,
      }))
      .filter(({ text }) => text);
  }

  readAll() {
    this.passOver();
    speak(this.#shown);
  }

  readWhatIsNew() {
    const news = this.#shown.filter(({ text }) => !this.#known.includes(text));
    this.passOver();
    if (news.length) speak(news);
  }

  /** What is shown now is no longer new. */
  passOver() {
    this.#known = this.#shown.map(({ text }) => text);
  }
}
