// A row of buttons is one stop for Tab, and the arrow keys move along it.

const TOOLBAR = '[role="toolbar"]';

/** @param {Element} bar */
const buttonsOf = (bar) => /** @type {HTMLButtonElement[]} */ ([...bar.querySelectorAll("button:enabled")]);

/** Call it whenever a toolbar's buttons have changed. @param {HTMLElement} root */
export function chooseTabStops(root) {
  for (const bar of root.querySelectorAll(TOOLBAR)) {
    const buttons = buttonsOf(bar);
    const find = (/** @type {string} */ selector) => buttons.find((each) => each.matches(selector));
    const stop = find(":focus") ?? find('.rd-main, [aria-current="true"]') ?? buttons[0];
    for (const button of bar.querySelectorAll("button")) button.tabIndex = button === stop ? 0 : -1;
  }
}

/** @param {HTMLElement} root */
export function followToolbars(root) {
  root.addEventListener("focusin", () => chooseTabStops(root));
  root.addEventListener("keydown", (event) => {
    const button = /** @type {HTMLButtonElement} */ (event.target);
    const bar = button.closest(TOOLBAR);
    if (!bar || !button.matches("button") || event.altKey) return;
    const buttons = buttonsOf(bar);
    const [at, right] = [buttons.indexOf(button), getComputedStyle(bar).direction === "rtl" ? -1 : 1];
    const to = { ArrowRight: at + right, ArrowLeft: at - right, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    buttons.at(to % buttons.length)?.focus();
  });
}
