// Buttons that change only this page: tabs, dialogs, steppers, rule links, copying.

import { openEntry } from "./entry_tools.js";
import { fill } from "./fields.js";
import "./lost_pictures.js";
import { toast } from "./notices.js";
import { refreshPreviews } from "./previews.js";
import "./search.js";
import { whenDrawn } from "./socket.js";

const byId = (id) => document.getElementById(id);

function showPane(pane) {
  document.body.dataset.pane = pane;
  for (const tab of document.querySelectorAll(".tabs [data-pane]")) {
    tab.setAttribute("aria-current", tab.dataset.pane === pane);
  }
}

const valuesOf = (button) => JSON.parse(button.dataset.fill ?? "{}");

function open(button) {
  const id = button.dataset.open;
  const values = valuesOf(button);
  const from = button.closest("dialog");
  // Whoever closes the first dialog while the second is on its way wants neither.
  const go = () => byId(id) && from?.open !== false && show(byId(id), values, from);
  // The tabs are on the page a moment before the panels that they open, so those are waited for too.
  if (byId(id) && !byId(id).closest("#opened")) go();
  else whenDrawn(id, go);
}

function show(target, values, from) {
  fill(target, values);
  from?.close();
  if (target instanceof HTMLDialogElement) {
    target.showModal();
    refreshPreviews(target);
    return;
  }
  showPane(target.closest(".pane").id.replace("pane-", ""));
  target.dispatchEvent(new Event("wanted", { bubbles: true }));
  target.scrollIntoView({ block: "nearest" });
  [...target.querySelectorAll("[data-first], button:not([type], .unseen)")].find((one) => one.offsetParent)?.focus();
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  input.stepUp(Number(button.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function showRule(button) {
  byId("one-rule-text").replaceChildren(...byId(`rule-${button.dataset.rule}`).cloneNode(true).children);
  byId("one-rule").showModal();
}

function copy(button) {
  byId(button.dataset.copy).select();
  // Not the clipboard API, which plain HTTP on a LAN doesn't have.
  toast(document.execCommand("copy") ? "Copied." : "The link is selected: copy it from there.");
}

// It undoes nothing, but shows where that is done.
function findUndo(button) {
  button.closest("dialog").close();
  const entry = [...document.querySelectorAll("#slot-log .undo")].at(-1)?.closest(".entry");
  const why = document.querySelector("#slot-menu [data-no-gm]") ? " With no GM, dice, secrets and what the story has answered all stand." : "";
  const isWaiting = [...document.querySelectorAll(".prompt.mine button")].some((one) => one.textContent.trim() === "Call it off");
  if (!entry && isWaiting) return toast("That move is still waiting for its roll. To take it back, tap “Call it off”.");
  if (!entry) return toast(`The log has nothing that you can undo now. To change a sheet or a note, edit it again.${why}`);
  // In a fight a phone folds the log away without moving it.
  const isLogOut = byId("slot-log").offsetParent && getComputedStyle(byId("slot-log")).visibility === "visible";
  showPane(isLogOut ? document.body.dataset.pane : "log");
  openEntry(entry);
  entry.scrollIntoView({ block: "center" });
  const arrow = entry.querySelector(".undo");
  arrow.focus();
  toast(`Tap the arrow to ${arrow.title === "Take back this undo" ? "take back this undo" : "undo this"}. To undo something else, tap that first.`);
}

const ACTIONS = {
  findUndo,
  open,
  step,
  copy,
  apply: (button) => fill(button.closest("form"), valuesOf(button)),
  rule: showRule,
  pane: (button) => showPane(button.dataset.pane),
  close: (button) => button.closest("dialog").close(),
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  for (const name in button?.dataset) ACTIONS[name]?.(button);
});

// Pointing at a data-tries button fills in its values, so that its form previews them before it is pressed.
for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, ({ target, relatedTarget, pointerType }) => {
    // A preview that came between a finger's touch and its lift would move the button.
    const button = pointerType !== "touch" && target.closest("[data-tries]");
    if (button && !button.contains(relatedTarget)) ACTIONS.apply(button);
  });
}

// Selects in a data-all-different group trade values, so that each value is always held once.
document.addEventListener("input", ({ target }) => {
  const selects = [...(target.closest("[data-all-different]")?.querySelectorAll("select") ?? [])];
  const twin = selects.find((other) => other !== target && other.value === target.value);
  if (!twin) return;
  twin.value = [...twin.options].find((option) => selects.every((one) => one.value !== option.value)).value;
  twin.dispatchEvent(new Event("input", { bubbles: true }));
});

// A data-ticks-all button ticks every box of its fieldset, or clears them if all are ticked.
document.addEventListener("click", ({ target }) => {
  const boxes = [...(target.closest("[data-ticks-all]")?.closest("fieldset").querySelectorAll("[type=checkbox]") ?? [])];
  const isWanted = boxes.some((box) => !box.checked);
  for (const box of boxes) if (box.checked !== isWanted) box.click();
});
