// The site's links beside Jupyter's menus, and its notices at the foot of the page.

import { element, root, site } from "./site.js";

const bar = element("nav", { id: "rd-site-bar" });
const notices = element("div", { id: "rd-site-notices" });
const shown = new Map();

export function dismiss(name) {
  shown.get(name)?.remove();
  shown.delete(name);
}

export function notify(name, actionName, action) {
  dismiss(name);
  const notice = element("div", { role: "alert" });
  const button = (words, onclick) => element("button", { textContent: site.words[words], onclick });
  notice.append(element("span", { textContent: site.words[name] }));
  if (action) notice.append(button(actionName, action));
  notice.append(button("close", () => dismiss(name)));
  shown.set(name, notice);
  notices.append(notice);
}

export function addBar() {
  const link = (textContent, address) => element("a", { textContent, href: new URL(address, root) });
  const courses = site.courses.filter((course) => course.notebook !== site.home);
  bar.append(
    link(site.words.home, "./"),
    ...courses.map(({ title, name }) => link(title, `?${new URLSearchParams({ course: name })}`)),
    Object.assign(link(site.words.files, "tree/"), { target: "_blank" }),
  );
  document.getElementById("menu-panel").append(bar);
  document.body.append(notices);
  warnUnlessKept();
}

export function showOfflineReady() {
  bar.prepend(element("span", { className: "rd-offline", textContent: site.words.offline_ready }));
}

// A page cannot tell a guest's window from any other. It can only ask for a promise to keep its data.
async function warnUnlessKept() {
  const warning = element("button", { textContent: site.words.may_be_lost, onclick: () => notify("may_be_lost_why") });
  bar.prepend(warning);
  if (await navigator.storage?.persist?.().catch(() => false)) warning.remove();
}
