/** A value in localStorage. With storage switched off it is always null. @param {string} key */
export function keptValue(key) {
  return {
    /** @returns {any} */
    get() {
      try {
        return JSON.parse(localStorage.getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {unknown} value Null deletes it. */
    set(value) {
      try {
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(value));
      } catch {
        // Nothing is kept.
      }
    },
  };
}
