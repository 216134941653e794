// The page's calls to the class server that serves this site. See `hosting/exchange.py`.

/** @typedef {{pupil: string, name: string, class_id: string, title: string, language: string}} SignedIn */

export const serverRoot = new URL("../../../", import.meta.url);

const PATIENCE = 30_000; // milliseconds

/** Its `status` is 0, and it has no message, unless the server itself refused. */
export class CallError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status = 0, message = "") {
    super(message);
    this.status = status;
  }

  get needsSignIn() {
    return [401, 403, 404].includes(this.status);
  }

  /** Whether sending the same again would be refused again. */
  get blamesContent() {
    return [413, 422].includes(this.status);
  }
}

/** @param {string} method @param {string} path @param {BodyInit} [body] @param {Record<string, string>} [headers] */
export async function call(method, path, body, headers) {
  /** @type {RequestInit} */
  const options = { method, body, headers: { "Rd-Root": serverRoot.href, ...headers }, cache: "no-store" };
  const reply = await fetch(new URL(path, serverRoot), { ...options, signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  if (reply?.ok) return reply;
  const message = (await reply?.json().catch(() => null))?.message;
  throw message ? new CallError(reply?.status, message) : new CallError();
}

/** A network's own sign-in page is no answer. @param {Response} reply */
export const jsonIn = (reply) => reply.json().catch(() => Promise.reject(new CallError()));

/** @param {string} path @param {object} data */
export const post = async (path, data) => jsonIn(await call("POST", path, JSON.stringify(data), { "Content-Type": "application/json" }));

/** Null if the cookie is no pupil's. @returns {Promise<SignedIn | null>} */
export async function cookiesPupil() {
  try {
    return await jsonIn(await call("GET", "api/me"));
  } catch (error) {
    if (error instanceof CallError && error.needsSignIn) return null;
    throw error;
  }
}

/** @param {SignedIn} who */
export const pathOf = (who) => `api/pupils/${encodeURIComponent(who.pupil)}`;

/** @param {string} id */
export const classPage = (id) => new URL(`class/${encodeURIComponent(id)}`, serverRoot).href;
