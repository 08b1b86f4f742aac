// Choices that haven't been sent live in the browser. A field that a person has touched is theirs until its form is
// accepted; an untouched one follows the server.

import { toast } from "./notices.js";

const REAL_DICE = "real_dice";
const FIELDS = "input, select, textarea";
const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const isTouched = (field) => "localTouched" in field.dataset;
const valueOf = (field) => (isTick(field) ? field.checked : field.value);

export function touch(field) {
  if (!field.form) return;
  if (field.dataset.stamp && !isTouched(field)) field.dataset.localSeen = field.dataset.stamp;
  const group = field.type === "radio" ? [...field.form.elements].filter((one) => one.name === field.name) : [field];
  for (const one of group) one.dataset.localTouched = "";
  field.setCustomValidity("");
  if (field.dataset.stamp) sessionStorage.setItem(field.id, JSON.stringify([field.value, field.dataset.localSeen]));
}

// Long texts outlast a reload, which a phone may do unasked.
function takeUpDraft(field) {
  const draft = field.dataset.stamp && JSON.parse(sessionStorage.getItem(field.id));
  if (!draft) return false;
  [field.value, field.dataset.localSeen] = draft;
  field.dataset.localTouched = "";
  return true;
}

function followServer(field) {
  delete field.dataset.localTouched;
  delete field.dataset.localSeen;
  if (field.dataset.stamp) sessionStorage.removeItem(field.id);
  if (field.name === REAL_DICE) field.checked = sessionStorage.getItem(REAL_DICE) === "true";
  else if (isTick(field)) field.checked = field.defaultChecked;
  else if (field.options) field.selectedIndex = Math.max(0, [...field.options].findIndex((one) => one.defaultSelected));
  else if (field.value !== field.defaultValue) field.value = field.defaultValue;
}

function restore(field, value) {
  if (isTick(field)) field.checked = value;
  else if (field.type === "file") return;
  else if (field.value !== value) field.value = value;
  // Falling back on another option could turn a whisper into a shout, or an attack on a bystander.
  if (field.selectedIndex === -1) field.setCustomValidity("What you picked here is gone. Pick again.");
}

function forget(root, keeping = "[data-keep]") {
  for (const field of root.querySelectorAll(FIELDS)) if (!field.matches(keeping)) followServer(field);
}

// In a data-pick-newcomer group with nothing picked, a data-likely choice that has just appeared is picked. One that
// was there all along is not: it would take the tap, and the spending, that were meant for a choice that has gone.
function pickNewcomer(root, before) {
  for (const group of root.querySelectorAll("[data-pick-newcomer]")) {
    const form = group.closest("form");
    if (form.querySelector("[type=radio]:checked")) continue;
    forget(form);
    const newcomer = [...group.querySelectorAll("[data-likely]")].find((radio) => !before.has(radio.id));
    if (!newcomer) continue;
    newcomer.checked = true;
    touch(newcomer);
  }
}

export async function keepingChoices(root, repaint) {
  const fields = [...root.querySelectorAll(FIELDS)];
  const kept = new Map(fields.filter(isTouched).map((field) => [field, [field.name, valueOf(field)]]));
  const before = new Set(fields.map((field) => field.id));
  await repaint();
  for (const field of root.querySelectorAll(FIELDS)) {
    const [name, value] = kept.get(field) ?? [];
    if (name === field.name) restore(field, value);
    else if (!takeUpDraft(field)) followServer(field);
  }
  pickNewcomer(root, before);
}

// Limits are left to the server, whose refusals say why.
export const firstUnfilled = (form) =>
  [...form.querySelectorAll(FIELDS)].find(({ validity }) => validity.valueMissing || validity.badInput || validity.customError);

// Returns what to call once the form's command is accepted. Whatever was typed in the meantime stays.
export function onAccepted(form) {
  const sent = new Map([...form.querySelectorAll(FIELDS)].map((field) => [field, valueOf(field)]));
  return () => {
    for (const [field, value] of sent) {
      delete field.dataset.localSeen;
      if ("keep" in field.dataset) touch(field);
      else if (valueOf(field) === value) followServer(field);
    }
  };
}

// "a.b" is b within a, and "a.0.b" is b within row 0 of a.
function put(command, name, value) {
  const [, outer, row, inner] = name.match(/^(\w+)\.(?:(\d)\.)?(.+)$/s) ?? [];
  if (!outer) command[name] = value;
  else if (row) ((command[outer] ??= {})[row] ??= {})[inner] = value;
  else (command[outer] ??= {})[inner] = value;
}

// A field named "a[]" adds to a list, and one whose name starts with "+" holds several fields as JSON. One
// with data-copies takes the value of its namesake in that form.
export function commandOf(form) {
  const command = JSON.parse(form.dataset.command);
  for (const field of form.querySelectorAll(FIELDS)) {
    const { name } = field;
    const source = field.dataset.copies ? document.getElementById(field.dataset.copies)?.elements.namedItem(name) : field;
    const value = source?.value ?? "";
    if (!name || field.matches(":disabled") || ("changesOnly" in form.dataset && !isTouched(field))) continue;
    const needs = field.closest("[data-needs]")?.dataset.needs;
    if (needs && !form.elements.namedItem(needs).value) continue;
    if (field.dataset.stamp) command.seen = field.dataset.localSeen ?? field.dataset.stamp;
    if (field.type === "checkbox" && !name.endsWith("[]")) put(command, name, field.checked);
    else if ((value === "" && !("changesOnly" in form.dataset && field.tagName === "TEXTAREA")) || (isTick(field) && !field.checked)) continue;
    else if (name.endsWith("[]")) (command[name.slice(0, -2)] ??= []).push(value);
    else if (name.startsWith("+")) Object.assign(command, JSON.parse(value));
    else put(command, name, field.files?.[0] ?? value);
  }
  return command;
}

export function fill(root, values) {
  for (const field of root.querySelectorAll(FIELDS)) {
    if (!(field.name in values)) continue;
    if (field.type === "radio") field.checked = field.value === values[field.name];
    else if (field.type === "checkbox") field.checked = values[field.name];
    else field.value = values[field.name];
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

document.addEventListener("input", (event) => touch(event.target));
// Whoever has dice in their hand has them for every form.
document.addEventListener("input", ({ target }) => {
  if (target.name !== REAL_DICE) return;
  sessionStorage.setItem(REAL_DICE, target.checked);
  for (const field of document.getElementsByName(REAL_DICE)) field.checked = target.checked;
});

// Closing a dialog gives up its edits, but for long texts.
document.addEventListener("close", ({ target }) => {
  if (target.open) return;
  if (target.querySelector("[data-changes-only] [data-local-touched]:not(textarea)")) toast("You closed that without saving, so nothing changed.");
  forget(target, "[data-keep], textarea");
}, true);
