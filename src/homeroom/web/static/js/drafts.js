// Where unsent forms are kept: in this browser, apart for each table and seat, and for the GM in a player's place.

import { toast } from "./notices.js";

const DRAFT = "draft/";
const DICE = /(^|_)faces?\b/;
// A draft whose form has gone for good, with its card or its table, has no other way out.
const KEPT_MS = 90 * 24 * 60 * 60 * 1000;

const { table, seat, holder, as: eyes } = document.body.dataset;
const prefix = `${DRAFT}${table}/${seat}/${eyes}/`;
// Someone who is put back in their old seat holds it under the id of the second seat that they took.
const secondSeats = `${DRAFT}${table}/${holder}/${eyes}/`;
let hasWarned = false;

// The form's own `id` property would give way to a field of that name.
// A form that is on another page is named by its id.
const keyOf = (form) => prefix + (form.getAttribute?.("id") ?? form);

function parsed(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

for (const [key, text] of Object.entries(localStorage)) {
  const inherited = key.replace(secondSeats, prefix);
  if (key.startsWith(DRAFT) && !(Date.now() - parsed(text).at < KEPT_MS)) {
    localStorage.removeItem(key);
  } else if (inherited !== key) {
    localStorage.removeItem(key);
    localStorage.setItem(inherited, text);
  }
}

export const readDraft = (form) => parsed(localStorage.getItem(keyOf(form))).fields ?? {};

export function writeDraft(form, fields) {
  if (!Object.keys(fields).length) return localStorage.removeItem(keyOf(form));
  try {
    localStorage.setItem(keyOf(form), JSON.stringify({ at: Date.now(), fields, isAnAnswer: Boolean(form.closest?.(".prompt")) }));
  } catch {
    if (!hasWarned) toast("This browser has no room for drafts, so send this before you leave the page.");
    hasWarned = true;
  }
}

// Real dice belong to the prompt that they were typed for. In an episode, the next of its kind has the same form.
export function dropUnusedDice() {
  for (const key of Object.keys(localStorage).filter((one) => one.startsWith(prefix))) {
    const id = key.slice(prefix.length);
    const { isAnAnswer, fields } = document.getElementById(id) ? {} : parsed(localStorage.getItem(key));
    if (isAnAnswer) writeDraft(id, Object.fromEntries(Object.entries(fields).filter(([name]) => !DICE.test(name))));
  }
}

// Calls back with a form and its old draft, when another tab has sent that draft or thrown it away.
export function onDraftGone(then) {
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    const form = key?.startsWith(prefix) && document.getElementById(key.slice(prefix.length));
    if (form && !newValue) then(form, parsed(oldValue).fields);
  });
}
