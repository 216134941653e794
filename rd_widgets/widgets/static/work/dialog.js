// Questions that cover the page until they are answered.

/** @typedef {Record<string, string>} Words */

const LONGEST_NAME = 60;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {...(Node | string)} children
 */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {string} label @param {() => void} press */
function button(label, press) {
  // The second half of a double click was meant for whatever was here before.
  return element("button", { type: "button", onclick: (event) => event.detail < 2 && press() }, label);
}

/**
 * @template Answer
 * @param {string} text @param {(answer: (value: Answer) => void) => Node[]} parts @param {AbortSignal} [signal]
 * @returns {Promise<Answer>} It never settles if `signal` takes the question away.
 */
function show(text, parts, signal) {
  return new Promise((resolve) => {
    // The focus is on no button, since the pupil may be in the middle of a word, and a space would press it.
    const heading = element("h2", { tabIndex: -1 }, text);
    const dialog = element("dialog", { className: "rd-dialog", dir: "auto", ariaLabel: text }, heading);
    dialog.append(...parts((value) => (dialog.remove(), resolve(value))));
    dialog.toggleAttribute("data-lm-suppress-shortcuts", true);
    dialog.onclose = () => dialog.isConnected && dialog.showModal(); // Esc is no answer
    signal?.addEventListener("abort", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
    (dialog.querySelector("input") ?? heading).focus();
  });
}

/** @param {string} text @param {string[]} labels @param {AbortSignal} [signal] @returns {Promise<string>} */
export function choose(text, labels, signal) {
  return show(text, (answer) => [element("div", {}, ...labels.map((each) => button(each, () => answer(each))))], signal);
}

/**
 * A name that is typed, or one of `names`. With a `wayOut`, that button gives "".
 * @param {Words} words @param {{text?: string, names?: string[], wayOut?: string}} options @returns {Promise<string>}
 */
export function askName(words, { text = words.ask_name, names = [], wayOut }) {
  return show(text, (answer) => {
    const input = element("input", { ariaLabel: words.name, maxLength: LONGEST_NAME, autocomplete: "off" });
    const form = element("form", {}, input, element("button", {}, words.ok));
    form.onsubmit = (event) => {
      event.preventDefault();
      const name = input.value.trim().replace(/\s+/g, " ");
      if (name) answer(name);
      else input.focus();
    };
    if (wayOut) form.append(button(wayOut, () => answer("")));
    const known = names.toSorted().map((name) => button(name, () => answer(name)));
    return known.length ? [form, element("p", {}, words.worked_here), element("div", {}, ...known)] : [form];
  });
}

/** The name of who is at the computer. @param {Words} words @param {string} owner @param {string[]} names */
export async function askWho(words, owner, names) {
  const [question, carryOn] = [words.carry_on_or_not, words.carry_on].map((each) => each.replace("NAME", () => owner));
  for (;;) {
    if ((await choose(question, [carryOn, words.somebody_else])) === carryOn) return owner;
    const name = await askName(words, { names: names.filter((each) => each !== owner), wayOut: words.back });
    if (name) return name;
  }
}
