// Sending commands. A double tap sends one, and a retry carries the same id, so nothing happens twice.

import { readDraft } from "./drafts.js";
import { commandOf, firstUnfilled, isPutAway, isReadyToSave, onAccepted, picksOf } from "./fields.js";
import { withLabels } from "./labels.js";
import { announce, hideToast, isSure, listProblems, toast } from "./notices.js";
import { refreshPreview } from "./previews.js";
import { newId, post, upload } from "./requests.js";

const DOUBLE_TAP_MS = 450;
const SECOND_TAP_MS = 2000;
const INSTEAD = "Take this character instead of the one that you have started?";
const RETRY_WAITS_MS = [300, 700, 1000, 2000, 2000, 3000, 3000, 4000, 4000];

// The ids of commands whose fate isn't known, by their text. Sending the same again reuses the id.
const unanswered = new Map();
// Forms whose command is on its way, whichever of their buttons sent it.
const sending = new WeakSet();
// For each form that was just accepted: when, and the picks that it was sent with.
const justAccepted = new WeakMap();
let afterCommand = () => {};
let lastSent = -Infinity;

export const hasJustSent = () => performance.now() - lastSent < 3000;

export function reloadAfterCommands() {
  afterCommand = () => location.reload();
}

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function deliver({ file, route = "files", ...command }) {
  const text = JSON.stringify([command, file?.name, file?.size]);
  const id = unanswered.get(text) ?? newId();
  for (const wait of RETRY_WAITS_MS) {
    lastSent = performance.now();
    const request = file ? upload(route, file, { ...command, id }) : post("commands", { ...command, id });
    const reply = await request.then((one) => (one.status < 500 ? one.json() : null)).catch(() => null);
    if (reply) {
      unanswered.delete(text);
      return reply;
    }
    toast("Can’t reach the table. Still trying…");
    await sleep(wait);
  }
  unanswered.set(text, id);
  return { code: "unreachable", message: "The table isn’t answering. Try again when it’s back: it won’t count twice." };
}

// Once: the form's preview may be saying the same already.
function refuse({ code, message }, form) {
  const words = code === "malformed" ? withLabels(message, form) : message;
  const shown = form?.querySelector(".preview > .why-not");
  if (code !== "malformed" || shown?.textContent !== words || !shown.offsetParent) return toast(words);
  shown.scrollIntoView({ block: "center" });
  announce(words);
}

// The reply, if the command was accepted.
export async function isAccepted(command, form) {
  const reply = await deliver(command);
  hideToast();
  if (!reply.code) return reply;
  if (!reply.confirm) reply.items ? listProblems(reply.items) : refuse(reply, form);
  else if (await isSure(reply)) return isAccepted({ ...command, confirm: [...(command.confirm ?? []), reply.confirm] }, form);
  return false;
}

// Accepting a form puts its picks back, so a late second tap would send it to someone else, or without its secrecy.
function hasSnappedBack(form) {
  const { at, picks } = justAccepted.get(form) ?? {};
  return performance.now() - at < SECOND_TAP_MS && picks !== picksOf(form);
}

async function send(button, form) {
  if (button.hasAttribute("aria-disabled") || sending.has(form)) return;
  if (hasSnappedBack(form)) return toast("That was sent. Check the form’s choices before you send it again.");
  if (button.dataset.asks && !(await isSure({ message: button.dataset.asks }))) return;
  const rival = button.closest("[data-instead-of]")?.dataset.insteadOf;
  if (rival && Object.keys(readDraft(rival)).length && !(await isSure({ message: INSTEAD }))) return;
  const command = { ...(form && commandOf(form, isPutAway)), ...JSON.parse(button.dataset.send ?? "{}") };
  button.setAttribute("aria-disabled", "true");
  if (form) sending.add(form);
  const settled = sleep("repeats" in button.dataset ? 0 : DOUBLE_TAP_MS);
  const [clear, picks] = form ? [onAccepted(form), picksOf(form)] : [];
  // Found now, because the socket may take the button away before the reply comes.
  const dialog = button.closest("[data-closes]")?.closest("dialog");
  const reply = await isAccepted(command, form).finally(() => sending.delete(form));
  if (reply) {
    if (form) {
      const before = JSON.stringify(commandOf(form));
      clear();
      if (!dialog) justAccepted.set(form, { at: performance.now(), picks });
      if (JSON.stringify(commandOf(form)) !== before) refreshPreview(form);
    }
    dialog?.close();
    document.dispatchEvent(new CustomEvent("accepted", { detail: { command, reply, button } }));
    afterCommand();
  }
  await settled;
  button.removeAttribute("aria-disabled");
}

// A journal or a sheet's text looks saved while it is only a draft on this device. So leaving it saves it.
function saveLeftTexts(target) {
  if (target?.closest("#confirm")) return;
  for (const form of document.querySelectorAll("form[data-saves-itself]")) {
    if (form.contains(target) || sending.has(form) || !isReadyToSave(form)) continue;
    // This is no second tap, however soon it follows the last save.
    form.querySelector("[aria-disabled]")?.removeAttribute("aria-disabled");
    form.requestSubmit();
  }
}

// Not when the focus moves: saving hides a button, which would move the page under a tap that has only begun.
for (const type of ["click", "close"]) document.addEventListener(type, ({ target }) => saveLeftTexts(target), true);
document.addEventListener("keyup", ({ key, target }) => key === "Tab" && saveLeftTexts(target));
document.addEventListener("visibilitychange", () => document.hidden && saveLeftTexts(null));
addEventListener("pagehide", () => saveLeftTexts(null));
document.addEventListener("input", ({ target }) => justAccepted.delete(target.form));
document.addEventListener("discarded", ({ target }) => refreshPreview(target));

// Enter in a field presses the form's first button. Where that is one answer among several, it is offered instead.
document.addEventListener("keydown", (event) => {
  const { key, target, isComposing } = event;
  if (key !== "Enter" || isComposing || !target.matches("form[data-command] :is(input, select)")) return;
  const buttons = [...target.form.querySelectorAll("button:not([type])")];
  if (buttons.length < 2 || !buttons[0].dataset.send) return;
  event.preventDefault();
  buttons.find((button) => button.offsetParent)?.focus();
});

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.command) return;
  event.preventDefault();
  if (firstUnfilled(event.target)) return firstUnfilled(event.target).reportValidity();
  send(event.submitter ?? event.target.querySelector("button:not([type])"), event.target);
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-send], form[data-command] button:not([type])");
  if (!button) return;
  // The first tap may have put another button under the second.
  if (event.detail > 1 && !("repeats" in button.dataset)) event.preventDefault();
  else if (button.type === "button") send(button, null);
});
