// The line at the foot of a form that says it holds a draft, and offers to throw that away.

const notes = new WeakMap();
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function newNote() {
  const note = make("p", { className: "row who draft-note" });
  const button = make("button", { type: "button", className: "small fit", textContent: "Throw it away" });
  button.dataset.discard = "";
  note.append(make("small"), button);
  return note;
}

export function removeNote(form) {
  notes.get(form)?.remove();
}

export function showNote(form, words, isWarning) {
  if (!notes.has(form)) notes.set(form, newNote());
  const note = notes.get(form);
  Object.assign(note.firstChild, { textContent: words, className: isWarning ? "grow why-not" : "grow muted" });
  if (note.parentElement !== form) form.append(note);
}
