// What the build knows about the site, and small tools for the page's other scripts.

export const site = JSON.parse(document.getElementById("rd-site").textContent);
export const root = new URL("../", import.meta.url);

// Some hosts have no directory indexes, so the file is always named.
export function pageAddress(app, query = "") {
  return Object.assign(new URL(`${app}/index.html`, root), { search: new URLSearchParams(query) }).href;
}

export const words = (name, values = {}) => site.words[name].replace(/\[(\w+)\]/g, (_, key) => values[key]);
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export async function until(find) {
  let found;
  while (!(found = find())) await pause(30);
  return found;
}
