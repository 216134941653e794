// The class's own page, `server/templates/pupil.html`. It signs a pupil in, and finishes signing one out.

import { prefer } from "../access/preferences.js";
import { call, CallError, cookiesPupil, post, serverRoot } from "./api.js";
import { deleteWork, signOut } from "./signing_out.js";
import { classId, lastOpen, lastUse, leaver, recordOf, sittings } from "./storage.js";

/** @import { SignedIn } from "./api.js" */

/** @param {string} id @returns {any} */
const part = (id) => document.getElementById(id);
const words = part("door").dataset;

/** @param {"wait" | "card" | "known"} shown */
function show(shown) {
  for (const id of ["wait", "card", "known"]) part(id).hidden = id !== shown;
  if (shown === "card") part("secret").focus();
}

/** @param {string} text @param {"good" | "notice" | "problem"} tone */
const tell = (text, tone = "notice") => Object.assign(part("note"), { textContent: text, className: tone });

/** @param {unknown} error */
const tellOf = (error) => tell((error instanceof CallError && error.message) || words.noServer, "problem");

/** A link to the site that led here is followed now. @param {SignedIn} who */
function enter(who) {
  leaver.set(null);
  classId.set(who.class_id);
  for (const each of [lastUse, lastOpen]) each.set(Date.now());
  sittings.postMessage(who.pupil);
  const address = Object.assign(new URL("site/notebooks/index.html", serverRoot), { search: location.search });
  if (address.searchParams.has("picked")) prefer(recordOf(who).key, { language: document.documentElement.lang });
  address.searchParams.delete("picked");
  address.searchParams.set("class", who.class_id);
  location.replace(address);
}

/** @param {SignedIn} who */
async function leave(who) {
  show("wait");
  history.replaceState(null, "", location.pathname);
  if (await signOut(who)) tell(words.leftWork);
  else tell(words.leftNothing, "good");
  show("card");
}

/** The server no longer knows them: they have a new card, or have left the class. @param {string} pupil */
function offerToDelete(pupil) {
  for (const each of [lastUse, leaver]) each.set(null);
  tell(words.oldCard);
  part("delete").hidden = false;
  part("delete").onclick = async () => {
    if (!confirm(words.reallyDelete)) return;
    await deleteWork(pupil);
    part("delete").hidden = true;
    tell(words.deleted, "good");
  };
}

/** The last pupil may have walked away without signing out. @param {SignedIn} who */
function askIfItIs(who) {
  part("question").textContent = words.areYou.replace("[name]", () => who.name);
  part("yes").onclick = () => enter(who);
  part("no").onclick = () => leave(who);
  show("known");
}

async function signIn() {
  const { token, ...who } = await post(`api/classes/${words.classId}/sign-in?picked=${document.documentElement.lang}`, { secret: part("secret").value });
  await call("POST", "session", undefined, { Authorization: `Bearer ${token}` });
  if ((await cookiesPupil())?.pupil !== who.pupil) return void tell(words.noCookies, "problem");
  part("secret").value = "";
  enter(who);
}

async function begin() {
  const [who, isBystander] = [await cookiesPupil(), location.hash === "#elsewhere"];
  if (isBystander) {
    history.replaceState(null, "", location.pathname);
    tell(words.elsewhere);
  }
  if (who && who.pupil !== leaver.get()) return askIfItIs(who);
  if (who && !isBystander) return leave(who);
  if (!who && !isBystander && leaver.get()) offerToDelete(leaver.get());
  show("card");
}

part("card").onsubmit = async (/** @type {Event} */ event) => {
  event.preventDefault();
  if (!part("secret").value.trim()) return void tell(words.noSecret, "problem");
  tell("");
  part("sign-in").disabled = true;
  await signIn().catch(tellOf);
  part("sign-in").disabled = false;
  part("secret").focus();
};
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
begin().catch((error) => (tellOf(error), show("card")));
