// The code editor. It holds the text and its history, whether that is typed or dragged into order.

const { Decoration, EditorState, EditorView, StateEffect, StateField } = CodeMirror;

const python = CodeMirror.LRLanguage.define({
  parser: CodeMirror.pythonParser,
  languageData: { commentTokens: { line: "#" } },
});

// Tablets and word processors put in characters that only look like Python's.
const plainCharacters = (text) =>
  text
    .replace(/[“”„]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/[–—−]/g, "-")
    .replaceAll("…", BLANK)
    .replaceAll("\u00a0", " ")
    .replaceAll("\t", spaces(STEP));

// A mark is {line, css, note}. The note is shown at the end of its line.
const setMarks = StateEffect.define();
const lineMarks = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const wanted = effects.find((effect) => effect.is(setMarks))?.value;
    if (!wanted) return docChanged ? Decoration.none : marks;
    const decorate = ({ line, css, note }) =>
      Decoration.line({ class: css, attributes: note ? { "data-note": note } : {} }).range(newDoc.line(line).from);
    return Decoration.set(wanted.filter(({ line }) => line <= newDoc.lines).map(decorate), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

// Colours code that is not in an editor.
function colourCode(element, code = element.textContent) {
  const pieces = [];
  const add = (textContent, className = "") =>
    pieces.push(Object.assign(document.createElement("span"), { textContent, className }));
  const tree = CodeMirror.pythonParser.parse(code);
  CodeMirror.highlightCode(code, tree, CodeMirror.classHighlighter, add, () => add("\n"));
  element.replaceChildren(...pieces);
}

// Scrolls a list so that a band of it is in sight, and leaves the page where it is.
function scrollWithin(list, top, bottom) {
  list.scrollTop = Math.min(Math.max(list.scrollTop, bottom + 24 - list.clientHeight), top - 8);
}

class CodeEditor {
  #earlier = new Map(); // by document, so that Undo still works after a visit to another
  #name;
  #isLeaving = false;

  constructor(parent, changed) {
    this.changed = changed;
    this.view = new EditorView({ parent });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  // Shows another document: {name, text, form, read_only, label, placeholder}.
  open(source) {
    this.#earlier.set(this.#name, this.view.state);
    this.#name = source.name;
    this.view.setState(this.#earlier.get(source.name) ?? this.#newState(source));
    this.replace(source.text);
  }

  // Undo must never bring back another pupil's work.
  forget() {
    this.#earlier.clear();
    this.#name = undefined;
  }

  // Changes only the part that differs, so that the cursor stays where it is.
  replace(text) {
    const old = this.text;
    if (text === old) return;
    const shorter = Math.min(old.length, text.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === text[head]) head++;
    while (tail < shorter - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    this.view.dispatch({
      changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
      annotations: CodeMirror.isolateHistory.of("full"),
    });
  }

  mark(marks) {
    const { view } = this;
    view.dispatch({ effects: setMarks.of(marks) });
    const line = marks.at(-1)?.line;
    if (!line || line > view.state.doc.lines) return;
    const { top, bottom } = view.lineBlockAt(view.state.doc.line(line).from);
    scrollWithin(view.scrollDOM, top, bottom);
  }

  #newState({ text, form, read_only, label, placeholder }) {
    const doc = EditorState.create({ doc: text }).doc;
    const blank = read_only ? -1 : doc.toString().indexOf(BLANK);
    return EditorState.create({
      doc,
      selection: blank < 0 ? { anchor: doc.length } : { anchor: blank, head: blank + BLANK.length },
      extensions: [
        form === "prose" ? EditorView.contentAttributes.of({ spellcheck: "true" }) : this.#forPython(),
        CodeMirror.history(),
        CodeMirror.drawSelection(),
        CodeMirror.placeholder(placeholder),
        CodeMirror.keymap.of([...CodeMirror.defaultKeymap, ...CodeMirror.historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.editable.of(!read_only),
        EditorState.readOnly.of(read_only),
        EditorView.updateListener.of((update) => update.docChanged && this.changed()),
        lineMarks,
      ],
    });
  }

  #forPython() {
    // Esc frees the next Tab to leave the editor.
    const onKey = ({ key }) => {
      if (key !== "Tab" && key !== "Shift") this.#isLeaving = key === "Escape";
    };
    const unlessLeaving = (command) => (view) => !this.#isLeaving && command(view);
    const onInput = (view, from, to, text) => {
      if (plainCharacters(text) === text) return false;
      view.dispatch(view.state.replaceSelection(plainCharacters(text)), { userEvent: "input.type" });
      return true;
    };
    return [
      EditorView.domEventObservers({ keydown: onKey, blur: () => (this.#isLeaving = false) }),
      CodeMirror.keymap.of([
        { key: "Enter", run: newLine },
        { key: "Tab", run: unlessLeaving(CodeMirror.indentMore), shift: unlessLeaving(CodeMirror.indentLess) },
      ]),
      python,
      CodeMirror.syntaxHighlighting(CodeMirror.classHighlighter),
      CodeMirror.lineNumbers(),
      CodeMirror.indentUnit.of(spaces(STEP)),
      dedentElse,
      EditorView.inputHandler.of(onInput),
      EditorView.clipboardInputFilter.of(plainCharacters),
    ];
  }
}
