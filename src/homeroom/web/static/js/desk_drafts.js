// Starting a scene or telling a card from the table takes along what was typed into it at the desk and not saved.

import { readDraft, writeDraft } from "./drafts.js";

const formOf = ({ type, scene, note }) => ({ start_scene: `scene-form-${scene}`, tell_note: note && `card-${note}` })[type];

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-send]");
  if (!button) return;
  const ofItsForm = button.type === "submit" ? button.form?.dataset.command : null;
  const { type, scene, note, seat } = { ...JSON.parse(ofItsForm ?? "{}"), ...JSON.parse(button.dataset.send) };
  const command = { type, scene, note, seat };
  if (!formOf(command)) return;
  for (const [name, { value, seen }] of Object.entries(readDraft(formOf(command)))) {
    Object.assign(command, name.startsWith("+") ? JSON.parse(value) : { [name]: value }, seen && { seen });
  }
  button.dataset.send = JSON.stringify(command);
}, true);

document.addEventListener("accepted", ({ detail: { command } }) => formOf(command) && writeDraft(formOf(command), {}));
