// The site's links beside Jupyter's menus, and its notices at the foot of the page.

import { NEW_TAB, putLinkCell } from "./links.js";
import { element, pageAddress, root, site, withLanguage, words } from "./site.js";

const MOST_COURSE_LINKS = 3; // more do not fit on a laptop, so the teacher's go in a menu
const TEACHERS_HEADING = "#For-teachers"; // on the first page

const bar = element("nav", { id: "rd-site-bar" });
const notices = element("div", { id: "rd-site-notices" });
const shown = new Map();

export function dismiss(name) {
  shown.get(name)?.remove();
  shown.delete(name);
}

// `action` is a function, or an address to open in a new tab. A notice that `stays` has no Close.
export function notify(name, actionName, action, { values, stays } = {}) {
  dismiss(name);
  const notice = element("div", { role: "alert" });
  const button = (words, onclick) => element("button", { textContent: site.words[words], onclick });
  notice.append(element("span", { textContent: words(name, values) }));
  if (typeof action === "string") notice.append(Object.assign(link(site.words[actionName], action), { target: "_blank" }));
  else if (action) notice.append(button(actionName, action));
  if (!stays) notice.append(button("close", () => dismiss(name)));
  shown.set(name, notice);
  notices.append(notice);
}

const link = (textContent, address) => element("a", { textContent, href: new URL(address, root) });

function courseLinks() {
  const courses = site.courses.filter((course) => course.notebook !== site.home);
  const links = courses.map(({ title, name }) => link(title, pageAddress("notebooks", { course: name })));
  if (links.length <= MOST_COURSE_LINKS) return links;
  const bundled = links.splice(courses.findIndex(({ name, called }) => name === called));
  const menu = element("select", { ariaLabel: site.words.courses });
  menu.append(new Option(site.words.courses, ""), ...links.map((each) => new Option(each.textContent, each.href)));
  menu.onchange = () => {
    location.assign(menu.value);
    menu.value = "";
  };
  return [menu, ...bundled];
}

function teachersLink(app) {
  const onclick = (event) => {
    const panel = app.shell.currentWidget;
    if (panel?.context?.path !== site.home) return;
    event.preventDefault();
    panel.setFragment(TEACHERS_HEADING);
  };
  return Object.assign(link(site.words.teachers, pageAddress("notebooks") + TEACHERS_HEADING), { onclick });
}

// The page's own My work opens if it has one, and a notebook that has none is given one.
function myWorkLink(app) {
  const onclick = (event) => {
    const work = [...document.querySelectorAll(".rd-work, .rd-owner")].find((each) => each.offsetParent);
    const notebook = app.shell.currentWidget?.content;
    if (!work && !notebook?.model?.cells) return;
    event.preventDefault();
    if (!work) {
      putLinkCell(notebook.model.sharedModel, "import rd_widgets as rd\nrd.my_work()");
      notebook.activeCellIndex = 0;
      return void app.commands.execute("notebook:run-cell").then(() => notebook.scrollToItem(0));
    }
    if (work.matches(".rd-owner:not(.rd-on)")) work.click();
    work.scrollIntoView({ block: "center" });
  };
  return Object.assign(link(site.words.my_work, pageAddress("notebooks", { path: site.linkNotebook })), { onclick });
}

export function addBar(app, inClass) {
  const home = inClass ? link(site.words.my_class, pageAddress("notebooks")) : link(site.words.home, withLanguage("index.html"));
  const files = Object.assign(link(site.words.files, pageAddress("tree")), { target: NEW_TAB });
  if (inClass) bar.append(home, myWorkLink(app), files);
  else bar.append(home, myWorkLink(app), ...courseLinks(), teachersLink(app), files);
  // A notebook's bar has no room for it.
  if (document.body.dataset.notebook === "tree") bar.append(link(site.words.licences, "licences.html"));
  if (inClass) bar.append(signOutButton(inClass));
  document.getElementById("menu-panel").append(bar);
  document.body.append(notices);
  if (!inClass) warnUnlessKept();
}

function signOutButton(inClass) {
  return element("button", { className: "rd-sign-out", textContent: site.words.sign_out, onclick: () => inClass.signOut() });
}

export function showOfflineReady() {
  bar.prepend(element("span", { className: "rd-offline", textContent: site.words.offline_ready }));
}

// A page cannot tell a guest's window from any other. It can only ask for a promise to keep its data.
async function warnUnlessKept() {
  const warning = element("button", { className: "rd-may-be-lost", textContent: site.words.may_be_lost, onclick: () => notify("may_be_lost_why") });
  bar.prepend(warning);
  if (await navigator.storage?.persist?.().catch(() => false)) warning.remove();
}
