// What the build knows about the site, and small tools for the page's other scripts.

import { linkedLanguage } from "./wishes.js";

export const site = JSON.parse(document.getElementById("rd-site").textContent);
export const root = new URL("../", import.meta.url);

const language = linkedLanguage(location.search); // before Jupyter changes the address

// The language that a link names goes along to the site's other pages.
export function withLanguage(address) {
  const url = new URL(address, root);
  if (language) url.searchParams.set("language", language);
  return url.href;
}

// Some hosts have no directory indexes, so the file is always named.
export function pageAddress(app, query = "") {
  return withLanguage(Object.assign(new URL(`${app}/index.html`, root), { search: new URLSearchParams(query) }));
}

export const words = (name, values = {}) => site.words[name].replace(/\[(\w+)\]/g, (_, key) => values[key]);
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export async function until(find) {
  let found;
  while (!(found = find())) await pause(30);
  return found;
}
