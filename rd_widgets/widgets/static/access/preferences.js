// What a pupil has chosen in the settings. The browser keeps it, apart for each pupil who has a name.

/**
 * @typedef {object} Preferences
 * @property {string} language a code, or "" to leave it to the class, the link or the browser
 * @property {boolean} english whether the English is shown beside a translation
 * @property {number} size of text, as a multiple of the usual
 * @property {boolean} aloud
 */

export const SIZES = [1, 1.25, 1.5];
export const CHANGED = "rd-widgets settings changed"; // an event of the window; `work/link.js` sends it too
const KEY = "rd-widgets settings"; // the static site's page reads it too

/** Where storage is off, they last as long as the page. @type {Map<string, string>} */
const unstored = (/** @type {any} */ (globalThis)[Symbol.for(KEY)] ??= new Map());

/** @param {string} pupil */
const keyOf = (pupil) => (pupil ? `${KEY} ${pupil}` : KEY);

/** @param {string} key */
function stored(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * A pupil who has chosen nothing keeps what was chosen before they gave their name.
 * @param {string} pupil their id, or ""
 * @returns {Preferences}
 */
export function preferencesOf(pupil) {
  const { language, english, size, aloud } = stored(keyOf(pupil)) ?? stored(KEY) ?? {};
  return {
    language: typeof language === "string" ? language : "",
    english: english === true,
    size: SIZES.includes(size) ? size : 1,
    aloud: aloud === true,
  };
}

/** @param {string} pupil @param {Partial<Preferences>} changes */
export function prefer(pupil, changes) {
  const text = JSON.stringify({ ...preferencesOf(pupil), ...changes });
  try {
    localStorage.setItem(keyOf(pupil), text);
  } catch {
    unstored.set(keyOf(pupil), text);
  }
  globalThis.dispatchEvent(new Event(CHANGED));
}
