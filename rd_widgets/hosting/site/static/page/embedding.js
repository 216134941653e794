// A browser gives a page other storage when it is in a frame of another site, such as a learning platform.

/** Two names of one site share storage, but a page cannot tell those apart. */
export function mayHaveOwnStorage() {
  try {
    for (let frame = /** @type {Window} */ (window); frame !== frame.parent; frame = frame.parent) {
      if (frame.parent.origin !== window.origin) return true;
    }
    return false;
  } catch {
    return true; // another origin's window may not be read
  }
}
