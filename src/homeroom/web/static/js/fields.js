// Choices that haven't been sent live in the browser. A field that a person has touched is theirs until its form is
// accepted or they throw it away, through repaints, closed dialogs and reloads. An untouched one follows the server.
//
// A field's data-local attributes, which painting leaves alone:
//   touched  it no longer follows the server
//   filled   a button filled it in, and nobody has changed it since
//   was      the server's value when it was first touched
//   seen     the server's stamp at that time, for a text that has one
//   gone     the option that was picked, while the list doesn't have it

import { removeNote, showNote } from "./draft_note.js";
import { onDraftGone, readDraft, writeDraft } from "./drafts.js";
import { isSure, toast } from "./notices.js";

const REAL_DICE = "real_dice";
const IN_PEACE = "left_in_peace";
const FIELDS = "input, select, textarea";
const FORMS = "form[data-command]";
const WORDS = "textarea, input:not([type]), input[type=text]";
// Targets, recipients and spending belong to their moment. A pick that is required has no default to be mistaken for it.
// One that is kept with-draft comes back only beside what was typed for it, such as a real die.
const NEVER_DRAFTED = `[type=hidden], [type=file], select[required], [type=radio][required]:not([data-keep=always], [data-keep=with-draft]),
  .stepper [name=pops], .stepper [name=money], [name=${REAL_DICE}]`;
const GONE = "What you picked here is gone. Pick again.";
const UNDECIDED = "undecided";

// Forms whose draft was left and come back to.
const resumed = new WeakSet();

const fieldsOf = (root) => [...root.querySelectorAll(FIELDS)];
const formsOf = (root) => [...root.querySelectorAll(FORMS)];
const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const isTouched = (field) => "localTouched" in field.dataset;
const valueOf = (field) => (isTick(field) ? field.checked : (field.dataset.localGone ?? field.value));
const defaultOption = (select) => [...select.options].find((one) => one.defaultSelected);

function serverValue(field) {
  if (isTick(field)) return String(field.defaultChecked);
  return field.options ? (defaultOption(field)?.value ?? "") : field.defaultValue;
}

function isChanged(field) {
  if (!isTouched(field)) return false;
  if (field.type === "radio") return field.checked && !field.defaultChecked;
  return String(valueOf(field)) !== serverValue(field);
}

// By names that are the same after a reload.
function keyed(form) {
  const fields = new Map();
  for (const field of fieldsOf(form).filter((one) => one.name)) {
    let key = isTick(field) ? `${field.name}=${field.value}` : field.name;
    while (fields.has(key)) key += "+";
    fields.set(key, field);
  }
  return fields;
}

function touch(field) {
  if (!field.form) return;
  if (!isTouched(field)) {
    field.dataset.localWas ??= serverValue(field);
    if (field.dataset.stamp) field.dataset.localSeen = field.dataset.stamp;
  }
  const group = field.type === "radio" ? [...field.form.elements].filter((one) => one.name === field.name) : [field];
  for (const one of group) one.dataset.localTouched = "";
}

function setValue(field, value) {
  if (isTick(field)) field.checked = value;
  // A list with nothing picked has the value "" too, without showing the option that has it.
  else if (field.type !== "file" && (field.value !== value || field.selectedIndex === -1)) field.value = value;
  // Falling back on another option could turn a whisper into a shout, or an attack on a bystander.
  markGone(field, field.selectedIndex === -1 ? value : null);
  if (field.selectedIndex === -1 && field.matches("[required], [data-has-blank]")) field.value = "";
  if (field.options && value === UNDECIDED) field.setCustomValidity("Pick who hears this.");
}

// A whisper that was left on with no words is easily forgotten, and so is its being turned off. So neither is assumed.
function askWhoHears(form) {
  const field = form.querySelector("select[data-session]");
  if (field?.value && !workIn(form).length) setValue(field, UNDECIDED);
}

function markGone(field, value) {
  if (value === null) delete field.dataset.localGone;
  else field.dataset.localGone = value;
  field.setCustomValidity(value === null ? "" : GONE);
}

