// Where a browser keeps what belongs to a class's pupils. All of it goes by the pupil's id, and never by a name.

import { keptValue } from "../kept_value.js";
import { serverRoot } from "./api.js";

/** @import { SignedIn } from "./api.js" */

const SCOPE = `class ${serverRoot.pathname}`; // one origin may have several servers

/** Each message is the id of the pupil who has just signed in, or null when one signs out. */
export const sittings = new BroadcastChannel(`rd-widgets ${SCOPE}`);

/** Their record in `work/database.js`. Its `key` names their drive too. @param {Pick<SignedIn, "pupil" | "name">} who */
export const recordOf = (who) => ({ scope: SCOPE, key: `class-${who.pupil}`, name: who.name, ids: [], usedAt: 0 });

/** @param {string} name */
const remembered = (name) => keptValue(`rd-widgets ${SCOPE} ${name}`);

/** So that the site's own links need not name it. */
export const classId = remembered("id");
/** A pupil who has pressed Sign out. Their cookie is no longer believed, even if the server has not heard. */
export const leaver = remembered("leaver");
/** When a key or a button was last pressed, in any tab. */
export const lastUse = remembered("used at");
/** When a page was last open, in any tab. */
export const lastOpen = remembered("open at");
/** What a guest's seat at a game table knows this browser by. */
export function guestSecret() {
  const kept = remembered("guest");
  const secret = kept.get() ?? crypto.getRandomValues(new Uint32Array(6)).join("-");
  kept.set(secret);
  return secret;
}
/** @param {Pick<SignedIn, "pupil">} who */
export const ledgerOf = (who) => remembered(`files of ${who.pupil}`);
