// A form with `data-call="METHOD path"` makes that call with its boxes, or with its file.
//
// data-on       "change" or "input" sends it with no button
// data-confirm  a question to ask first
// data-ask-if   a step that says whether that question is needed
// data-first    a step that adds to the body
// data-then     a step that is given the reply
// data-replace  a question to ask if the thing exists or has changed, after which it is sent again

import { call, CallError, root } from "../calls.js";
import { takeBackProblem, tell, words } from "./status.js";

/** @typedef {Record<string, (value: any, form: HTMLFormElement) => unknown>} Steps */

const AFTER_TYPING = 500;
const BEFORE_TRYING_AGAIN = 3000;
const MEGABYTE = 1024 * 1024;

/** @type {Map<HTMLFormElement, number>} Those with typing that the server has not got, and their timers. */
const unsaved = new Map();
let queue = Promise.resolve(); // so that an older text never arrives after a newer one

/** @param {Steps} steps */
export function handleForms(steps) {
  /** @param {Event} event */
  const formOf = (event) => /** @type {HTMLFormElement | null} */ (/** @type {Element} */ (event.target).closest("form[data-call]"));
  /** @param {HTMLFormElement} form @param {number} pause */
  const saveSoon = (form, pause) => {
    clearTimeout(unsaved.get(form));
    const save = async () => {
      const isDone = await send(form, steps);
      if (unsaved.get(form) !== timer) return; // there is newer typing
      if (isDone) unsaved.delete(form);
      else saveSoon(form, BEFORE_TRYING_AGAIN);
    };
    const timer = window.setTimeout(() => (queue = queue.then(save)), pause);
    unsaved.set(form, timer);
  };
  addEventListener("submit", (event) => {
    const form = formOf(event);
    if (!form) return;
    event.preventDefault();
    if (!form.dataset.on) send(form, steps);
  });
  addEventListener("input", (event) => {
    const form = formOf(event);
    if (form?.dataset.on === "input") saveSoon(form, AFTER_TYPING);
  });
  addEventListener("change", (event) => {
    const form = formOf(event);
    if (form?.dataset.on && (form.dataset.confirm || form.querySelector("[type=file]"))) send(form, steps);
    else if (form?.dataset.on === "change") saveSoon(form, 0);
  });
  addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
}

/** It is kept waiting while any typing has not been saved. */
export async function allSaved() {
  while (unsaved.size) await new Promise((resume) => setTimeout(resume, 50));
}

/** @param {HTMLFormElement} form @param {Steps} steps */
function isAgreed(form, steps) {
  const { confirm: question, askIf } = form.dataset;
  return !question || (askIf && !steps[askIf](null, form)) || confirm(question);
}

/** Says whether there is no point in trying again. @param {HTMLFormElement} form @param {Steps} steps */
async function send(form, steps) {
  const { on } = form.dataset;
  if (!isAgreed(form, steps)) {
    form.reset();
    return true;
  }
  const problem = form.querySelector(".problem");
  const buttons = [...form.querySelectorAll("button")];
  problem?.replaceChildren();
  if (!on) takeBackProblem();
  buttons.forEach((button) => (button.disabled = true));
  form.ariaBusy = "true";
  try {
    await takeSteps(form, steps);
    return true;
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    if (problem) problem.textContent = error.message;
    else tell(error.message, true);
    // The teacher may sign in again in another tab, and then their typing is saved.
    return error.status > 401 && error.status < 500;
  } finally {
    buttons.forEach((button) => (button.disabled = false));
    form.ariaBusy = null;
    if (on && form.querySelector("[type=file]")) form.querySelectorAll("input").forEach((box) => (box.value = ""));
  }
}

/** @param {HTMLFormElement} form @param {Steps} steps */
async function takeSteps(form, steps) {
  const { first, then, on } = form.dataset;
  const file = chosenFile(form.querySelector("[type=file]:not([data-local])"));
  const body = bodyOf(form);
  const reply = await sendBody(form, file ?? (first ? await steps[first](body, form) : body));
  if (form.comment) form.comment.defaultValue = body.comment;
  if (on && !file) tell(words.saved);
  if (then) await steps[then](reply, form);
}

/** @param {HTMLFormElement} form @param {unknown} body */
async function sendBody(form, body) {
  const [method, path] = `${form.dataset.call}`.split(" ");
  const address = new URL(path, root);
  if (body instanceof File) address.searchParams.set("name", body.name);
  try {
    return await call(method, address.href, { body });
  } catch (error) {
    const mayReplace = form.dataset.replace && error instanceof CallError && error.status === 409;
    if (!mayReplace || !confirm(`${error.message}\n\n${form.dataset.replace}`)) throw error;
    address.searchParams.set("replace", "true");
    return call(method, address.href, { body });
  }
}

/** A browser that is refused halfway through sending says only that the network failed. @param {HTMLInputElement | null} box */
export function chosenFile(box) {
  const file = box?.files?.[0];
  const most = Number(box?.dataset.mostBytes);
  if (file && file.size > most) throw new CallError(words.tooLarge.replace("MEGABYTES", `${Math.floor(most / MEGABYTE)}`), 413);
  return file;
}

/** Ticks of one name make a list. An empty date is null. @param {HTMLFormElement} form */
function bodyOf(form) {
  /** @type {Record<string, any>} */
  const body = form.comment ? { comment_was: form.comment.defaultValue } : {};
  for (const box of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]:not([data-local])"))) {
    if (box.type === "checkbox") (body[box.name] ??= []).push(...(box.checked ? [box.value] : []));
    else body[box.name] = box.value || (box.type === "date" || "orNull" in box.dataset ? null : "");
  }
  return body;
}