function followServer(field) {
  if (isTouched(field)) {
    // A hidden field's value is its default too, so filling it in overwrote that.
    if (field.type === "hidden") field.value = field.dataset.localWas ?? "";
    for (const name of ["localTouched", "localFilled", "localWas", "localSeen"]) delete field.dataset[name];
    markGone(field, null);
  }
  if (field.name === REAL_DICE) field.checked = sessionStorage.getItem(REAL_DICE) === "true";
  else if (isTick(field)) field.checked = field.defaultChecked;
  else if (field.options) field.selectedIndex = defaultOption(field)?.index ?? 0;
  else if (field.value !== field.defaultValue) field.value = field.defaultValue;
}

function forget(form) {
  for (const field of fieldsOf(form)) if (!field.matches("[data-keep]")) followServer(field);
}

const isDrafted = (field) => isChanged(field) && !field.matches(NEVER_DRAFTED);

// What a person would be sorry to lose. With none of it, a form has no draft.
const workIn = (form) => fieldsOf(form).filter((field) => field.name && isDrafted(field) && !field.matches("[data-keep], [data-local-filled]"));

// The choices go with the words, or a whisper would come back addressed to everyone.
function draftOf(form) {
  const hasWork = workIn(form).length > 0;
  const fields = [...keyed(form)].filter(([, field]) => isDrafted(field) && (hasWork || field.dataset.keep === "always"));
  return Object.fromEntries(fields.map(([key, field]) => [key, { value: valueOf(field), was: field.dataset.localWas, seen: field.dataset.localSeen }]));
}

function saveDraft(form) {
  if (!form?.matches(FORMS)) return;
  writeDraft(form, draftOf(form));
  noteDraft(form);
}

const isOvertaken = (field) => (field.dataset.localWas ?? serverValue(field)) !== serverValue(field);

// Replacing what someone else wrote meanwhile is left to the form's button.
export const isReadyToSave = (form) => workIn(form).length > 0 && !workIn(form).some(isOvertaken);

// A text that was saved as its page closed has had no reply, and so is still in the draft.
function dropWhatArrived(form) {
  const hasArrived = (field) => isOvertaken(field) && (field === document.activeElement ? field.value : field.value.trim()) === field.defaultValue;
  const arrived = [...form.querySelectorAll("textarea[data-stamp]")].filter(hasArrived);
  arrived.forEach(followServer);
  if (arrived.length) saveDraft(form);
}

// A note uses the word that is on the form's button.
const isSaved = (form) => [...form.querySelectorAll("button")].some((button) => /^\s*Save\b/.test(button.textContent));

function noteDraft(form) {
  const work = workIn(form);
  const overtaken = work.find(isOvertaken);
  if (!work.length) resumed.delete(form);
  if (overtaken) showNote(form, `${whatChanged(overtaken)} ${isSaved(form) ? "Saving" : "Sending"} your draft replaces that.`, true);
  else if (resumed.has(form) || work.some((field) => field.matches("textarea:not([data-brief])"))) showNote(form, `This draft hasn’t been ${isSaved(form) ? "saved" : "sent"}.`, false);
  else removeNote(form);
}

function whatChanged(field) {
  if (isTick(field) || field.options) return "A choice here was changed at the table meanwhile.";
  const now = field.defaultValue;
  return `This was changed at the table meanwhile, to “${now.length > 120 ? `${now.slice(0, 120)}…` : now}”.`;
}

// Words come back whatever has happened since, with a warning. A number or a choice gives way to the table's newer one.
function takeUpDraft(form, isNew) {
  const fields = [...keyed(form)].filter(([, field]) => isNew(field) && !field.matches(NEVER_DRAFTED));
  const draft = fields.length ? readDraft(form) : {};
  // If the draft's pick has gone, the default mustn't take what was typed for it.
  for (const [, field] of fields.filter(([, one]) => one.dataset.keep === "with-draft")) {
    if (!Object.keys(draft).some((key) => key.startsWith(`${field.name}=`))) continue;
    touch(field);
    field.checked = false;
  }
  for (const [key, field] of fields.filter(([key]) => Object.hasOwn(draft, key))) {
    const { value, was = serverValue(field), seen } = draft[key];
    if (was !== serverValue(field) && !field.matches(WORDS)) continue;
    touch(field);
    setValue(field, value);
    Object.assign(field.dataset, { localWas: was }, seen && { localSeen: seen });
    resumed.add(form);
    // Nothing that comes back may be sent from out of sight.
    for (let fold = field; isChanged(field) && (fold = fold.parentElement.closest("details")); ) fold.open = true;
  }
  dropWhatArrived(form);
  noteDraft(form);
}

