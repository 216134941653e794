// Edits that know where lines of Python begin. Each takes a state, {text, from, to}, in which
// `from` and `to` are the ends of the selection, and gives the next state.

const STEP = 4;
const BLANK = "..."; // what a starter or a button leaves for the pupil to fill in

const spaces = (count) => " ".repeat(Math.max(0, count));
const indentOf = (text) => text.search(/[^ ]|$/);
const withoutComment = (text) => text.replace(/("[^"]*"|'[^']*')|#.*/g, "$1").trimEnd();
const opensBlock = (text) => withoutComment(text).endsWith(":");
const isUnfilled = (text) => ["", BLANK].includes(text.trim());

function indentAfter(text) {
  if (opensBlock(text)) return indentOf(text) + STEP;
  return indentOf(text) - (/^ *(return|break|continue)\b/.test(text) ? STEP : 0);
}

function lineAt(text, at) {
  const from = text.slice(0, at).lastIndexOf("\n") + 1;
  const to = `${text}\n`.indexOf("\n", at);
  return { from, to, text: text.slice(from, to) };
}

// The lines that end before a place, nearest first.
const codeAbove = (text, at) => text.slice(0, at).split("\n").filter(withoutComment).reverse();

// Puts `insert` in place of a range, with the cursor after it.
function replaced({ text }, { from, to = from, insert = "" }) {
  const end = from + insert.length;
  return { text: text.slice(0, from) + insert + text.slice(to), from: end, to: end };
}

// Gives each selected line the indent that `wanted` works out from its present one.
function reindented({ text, from, to }, wanted) {
  const [first, last] = [lineAt(text, from), lineAt(text, Math.max(from, to - 1))];
  const reindent = (line) => spaces(wanted(indentOf(line))) + line.trimStart();
  const insert = text.slice(first.from, last.to).split("\n").map(reindent).join("\n");
  const after = replaced({ text }, { from: first.from, to: last.to, insert }).text;
  const start = Math.max(first.from, from + reindent(first.text).length - first.text.length);
  return { text: after, from: start, to: Math.max(start, to + after.length - text.length) };
}

const indentMore = (state) => reindented(state, (indent) => (Math.floor(indent / STEP) + 1) * STEP);
const indentLess = (state) => reindented(state, (indent) => (Math.ceil(indent / STEP) - 1) * STEP);

function deleteLine(state) {
  const { from } = lineAt(state.text, state.from);
  const { to } = lineAt(state.text, Math.max(state.from, state.to - 1));
  return replaced(state, from ? { from: from - 1, to } : { from, to: to + 1 });
}

// Backspace in an indent takes a whole step of it away. Elsewhere it is left to the browser.
function backspace(state) {
  const { from, text } = lineAt(state.text, state.from);
  const isAfterIndent = state.from > from && state.from === from + indentOf(text);
  return state.from === state.to && isAfterIndent ? indentLess(state) : null;
}

// The indent of the nearest `if` that an `else` at this place can belong to.
function indentForElse(text, at, indent) {
  let deepest = indent;
  for (const line of codeAbove(text, at)) {
    if (indentOf(line) > deepest) continue;
    if (/^ *(if|elif|except)\b/.test(line)) return indentOf(line);
    deepest = indentOf(line) - 1;
  }
  return indent;
}

// Enter on an empty, indented line ends the block, which is how a tablet gets out of one.
function newLine(state) {
  const { text, from, to } = state;
  const line = lineAt(text, from);
  if (from === to && line.text && !line.text.trim()) return indentLess(state);
  const before = text.slice(line.from, from);
  const gap = indentOf(text.slice(to, lineAt(text, to).to));
  const insert = `\n${spaces(before.trim() ? indentAfter(before) : indentOf(line.text))}`;
  return replaced(state, { from, to: to + gap, insert });
}

function dedentElse(state) {
  const line = lineAt(state.text, state.from);
  if (!/^ +(else:|elif )$/.test(state.text.slice(line.from, state.from))) return state;
  return reindented(state, (indent) => indentForElse(state.text, line.from, indent));
}

// Some whole lines: in place of an unfilled line, or else on the next one.
function linesAt({ text, to }, code) {
  const isClause = /^(else|elif)\b/.test(code);
  let line = lineAt(text, to);
  const next = line.to < text.length && lineAt(text, line.to + 1);
  if (opensBlock(line.text) && next && next.text.trim() === BLANK) line = next;
  const replaces = isClause ? !line.text.trim() : isUnfilled(line.text);
  let indent = replaces ? indentOf(line.text) : indentAfter(line.text);
  const [above = ""] = codeAbove(text, line.from);
  if (replaces && opensBlock(above)) indent = Math.max(indent, indentAfter(above));
  if (isClause) indent = indentForElse(text, replaces ? line.from : line.to, indent);
  const insert = code.replace(/^/gm, spaces(indent));
  return replaces ? { from: line.from, to: line.to, insert } : { from: line.to, insert: `\n${insert}` };
}

// Part of a line, such as a sensor or `and ...`. It goes into the condition that was just written.
function wordsAt({ text, from, to }, code) {
  let line = lineAt(text, from);
  const joins = /^(and|or) /.test(code);
  if (joins && isUnfilled(line.text) && line.from) line = lineAt(text, line.from - 1);
  const end = line.from + withoutComment(line.text).length;
  const blank = line.text.indexOf(BLANK);
  if (from === to && blank >= 0 && !joins) [from, to] = [line.from + blank, line.from + blank + BLANK.length];
  else if (opensBlock(line.text) && from >= end) from = to = end - 1;
  const needsSpace = /[\w)\]"'=<>,]/.test(text.charAt(from - 1));
  return { from, to, insert: (needsSpace ? " " : "") + code };
}

// Inserts a button's code, and selects the next blank so that the next button fills it.
function insertCode(state, code, isWholeLine) {
  const change = (isWholeLine ? linesAt : wordsAt)(state, code);
  const { text, to } = replaced(state, change);
  const nextLine = lineAt(text, Math.min(text.length, lineAt(text, to).to + 1));
  return atBlank(text, change.from, isWholeLine ? to : nextLine.to) ?? { text, from: to, to };
}

// The state in which the first blank in a range is selected, if there is one.
function atBlank(text, from = 0, to = text.length) {
  const blank = text.slice(from, to).indexOf(BLANK);
  return blank < 0 ? null : { text, from: from + blank, to: from + blank + BLANK.length };
}
