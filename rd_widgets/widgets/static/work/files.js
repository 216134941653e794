// Progress files that the page writes by itself, for when the kernel may not be there to do it.

/** @typedef {{key: string, follows: Record<string, number>, number: number, call?: string}} SavedAs */

const HEADER = { kind: "rd-widgets progress", format: 3 };

/** A file with one draft. A cell's has the `call` that checks it. @param {SavedAs} savedAs @param {string} writer @param {string} typed */
export function draftFile({ key, follows, number, call }, writer, typed) {
  const texts = call ? { text: typed.replace(call, "").trimEnd(), cell: typed } : { text: typed };
  const attempt = { writer, number, follows, at: Math.round(Date.now() / 1000), ...texts };
  return JSON.stringify({ ...HEADER, work: [{ key, attempts: [attempt] }] });
}

/** A file with a name, and no work yet. @param {string} name */
export const nameFile = (name) => JSON.stringify({ ...HEADER, name, named_at: 1, work: [] });

/** @param {string} text */
function readable(text) {
  try {
    const file = JSON.parse(text);
    return file.format === HEADER.format ? [file] : [];
  } catch {
    return [];
  }
}

/** One file with all that is in these. Whoever reads it merges the work that has one key. @param {string[]} texts */
export function joinedFile(texts) {
  const files = texts.flatMap(readable);
  const [named] = files.filter((each) => each.name).sort((one, other) => other.named_at - one.named_at);
  /** @param {string} key */
  const all = (key) => [...new Set(files.flatMap((each) => each[key] ?? []))];
  const names = { name: named?.name ?? "", named_at: named?.named_at ?? 0 };
  return { ...HEADER, ...names, ids: all("ids"), former_names: all("former_names"), work: all("work") };
}

/** @param {{name: string}} file */
export function downloadFile(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(file)], { type: "application/octet-stream" }));
  link.download = `river-dragons-${file.name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-") || "progress"}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
