// What a form's command would come to, kept up to date as its fields and the table change.

import { commandOf } from "./fields.js";
import { withLabels } from "./labels.js";
import { addressOf } from "./requests.js";

// One request a form at a time. A change that comes meanwhile is asked about next.
const underWay = new WeakMap();
// A slow request is given up when its form changes, and the next waits this long for the typing to stop.
const TYPING_MS = 250;

const questionOf = (form) => JSON.stringify({ ...commandOf(form), confirm: [], id: "preview" });

async function ask(body, giveUp, patience) {
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const reply = await fetch(addressOf("preview"), { method: "POST", headers: { "Content-Type": "application/json" }, body, signal: giveUp.signal });
    return reply.ok ? await reply.text() : "";
  } catch {
    return "";
  } finally {
    clearTimeout(timer);
  }
}

function show(form, output, html) {
  output.innerHTML = html;
  for (const refusal of output.querySelectorAll("[data-malformed]")) refusal.textContent = withLabels(refusal.textContent, form);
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
  const isSlow = output.matches(".slow");
  let request = underWay.get(form);
  if (request) {
    request.isStale = true;
    if (isSlow && request.question !== questionOf(form)) request.giveUp.abort();
    return;
  }
  output.setAttribute("aria-busy", "true");
  do {
    underWay.set(form, request = { question: questionOf(form), giveUp: new AbortController() });
    const html = await ask(request.question, request.giveUp, isSlow ? 120000 : 8000);
    if (request.giveUp.signal.aborted && request.isStale) await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
    // If only the table has changed, a slow answer is shown until the next. At a busy table none would be otherwise.
    else if (!request.isStale || (isSlow && html)) show(form, output, html);
  } while (request.isStale);
  underWay.delete(form);
  output.removeAttribute("aria-busy");
}

export function refreshPreviews(root) {
  root.querySelectorAll("form[data-command]").forEach(refreshPreview);
}

document.addEventListener("input", (event) => event.target.form && refreshPreview(event.target.form));
