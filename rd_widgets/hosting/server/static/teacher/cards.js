// Pupils' new cards. The server has only digests, so this tab keeps the words until they are printed.

/**
 * @typedef {{id: string, name: string, secret: string}} Card
 * @typedef {{id: string, title: string, link: string, qr_code: string, is_local: boolean, pupils: Card[], notes: string[]}} Cards
 */

/** @param {string} classId */
const keyOf = (classId) => `rd-cards-${classId}`;

/** @param {string} classId @returns {Cards | null} */
const kept = (classId) => JSON.parse(sessionStorage.getItem(keyOf(classId)) ?? "null");

/** Earlier cards stay, unless these replace them. @param {Cards} made */
export function keepCards(made) {
  const older = kept(made.id)?.pupils.filter((card) => !made.pupils.some((each) => each.id === card.id)) ?? [];
  sessionStorage.setItem(keyOf(made.id), JSON.stringify({ ...made, pupils: [...made.pupils, ...older] }));
}

export function showCards() {
  const section = document.getElementById("cards");
  if (!section) return;
  /** @type {(selector: string, within?: ParentNode) => any} */
  const part = (selector, within = section) => within.querySelector(selector);
  const classId = `${section.dataset.class}`;
  const made = kept(classId);
  // A pupil may have been renamed, moved or deleted since.
  const names = made?.pupils.map((card) => part(`#pupil-${card.id} [name=name]`, document)?.defaultValue) ?? [];
  section.hidden = !names.some(Boolean) && !made?.notes.length;
  if (!made) return;
  const cards = made.pupils.flatMap(({ secret }, at) => {
    const card = part("#blank-card article").cloneNode(true);
    part("img", card).src = made.qr_code;
    part("h3", card).textContent = `\u2068${names[at]}\u2069 · \u2068${made.title}\u2069`; // each in its own direction
    // The class's code, at its end, must not be split between two lines.
    part(".link", card).replaceChildren(made.link.slice(0, -made.id.length), Object.assign(document.createElement("b"), { textContent: made.id }));
    part(".secret", card).textContent = secret;
    return names[at] ? [card] : [];
  });
  part(".cards").replaceChildren(...cards);
  part(".notes").textContent = made.notes.join("\n");
  part(".is-local").hidden = !made.is_local;
  part("[name=print]").onclick = () => print();
  part("[name=forget]").onclick = () => {
    if (!confirm(part("[name=forget]").dataset.confirm)) return;
    sessionStorage.removeItem(keyOf(classId));
    showCards();
  };
}