function throwAway(form) {
  forget(form);
  saveDraft(form);
  form.dispatchEvent(new Event("discarded", { bubbles: true }));
}

// After a reload every choice is new to the page, and those whose dice were put away mustn't bring them back.
export function leaveInPeace() {
  sessionStorage.setItem(IN_PEACE, JSON.stringify([...document.querySelectorAll("[data-likely]")].map(({ id }) => id)));
}

const isLeftInPeace = (radio) => !radio.closest(".forward") && JSON.parse(sessionStorage.getItem(IN_PEACE) ?? "[]").includes(radio.id);

// In a data-pick-newcomer group with nothing picked, a data-likely choice that has just appeared is picked. One that
// was there all along is not: it would take the tap, and the spending, that were meant for a choice that has gone.
function pickNewcomer(root, before) {
  for (const group of root.querySelectorAll("[data-pick-newcomer]")) {
    const form = group.closest("form");
    if (form.querySelector("[type=radio]:checked")) continue;
    forget(form);
    const newcomer = [...group.querySelectorAll("[data-likely]")].find((radio) => !before.has(radio.id) && !isLeftInPeace(radio));
    if (!newcomer) continue;
    newcomer.checked = true;
    touch(newcomer);
  }
}

export async function keepingChoices(root, repaint) {
  const fields = new Map(fieldsOf(root).map((field) => [field, field.name]));
  const kept = new Map([...fields.keys()].filter(isTouched).map((field) => [field, valueOf(field)]));
  const ids = new Set([...fields.keys()].map((field) => field.id));
  const isNew = (field) => fields.get(field) !== field.name;
  const focused = document.activeElement;
  const session = () => root.querySelector("select[data-session]")?.dataset.session;
  const sessionBefore = session();
  formsOf(root).forEach(removeNote);
  await repaint();
  for (const field of fieldsOf(root)) {
    if (kept.has(field) && !isNew(field)) setValue(field, kept.get(field));
    else followServer(field);
  }
  pickNewcomer(root, ids);
  for (const form of formsOf(root)) takeUpDraft(form, isNew);
  if (session() !== sessionBefore) formsOf(root).forEach(askWhoHears);
  if (focused.matches("[data-discard]")) focused.focus({ preventScroll: true });
}

// Limits are left to the server, whose refusals say why.
export const firstUnfilled = (form) => fieldsOf(form).find(({ validity }) => validity.valueMissing || validity.badInput || validity.customError);

// The state of a form's lists and ticks, as a text to compare.
export const picksOf = (form) => JSON.stringify(fieldsOf(form).filter((field) => isTick(field) || field.options).filter((field) => !field.matches("[data-keep]")).map(valueOf));

// The command's own repaint can come before its reply, and have moved a list's default from what was sent.
function keep(field, sent) {
  if (!isTouched(field) && [...(field.options ?? [])].some(({ value }) => value === sent)) field.value = sent;
  touch(field);
}

// The reply can come before the repaint. Showing the old text until then would move the caret of someone who is typing.
function followSaved(field) {
  if (field.dataset.stamp && field.form.matches("[data-saves-itself]") && !isOvertaken(field)) field.defaultValue = field.value;
  followServer(field);
}

// Returns what to call once the form's command is accepted. Whatever was typed in the meantime stays.
export function onAccepted(sentForm) {
  const sent = new Map([...keyed(sentForm)].map(([key, field]) => [key, valueOf(field)]));
  return () => {
    // It may have been drawn afresh since, and have taken up the very draft that was sent.
    const form = document.getElementById(sentForm.getAttribute("id")) ?? sentForm;
    for (const [key, field] of keyed(form)) {
      if (!sent.has(key)) continue;
      if ("keep" in field.dataset) keep(field, sent.get(key));
      else if (valueOf(field) === sent.get(key)) followSaved(field);
      else for (const name of ["localSeen", "localWas"]) delete field.dataset[name];
    }
    saveDraft(form);
  };
}

