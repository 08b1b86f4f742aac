// Choices that haven't been sent live in the browser. A field that a person has touched is theirs until its form is
// accepted; an untouched one follows the server.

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
}

function followServer(field) {
  delete field.dataset.localTouched;
  delete field.dataset.localSeen;
  if (isTick(field)) field.checked = field.defaultChecked;
  else if (field.options) field.selectedIndex = Math.max(0, [...field.options].findIndex((one) => one.defaultSelected));
  else if (field.value !== field.defaultValue) field.value = field.defaultValue;
}

function restore(field, value) {
  if (isTick(field)) field.checked = value;
  else if (field.value !== value) field.value = value;
  if (field.selectedIndex !== -1) return;
  // Falling back on the first option could turn a whisper into a shout.
  if ("strict" in field.dataset) field.setCustomValidity("What you picked here is gone. Pick again.");
  else followServer(field);
}

// In a group marked data-first-open, the first choice that is open stands in for one that no longer is.
function chooseFirstOpen(root) {
  for (const group of root.querySelectorAll("[data-first-open]")) {
    const first = group.querySelector("input[type=radio]:enabled");
    if (!first || group.querySelector("input[type=radio]:enabled:checked")) continue;
    first.checked = true;
    touch(first);
  }
}

export async function keepingChoices(root, repaint) {
  const kept = new Map([...root.querySelectorAll(FIELDS)].filter(isTouched).map((field) => [field, [field.name, valueOf(field)]]));
  await repaint();
  for (const field of root.querySelectorAll(FIELDS)) {
    const [name, value] = kept.get(field) ?? [];
    if (name === field.name) restore(field, value);
    else followServer(field);
  }
  chooseFirstOpen(root);
}

// Returns what to call once the form's command is accepted. Whatever was typed in the meantime stays.
export function onAccepted(form) {
  const sent = new Map([...form.querySelectorAll(FIELDS)].map((field) => [field, valueOf(field)]));
  return () => {
    for (const [field, value] of sent) {
      delete field.dataset.localSeen;
      if (!("keep" in field.dataset) && valueOf(field) === value) followServer(field);
    }
  };
}

// A field named "a[]" adds to a list, and one whose name starts with "+" holds several fields as JSON.
export function commandOf(form) {
  const command = JSON.parse(form.dataset.command);
  for (const field of form.querySelectorAll(FIELDS)) {
    const { name, value } = field;
    if (!name || field.matches(":disabled") || ("changesOnly" in form.dataset && !isTouched(field))) continue;
    if (field.dataset.stamp) command.seen = field.dataset.localSeen ?? field.dataset.stamp;
    if (field.type === "checkbox" && !name.endsWith("[]")) command[name] = field.checked;
    else if (value === "" || (isTick(field) && !field.checked)) continue;
    else if (name.endsWith("[]")) (command[name.slice(0, -2)] ??= []).push(value);
    else if (name.startsWith("+")) Object.assign(command, JSON.parse(value));
    else command[name] = value;
  }
  return command;
}

export function fill(root, values) {
  for (const field of root.querySelectorAll(FIELDS)) {
    if (!(field.name in values)) continue;
    if (field.type === "radio") field.checked = field.value === values[field.name];
    else field.value = values[field.name];
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

document.addEventListener("input", (event) => touch(event.target));
