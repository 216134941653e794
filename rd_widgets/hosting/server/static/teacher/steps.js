// What forms do before and after their calls. A form names these in `data-ask-if`, `data-first` and `data-then`.

import { call, root } from "../calls.js";
import { Drafts } from "../maker/drafts.js";
import { keepCards, showCards } from "./cards.js";
import { save } from "./downloads.js";
import { chosenFile } from "./forms.js";
import { refresh } from "./refreshing.js";
import { signIn } from "./session.js";
import { tell, words } from "./status.js";

/** @type {WeakMap<HTMLFormElement, string[]>} What was noticed in a class list, to show with the cards. */
const rosterNotes = new WeakMap();

/** @param {string} path */
const go = (path) => location.assign(new URL(path, root));

/** @param {HTMLFormElement} form @param {unknown[]} lines */
const report = (form, lines) => form.querySelector("output")?.replaceChildren(lines.filter(Boolean).join("\n"));

/** @type {import("./forms.js").Steps} */
export const steps = {
  refresh: () => refresh().then(showCards),
  goHome: () => go("teacher"),
  goToTab: () => /** @type {HTMLElement} */ (document.querySelector(".top [aria-current]")).click(),
  openTest: ({ id }) => go(`teacher/tests/${id}`),
  openContest: ({ id }) => go(`teacher/contests/${id}`),
  openCourse: ({ id }) => go(`teacher/courses/${id}`),

  hasDrafts: () => new Drafts(null).list().length > 0,

  signedOut() {
    new Drafts(null).forgetAll();
    sessionStorage.clear();
    go("./");
  },

  async clear(_, form) {
    form.reset();
    tell(words.saved);
    await refresh();
  },

  async readRoster(body, form) {
    const file = chosenFile(form.roster);
    const lists = [
      ...(file ? [await call("POST", "api/rosters", { body: file })] : []),
      ...(form.pasted.value.trim() ? [await call("POST", "api/rosters?pasted=true", { body: new Blob([form.pasted.value]) })] : []),
    ];
    rosterNotes.set(form, lists.flatMap((list) => list.notes));
    return { ...body, pupils: lists.flatMap((list) => list.pupils) };
  },

  readExercise: (body, form) => ({ ...body, course: form.querySelector("select")?.selectedOptions[0].dataset.course }),

  readRules(body, form) {
    const lists = /** @type {NodeListOf<HTMLSelectElement>} */ (form.querySelectorAll("[data-rule]"));
    return { ...body, rules: Object.fromEntries([...lists].map((list) => [list.dataset.rule, list.value])) };
  },

  async showCards(made, form) {
    keepCards({ ...made, notes: [...(rosterNotes.get(form) ?? []), ...made.notes] });
    form.reset();
    if (!document.getElementById("cards")) return go(`teacher/classes/${made.id}/pupils`);
    await refresh();
    showCards();
    scrollTo(0, 0);
  },

  async showLink({ link }, form) {
    const notice = /** @type {HTMLElement} */ (document.getElementById("invitation"));
    const box = /** @type {HTMLInputElement} */ (notice.querySelector("input"));
    notice.hidden = false;
    box.value = link;
    box.select();
    form.reset();
    await refresh();
  },

  async showOwnLink(invitation, form) {
    await signIn(invitation.token); // making it has signed this browser out too
    await steps.showLink(invitation, form);
  },

  async showTakenIn({ added, unmatched, notes }, form) {
    const said = form.dataset;
    const gained = added.length ? `${said.added} ${added.join(", ")}` : said.none;
    report(form, [gained, unmatched.length && `${said.unmatched} ${unmatched.join(", ")}`, ...notes]);
    await refresh();
  },

  saveExport({ name, content, notes }, form) {
    save(new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))]), name);
    report(form, notes);
  },
};