export function fill(root, values) {
  for (const field of fieldsOf(root)) {
    if (!(field.name in values)) continue;
    touch(field);
    if (field.type === "radio") field.checked = field.value === values[field.name];
    else if (field.type === "checkbox") field.checked = values[field.name];
    else setValue(field, String(values[field.name] ?? ""));
    field.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: "filled" }));
  }
}

document.addEventListener("input", ({ target, detail }) => {
  if (!target.form) return;
  touch(target);
  target.toggleAttribute("data-local-filled", detail === "filled");
  if (detail !== "filled") markGone(target, null);
  saveDraft(target.form);
});

// Whoever has dice in their hand has them for every form.
document.addEventListener("input", ({ target }) => {
  if (target.name !== REAL_DICE) return;
  sessionStorage.setItem(REAL_DICE, target.checked);
  for (const field of document.getElementsByName(REAL_DICE)) field.checked = target.checked;
});

document.addEventListener("click", async ({ target }) => {
  const form = target.closest("[data-discard]")?.form;
  if (form && (await isSure({ message: `What you typed here and haven’t ${isSaved(form) ? "saved" : "sent"} will be gone.` }))) throwAway(form);
});

onDraftGone((form, draft) => {
  if (JSON.stringify(draftOf(form)) === JSON.stringify(draft)) throwAway(form);
});

// A closed dialog keeps its drafts, and gives up the rest.
document.addEventListener("close", ({ target }) => {
  if (target.open) return;
  for (const form of formsOf(target)) {
    const hasWork = workIn(form).length > 0;
    if (hasWork && "changesOnly" in form.dataset) toast("You closed that without saving. Your changes are kept as a draft.");
    if (hasWork) resumed.add(form);
    for (const field of fieldsOf(form)) {
      if (!field.matches("[data-keep]") && (!hasWork || field.matches(NEVER_DRAFTED))) followServer(field);
    }
    noteDraft(form);
  }
}, true);

for (const form of formsOf(document)) takeUpDraft(form, () => true);

// Brings out the page's forms and buttons. A page's modules all start in one go, so none can be used before the rest have.
document.body.dataset.started = "";

// Whether the form's own styles have put it away, as they do with the spending on a move that rolls no dice.
export function isPutAway(field) {
  for (let part = field.parentElement; part !== field.form; part = part.parentElement) {
    if (getComputedStyle(part).display === "none") return true;
  }
  return false;
}

// A field named "a[]" adds to a list, and one whose name starts with "+" holds several fields as JSON. One
// with data-copies takes the value of its namesake in that form.
export function commandOf(form, isLeftOut = () => false) {
  const command = JSON.parse(form.dataset.command);
  for (const field of fieldsOf(form)) {
    const { name } = field;
    const source = field.dataset.copies ? document.getElementById(field.dataset.copies)?.elements.namedItem(name) : field;
    const value = source?.value ?? "";
    if (!name || field.matches(":disabled") || ("changesOnly" in form.dataset && !isTouched(field)) || isLeftOut(field)) continue;
    const needs = field.closest("[data-needs]")?.dataset.needs;
    if (needs && !form.elements.namedItem(needs).value) continue;
    if (field.dataset.stamp) command.seen = field.dataset.localSeen ?? field.dataset.stamp;
    const wasCleared = field.matches(WORDS) && field.defaultValue !== "";
    if (field.type === "checkbox" && !name.endsWith("[]")) command[name] = field.checked;
    else if ((value === "" && !wasCleared) || (isTick(field) && !field.checked)) continue;
    else if (name.endsWith("[]")) (command[name.slice(0, -2)] ??= []).push(value);
    else if (name.startsWith("+")) Object.assign(command, JSON.parse(value));
    else command[name] = field.files?.[0] ?? value;
  }
  return command;
}
