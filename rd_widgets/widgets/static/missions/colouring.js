// Colours for Python, on the screen alone. It copes with code that is half typed.

const KEYWORDS = `and as assert break class continue def del elif else except finally for from global if
  import in is lambda not or pass raise return try while with yield`.split(/\s+/);

const TOKEN = new RegExp(
  [
    /(?<comment>#.*)/,
    /(?<string>(?:\b[fr])?(?:"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\n])*"?|'(?:\\.|[^'\n])*'?))/,
    new RegExp(`\\b(?<keyword>${KEYWORDS.join("|")})\\b`),
    /\b(?<value>True|False|None|\d+(?:\.\d+)?)\b/,
    /(?<name>[\p{L}_][\p{L}\d_]*)/u,
  ].map(({ source }) => source).join("|"),
  "gu",
);

// The CSS class of each character.
function coloursOf(code) {
  const colours = Array(code.length).fill("");
  for (const { 0: text, index, groups } of code.matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    colours.fill(`rd-token-${kind}`, index, index + text.length);
  }
  return colours;
}

// Part of a text, as one span for each run of characters that look alike.
function spansOf(code, classes, from = 0, to = code.length) {
  const spans = [];
  for (let start = from, end = from; start < to; start = end) {
    while (end < to && classes[end] === classes[start]) end++;
    const span = { textContent: code.slice(start, end), className: classes[start] };
    spans.push(Object.assign(document.createElement("span"), span));
  }
  return spans;
}

// Colours code that is not in an editor.
function colourCode(element, code = element.textContent) {
  element.replaceChildren(...spansOf(code, coloursOf(code)));
}
