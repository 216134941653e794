// What the build knows about the site, and small tools for the page's other scripts.

export const site = JSON.parse(document.getElementById("rd-site").textContent);
export const root = new URL("../", import.meta.url);

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export async function until(find) {
  let found;
  while (!(found = find())) await pause(30);
  return found;
}
