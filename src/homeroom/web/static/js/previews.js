// What a form's command would come to, kept up to date as its fields and the table change.

import { commandOf } from "./fields.js";
import { post } from "./requests.js";

const newest = new WeakMap();

export async function refreshPreview(form) {
  const output = form.querySelector("output.preview");
  if (!output || form.closest("dialog:not([open])")) return;
  if (form.querySelector("select:invalid")) return output.replaceChildren();
  const asking = post("preview", { ...commandOf(form), confirm: [], id: "preview" });
  newest.set(form, asking);
  const html = await asking.then((reply) => (reply.ok ? reply.text() : "")).catch(() => "");
  if (newest.get(form) !== asking) return;
  output.innerHTML = html;
  // Parts of a preview can belong beside the fields that they follow.
  for (const part of output.querySelectorAll("[data-for]")) {
    form.querySelector(`[data-shows="${CSS.escape(part.dataset.for)}"]`)?.replaceChildren(part);
  }
}

export function refreshPreviews(root) {
  root.querySelectorAll("form[data-command]").forEach(refreshPreview);
}

document.addEventListener("input", (event) => event.target.form && refreshPreview(event.target.form));
