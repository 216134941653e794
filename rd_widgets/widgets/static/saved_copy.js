// The browser's copy of a pupil's progress, and downloading it with no help from the kernel.
// Put after download.js, in front of the scripts that need it.

// By key prefix: the kernel's last word, for as long as it could not be stored. Each widget has its
// own copy of this script, so they meet in the page.
const unstored = (globalThis[Symbol.for("rd-widgets unstored")] ??= new Map());

const workKey = (prefix, name) => `${prefix}work/${name.toLowerCase()}`;

// The text stored for a name. Without one, that of the pupil who last worked in this browser.
function storedText(prefix, name) {
  try {
    return localStorage.getItem(workKey(prefix, name || localStorage.getItem(`${prefix}name`) || ""));
  } catch {
    return null; // storage is switched off; the file and the download still work
  }
}

function savedProgress(prefix) {
  try {
    return JSON.parse(unstored.get(prefix) ?? storedText(prefix));
  } catch {
    return null;
  }
}

function downloadProgress(progress) {
  const name = String(progress.name ?? "").replace(/[^\p{L}\p{M}\p{N}]+/gu, "-") || "progress";
  download(`river-dragons-${name}.json`, JSON.stringify(progress));
}

// A hand-in needs a name, and there is no kernel to ask for one.
function downloadSavedProgress(prefix, words, panel) {
  const progress = savedProgress(prefix);
  if (!progress) return window.alert(words.nothing_saved);
  if (!progress.name) {
    const typed = panel?.querySelector(".rd-name input")?.value ?? "";
    const name = window.prompt(words.ask_name, typed)?.trim();
    if (name) Object.assign(progress, { name, named_at: Date.now() / 1000 });
  }
  downloadProgress(progress);
}
