// Tells the browser which of a panel's words are not prose, and which prose has no translation.

const KEPT = `code, pre, kbd, samp, textarea, svg, .rd-code-lines, .rd-trace td, .rd-says b,
  .rd-card, .rd-slot, .rd-shown, .rd-target, .rd-owner`;
const SENTENCES = ".rd-prompt, .rd-advice, .rd-task, .rd-brief, .rd-log, .rd-words, .rd-caption, .rd-reason";
const PARAGRAPHS = ".rd-prose > :not(pre, div, .rd-english), .rd-brief";
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;

// In a sentence nothing but its form tells a name from a word.
const NAME = new RegExp(
  [
    /\b\w+\([\w, ]*\)/, // a command
    /\b(?:[A-Z]\d*-\w+|\w+-[A-Z]\d*)\b/, // a span
    /\b(?:[B-HJ-XZ]|[A-Z]\d+)\b|(?<=[\p{Ll},:] |\u2068)[AIY]\b/u, // an island, and not the word that begins "A dragon"
    /\b(?:move2|plank2|stone2|(?:north|south)?(?:west|east))\b/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

/** The text between names, with each name at an odd place. @param {string} text */
export const splitAtNames = (text) => text.split(new RegExp(`(${NAME.source})`, NAME.flags));

/** @param {Element} element */
function keepNamesIn(element) {
  for (const node of [...element.childNodes]) {
    // A browser puts its translations in `font` elements.
    if (node instanceof Element && !node.matches('[translate="no"], font, button')) keepNamesIn(node);
    const pieces = node instanceof Text ? splitAtNames(node.data) : [];
    if (pieces.length < 2) continue;
    const kept = (/** @type {string} */ name) => Object.assign(document.createElement("span"), { translate: false, textContent: name });
    node.replaceWith(...pieces.map((piece, at) => (at % 2 ? kept(piece) : piece)).filter(Boolean));
  }
}

/** @param {HTMLElement} panel */
export function markWords(panel) {
  for (const each of panel.querySelectorAll(`:is(${KEPT}):not([translate])`)) each.setAttribute("translate", "no");
  panel.querySelectorAll(SENTENCES).forEach(keepNamesIn);
  if (panel.dir !== "rtl") return;
  // A teacher's own English would have its full stops at the wrong end.
  for (const each of panel.querySelectorAll(`:is(${PARAGRAPHS}):not([dir])`)) {
    const text = each.textContent ?? "";
    each.setAttribute("dir", /[a-z]{2}/.test(text) && !RIGHT_TO_LEFT.test(text) ? "ltr" : "rtl");
  }
}
