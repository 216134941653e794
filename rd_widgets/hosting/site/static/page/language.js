// Puts the site's own words into the language in use. Jupyter's stay English, and left to right.

import { preferencesOf } from "./access/preferences.js";
import { keptValue } from "./kept_value.js";
import { root, site } from "./site.js";
import { languageFor, linkedLanguage } from "./wishes.js";

const OWN_PARTS = "html.rd-front, #rd-loading, #rd-site-bar, #rd-site-notices, .rd-dialog";
const PATIENCE = 10_000; // milliseconds
// Until the page has asked who is here, it is taken to be whoever came last.
const lastPupil = keptValue(`rd-widgets site ${root.pathname} last pupil`);

/** @typedef {{words: Record<string, string>, workWords: Record<string, string>}} Words */

/** @type {Words} */
const english = structuredClone({ words: site.words, workWords: site.workWords });
/** @type {import("./wishes.js").Wishes} */
const wishes = { pupil: [], class: [], link: [linkedLanguage(location.search)], browser: navigator.languages };
const kernel = new BroadcastChannel(`rd-widgets language ${crypto.getRandomValues(new Uint32Array(2))}`);
let [wanted, shown] = ["en", "en"];

/** @param {string} name */
const addressOf = (name) => `${root}languages/${name}?v=${site.edition}`;
const ownParts = () => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(OWN_PARTS));

function markOwnParts() {
  for (const part of ownParts()) Object.assign(part, { lang: shown, dir: site.directions[shown] });
}

/** @param {string} code @returns {Promise<Words | null>} */
async function wordsIn(code) {
  if (code === "en") return english;
  const reply = await fetch(addressOf(`${code}.json`), { signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  return reply?.ok ? reply.json().catch(() => null) : null;
}

/** What is on the page already. @param {Record<string, string>} words */
function reword(words) {
  const changes = new Map(Object.entries(site.words).map(([name, old]) => [old, words[name] ?? old]));
  for (const part of ownParts()) {
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) text.nodeValue = changes.get(text.nodeValue) ?? text.nodeValue;
  }
}

/** @param {string} code */
async function show(code) {
  wanted = Object.hasOwn(site.directions, code) ? code : "en"; // only a course may have it
  const [asked, found] = [wanted, await wordsIn(wanted)];
  if (asked !== wanted) return;
  const { words, workWords } = found ?? english;
  reword(words);
  Object.assign(site.words, words);
  Object.assign(site.workWords, workWords);
  for (const course of site.courses) course.title = site.words[`course ${course.name}`];
  shown = found ? asked : "en";
  markOwnParts();
}

/** @param {{pupil?: string, classLanguage?: string}} known `pupil` is the key of their record */
export async function followWishes({ pupil = lastPupil.get() ?? "", classLanguage = "" } = {}) {
  Object.assign(wishes, { pupil: [preferencesOf(pupil).language], class: [classLanguage] });
  const code = languageFor(wishes, Object.keys(site.directions));
  if (code !== wanted) await show(code);
}

/** Once a site with no class has asked who is here. @param {string} pupil */
export function followPupil(pupil) {
  lastPupil.set(pupil);
  return followWishes({ pupil });
}

/** Python would ask for them only once it has started. */
export async function fetchCatalogues() {
  if (wanted !== "en") await fetch(addressOf(`${wanted}.zip`)).then((reply) => reply.blob()).catch(() => {});
}

/** See `kernel_language.py`. */
export const languageForKernel = () => JSON.stringify({ wishes, address: addressOf("[code].zip"), channel: kernel.name });

kernel.onmessage = ({ data }) => (data === wanted && data === shown) || show(data);
new MutationObserver(markOwnParts).observe(document.body, { childList: true });
