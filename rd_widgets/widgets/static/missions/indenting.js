// Where lines of Python begin: after Enter, after `else`, and when a button inserts some code.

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

function* codeAbove(doc, number) {
  while (--number > 0) {
    const { text } = doc.line(number);
    if (withoutComment(text)) yield text;
  }
}

// The indent of the nearest `if` that an `else` on this line can belong to.
function indentForElse(doc, number, indent) {
  let deepest = indent;
  for (const text of codeAbove(doc, number)) {
    if (indentOf(text) > deepest) continue;
    if (/^ *(if|elif|except)\b/.test(text)) return indentOf(text);
    deepest = indentOf(text) - 1;
  }
  return indent;
}

// Enter on an empty, indented line ends the block, which is how a tablet gets out of one.
function newLine(view) {
  const { from, to } = view.state.selection.main;
  if (view.state.readOnly) return true;
  const line = view.state.doc.lineAt(from);
  const before = line.text.slice(0, from - line.from);
  if (line.text && !line.text.trim()) return CodeMirror.indentLess(view);
  const gap = indentOf(view.state.sliceDoc(to, view.state.doc.lineAt(to).to));
  const insert = `\n${spaces(before.trim() ? indentAfter(before) : indentOf(line.text))}`;
  view.dispatch({
    changes: { from, to: to + gap, insert },
    selection: { anchor: from + insert.length },
    scrollIntoView: true,
    userEvent: "input",
  });
  return true;
}

const dedentElse = CodeMirror.EditorState.transactionFilter.of((typing) => {
  if (!typing.docChanged || !typing.isUserEvent("input.type")) return typing;
  const { head } = typing.newSelection.main;
  const line = typing.newDoc.lineAt(head);
  if (!/^ +(else:|elif )$/.test(line.text.slice(0, head - line.from))) return typing;
  const indent = indentOf(line.text);
  const surplus = indent - indentForElse(typing.newDoc, line.number, indent);
  return [typing, { changes: { from: line.from, to: line.from + surplus }, sequential: true }];
});

// Some whole lines: in place of an unfilled line, or else on the next one.
function linesAt({ doc, selection }, code) {
  const isClause = /^(else|elif)\b/.test(code);
  let line = doc.lineAt(selection.main.to);
  const next = line.number < doc.lines && doc.line(line.number + 1);
  if (opensBlock(line.text) && next && next.text.trim() === BLANK) line = next;
  const replaces = isClause ? !line.text.trim() : isUnfilled(line.text);
  let indent = replaces ? indentOf(line.text) : indentAfter(line.text);
  const [above = ""] = codeAbove(doc, line.number);
  if (replaces && opensBlock(above)) indent = Math.max(indent, indentAfter(above));
  if (isClause) indent = indentForElse(doc, line.number + (replaces ? 0 : 1), indent);
  const insert = code.replace(/^/gm, spaces(indent));
  return replaces ? { from: line.from, to: line.to, insert } : { from: line.to, insert: `\n${insert}` };
}

// Part of a line, such as a sensor or `and ...`. It goes into the condition that was just written.
function wordsAt({ doc, selection }, code) {
  let { from, to } = selection.main;
  let line = doc.lineAt(from);
  const joins = /^(and|or) /.test(code);
  if (joins && isUnfilled(line.text) && line.number > 1) line = doc.line(line.number - 1);
  const end = line.from + withoutComment(line.text).length;
  const blank = line.text.indexOf(BLANK);
  if (from === to && blank >= 0 && !joins) [from, to] = [line.from + blank, line.from + blank + BLANK.length];
  else if (opensBlock(line.text) && from >= end) from = to = end - 1;
  const needsSpace = /[\w)\]"'=<>,]/.test(doc.sliceString(from - 1, from));
  return { from, to, insert: (needsSpace ? " " : "") + code };
}

// Inserts a button's code, and selects the next blank so that the next button fills it.
function insertCode(view, code, isWholeLine) {
  const change = (isWholeLine ? linesAt : wordsAt)(view.state, code);
  const doc = view.state.changes(change).apply(view.state.doc);
  const end = change.from + change.insert.length;
  const nextLineEnd = doc.line(Math.min(doc.lines, doc.lineAt(end).number + 1)).to;
  const blank = doc.sliceString(change.from, isWholeLine ? end : nextLineEnd).indexOf(BLANK);
  const anchor = blank < 0 ? end : change.from + blank;
  view.dispatch({
    changes: change,
    selection: { anchor, head: blank < 0 ? end : anchor + BLANK.length },
    annotations: CodeMirror.isolateHistory.of("full"),
    scrollIntoView: true,
  });
}
