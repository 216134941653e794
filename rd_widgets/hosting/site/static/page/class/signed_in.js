// The site when a class server serves it. The pupil is whoever the cookie names, and never types a name.

import { root, site } from "../site.js";
import { driveOf } from "../drives.js";
import { save } from "../work/database.js";
import { choose } from "../work/dialog.js";
import { CallError, classPage, cookiesPupil, serverRoot } from "./api.js";
import { fetchFiles, sendFiles } from "./own_files.js";
import { beginSigningOut, sendEverything } from "./signing_out.js";
import { classId, lastOpen, lastUse, leaver, recordOf, sittings } from "./storage.js";

/** @import { Host } from "../work/server_host.js" */
/** @import { SignedIn } from "./api.js" */

const IDLE = 15 * 60_000; // milliseconds
const CLOSED = 30_000; // with no page open, after which the next may be somebody else's
const IDLE_CHECK = 1000;
const FILES_INTERVAL = 5000;
const { words } = site;

/** It never returns. @param {string} address @returns {Promise<never>} */
const leaveFor = (address) => new Promise(() => location.replace(address));

/** Null on a site that is not a class's. A pupil who is not signed in is sent to do so. */
export async function findClassPage() {
  const query = new URLSearchParams(location.search);
  // A game table's link names its class for a pupil. A guest or a teacher need not sign in to one.
  const id = query.get("class") ?? (query.get("table") || query.get("game") ? null : classId.get());
  if (!id || !root.pathname.endsWith("/site/")) return null;
  const who = await cookiesPupil().catch(async (error) => {
    // On a file host, `class` is an argument that some platform has added to the link.
    if (classId.get() || (await fetch(new URL("api/me", serverRoot))).status >= 500) throw error;
  });
  if (who === undefined) return null;
  if (who && leaver.get() !== who.pupil) return new ClassPage(who);
  const wanted = new URLSearchParams(document.body.dataset.notebook === "notebooks" ? location.search : "");
  wanted.delete("class");
  return leaveFor(Object.assign(new URL(classPage(id)), { search: wanted }).href);
}

export class ClassPage {
  /** Saves the open document. @type {() => Promise<unknown>} */
  saveDocument = async () => {};
  #who;
  #isAsking = false;

  /** @param {SignedIn} who */
  constructor(who) {
    this.#who = who;
    this.link = classPage(who.class_id);
    this.wishes = { pupil: recordOf(who).key, classLanguage: who.language };
    classId.set(who.class_id);
    if (Date.now() - (lastOpen.get() ?? Infinity) > CLOSED) lastUse.set(0);
    const noteOpen = () => lastOpen.set(Date.now());
    setInterval(noteOpen, IDLE_CHECK);
    window.addEventListener("pagehide", noteOpen);
    sittings.onmessage = async ({ data }) => {
      if (data === who.pupil) return;
      document.body.hidden = true;
      await this.saveDocument();
      leaveFor(`${this.link}#elsewhere`);
    };
    window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  /** Returns what Jupyter and Python must know to use this pupil's files and work. */
  async prepare() {
    const [who, record] = [this.#who, recordOf(this.#who)];
    // So that the browser's Back button leads here as a class's page, even after signing out.
    const address = new URL(location.href);
    address.searchParams.set("class", who.class_id);
    history.replaceState(null, "", address);
    await this.#watchForPauses();
    await save(record);
    await sendFiles(who).catch(() => {}); // `keepSendingFiles` tells of a failure
    await fetchFiles(who);
    /** @type {Host} */
    const host = {
      isSignedIn: true,
      pupils: async () => [record],
      pupilFor: () => record,
      ...{ goTo: () => this.signOut(), clear: () => this.signOut(), forget: () => this.signOut() },
    };
    /** @type {any} */ (globalThis)[Symbol.for("rd-widgets site")] = host;
    const copy = JSON.stringify({ scope: record.scope, key: record.key });
    return { drive: driveOf(record.key), copy, signedIn: JSON.stringify({ root: serverRoot.href, who }) };
  }

  /** @param {(refusal: string | null) => void} tell Called whenever the server's objection to a file changes. */
  async keepSendingFiles(tell) {
    for (let last = null; ; ) {
      await new Promise((resolve) => {
        const waiting = new AbortController();
        const go = () => resolve(waiting.abort());
        document.addEventListener("visibilitychange", go, { signal: waiting.signal });
        if (!document.hidden) setTimeout(go, FILES_INTERVAL); // two tabs would send a file twice
      });
      await this.saveDocument();
      const error = await sendFiles(this.#who).catch((each) => each);
      const refusal = error instanceof CallError && error.blamesContent ? error.message : null;
      if (refusal !== last) tell((last = refusal));
    }
  }

  /** The class's page does the deleting. Whether all can be sent is found out here, where they can stay. */
  async signOut() {
    for (;;) {
      const waiting = new AbortController();
      choose(words.signing_out, [], waiting.signal);
      await this.saveDocument();
      const obstacle = await sendEverything(this.#who).finally(() => waiting.abort());
      if (!obstacle || obstacle.needsSignIn) break; // staying would not help
      const text = words.not_all_sent.replace("[cause]", () => obstacle.message || words.no_server);
      const answer = await choose(text, [words.try_again, words.sign_out_anyway, words.stay]);
      if (answer === words.stay) return;
      if (answer === words.sign_out_anyway) break;
    }
    beginSigningOut(this.#who);
    // The class's page comes from the server, so until that answers this one stays covered.
    choose(words.signing_out, []);
    const isServerUp = () => cookiesPupil().then(() => true, () => false);
    if (!(await isServerUp())) {
      choose(words.out_with_no_server, []);
      while (!(await isServerUp())) await new Promise((resume) => setTimeout(resume, IDLE_CHECK));
    }
    await leaveFor(this.link);
  }

  async #watchForPauses() {
    let usedAt = Date.now(); // for a browser with no storage
    const isOver = () => Date.now() - (lastUse.get() ?? usedAt) > IDLE;
    const used = () => lastUse.set((usedAt = Date.now()));
    const check = async () => {
      if (this.#isAsking || !isOver()) return;
      this.#isAsking = true;
      const question = words.are_you.replace("[name]", () => this.#who.name);
      while ((await choose(question, [words.yes_i_am, words.no_sign_out])) !== words.yes_i_am) await this.signOut();
      this.#isAsking = false;
      used();
    };
    await check();
    setInterval(check, IDLE_CHECK);
    for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, () => isOver() || used(), { capture: true });
  }
}
