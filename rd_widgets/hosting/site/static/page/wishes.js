// Who has asked for which language. `common/text/languages.py` ranks them in the same way.

/** @typedef {Record<"pupil" | "class" | "link" | "browser", readonly string[]>} Wishes */

/** A teacher may add "?language=es" to an address that has a "?" already. @param {string} search */
export function linkedLanguage(search) {
  const found = [...new URLSearchParams(search.replaceAll("?", "&"))].findLast(([name]) => name.trim().toLowerCase() === "language");
  return found?.[1].trim() ?? "";
}

/** @param {Wishes} wishes @param {string[]} codes those that the site has */
export function languageFor(wishes, codes) {
  const tags = [...wishes.pupil, ...wishes.class, ...wishes.link, ...wishes.browser].map((tag) => tag.toLowerCase().split(/[-_]/));
  return tags.flatMap((parts) => [parts.slice(0, 2).join("-"), parts[0]]).find((code) => codes.includes(code)) ?? "en";
}
