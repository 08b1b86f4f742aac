// What a form's command would come to, kept up to date as its fields and the table change.

import { commandOf } from "./fields.js";
import { post } from "./requests.js";

// One request a form at a time. A change that comes meanwhile is asked about next, and the stale answer is dropped.
const changedMeanwhile = new WeakMap();

function show(form, output, html) {
  output.innerHTML = html;
  // Parts of a preview can belong beside the fields that they follow.
  for (const part of output.querySelectorAll("[data-for]")) {
    part.remove();
    form.querySelector(`[data-shows="${CSS.escape(part.dataset.for)}"]`)?.replaceChildren(part);
  }
}

export async function refreshPreview(form) {
  const output = form.querySelector(".preview");
  if (!output || form.closest("dialog:not([open])")) return;
  if (form.querySelector("select:invalid")) return output.replaceChildren();
  if (changedMeanwhile.has(form)) return void changedMeanwhile.set(form, true);
  output.ariaBusy = "true";
  let html;
  do {
    changedMeanwhile.set(form, false);
    const asking = post("preview", { ...commandOf(form), confirm: [], id: "preview" }, output.matches(".slow") ? 120000 : 8000);
    html = await asking.then((reply) => (reply.ok ? reply.text() : "")).catch(() => "");
  } while (changedMeanwhile.get(form));
  changedMeanwhile.delete(form);
  output.ariaBusy = null;
  show(form, output, html);
}

export function refreshPreviews(root) {
  root.querySelectorAll("form[data-command]").forEach(refreshPreview);
}

document.addEventListener("input", (event) => event.target.form && refreshPreview(event.target.form));
