// Starting a scene from the table takes along what was typed into it at the desk and not saved.

import { readDraft, writeDraft } from "./drafts.js";

const formOf = ({ scene }) => `scene-form-${scene}`;

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button][data-send*='\"start_scene\"']");
  if (!button) return;
  const { type, scene } = JSON.parse(button.dataset.send);
  const command = { type, scene };
  for (const [name, { value, seen }] of Object.entries(readDraft(formOf(command)))) Object.assign(command, { [name]: value }, seen && { seen });
  button.dataset.send = JSON.stringify(command);
}, true);

document.addEventListener("accepted", ({ detail: { command } }) => {
  if (command.type === "start_scene") writeDraft(formOf(command), {});
});
