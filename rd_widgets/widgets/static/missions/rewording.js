// Puts a screen's frame into another language. Its elements stay, and so do typing, undo and focus.

const WORDED = ["title", "aria-label", "data-place", "data-empty", "data-text", "data-line-text"];

/**
 * Call it before anything is added to the frame.
 * @param {HTMLElement} root
 * @returns {(frame: string) => void} takes the same frame with other words
 */
export function rewording(root) {
  const elements = [...root.querySelectorAll("*")];
  return (frame) => {
    const { content } = Object.assign(document.createElement("template"), { innerHTML: frame });
    content.querySelectorAll("*").forEach((fresh, at) => {
      for (const name of WORDED.filter((each) => fresh.hasAttribute(each))) {
        elements[at].setAttribute(name, fresh.getAttribute(name) ?? "");
      }
      if (!fresh.firstElementChild && fresh.textContent?.trim()) elements[at].textContent = fresh.textContent;
    });
  };
}
