// What is brought out on this page alone: the chosen face's card, the dice, and an entry's tools.

import { fill, leaveInPeace } from "./fields.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const body = document.body;
const isGm = body.classList.contains("gm");

let chosen;
let diceAreCalled = false;
let before = { faces: [] };

function showChosen() {
  body.toggleAttribute("data-rolling", diceAreCalled || before.diceAreOut);
  for (const face of all("[data-face]")) face.setAttribute("aria-expanded", face.dataset.face === chosen);
  for (const button of all("[data-whole-card]")) button.setAttribute("aria-pressed", "wholeCards" in body.dataset);
  for (const part of all("[data-of-face]")) part.toggleAttribute("data-local-chosen", part.dataset.ofFace === chosen);
}

// A move that goes out of sight mustn't stay picked.
function dropPicks(selector) {
  for (const radio of all(`${selector} [type=radio]`)) radio.checked = false;
  body.dispatchEvent(new Event("input", { bubbles: true }));
}

// The GM acts as whoever is in the spotlight.
function actAsChosen() {
  for (const list of all("select[data-follows-face]")) {
    if ([...list.options].some(({ value }) => value === chosen)) fill(list.form, { [list.name]: chosen });
  }
}

function choose(id) {
  chosen = id === chosen && !isGm ? undefined : id;
  showChosen();
  actAsChosen();
  dropPicks("[data-of-face]:not([data-local-chosen], .forward)");
  all("[data-local-chosen]").at(-1)?.scrollIntoView({ block: "nearest" });
}

function putDiceAway() {
  diceAreCalled = false;
  if (!isGm) chosen = undefined;
  showChosen();
  dropPicks("[data-of-face]");
  leaveInPeace();
}

function toggleWholeCards() {
  body.toggleAttribute("data-whole-cards");
  showChosen();
}

// After each painting. The GM's card follows whoever has just come on.
export function setStage() {
  const now = {
    faces: all("[data-face]").map((face) => face.dataset.face),
    diceAreOut: all("[data-dice-out]").length > 0,
    isFight: all("[data-dice-out=fight]").length > 0,
    scene: document.querySelector("#set [data-scene]")?.dataset.scene,
  };
  const wasChosen = chosen;
  if (before.isFight && !now.isFight) putDiceAway();
  if (!isGm && !before.isFight && now.isFight) chosen = undefined;
  if (before.scene !== now.scene) diceAreCalled = false;
  if (!now.faces.includes(chosen)) chosen = isGm ? now.faces[0] : undefined;
  if (isGm) chosen = now.faces.find((id) => !before.faces.includes(id)) ?? chosen;
  before = now;
  showChosen();
  if (chosen !== wasChosen) actAsChosen();
}

export function openEntry(entry) {
  for (const other of all(".entry[data-local-open]")) delete other.dataset.localOpen;
  if (entry) entry.dataset.localOpen = "";
}

document.addEventListener("click", ({ target }) => {
  const face = target.closest("[data-face]");
  if (face) choose(face.dataset.face);
  if (target.closest("[data-dice-away]")) putDiceAway();
  if (target.closest("[data-whole-card]")) toggleWholeCards();
  if (!target.closest("[data-find-undo]")) openEntry(target.closest(".entry"));
});

document.addEventListener("accepted", ({ detail: { button } }) => button.closest("[data-then-dice-away]") && putDiceAway());

// What has just gone to one player mustn't be a tap away from everyone, by a pick that was made before.
document.addEventListener("accepted", ({ detail: { command, button } }) => {
  if (!["tell_note", "show_picture"].includes(command.type) || !command.seat || button.closest(".to-tell")) return;
  for (const form of all(".to-tell")) fill(form, { "+seat": "" });
});

// Not for a finger, whose tap would then land on a tool that had just come out under it.
document.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && openEntry(target.closest(".entry")));

document.addEventListener("wanted", ({ target }) => {
  diceAreCalled ||= Boolean(target.closest(".with-dice"));
  // A player's dice take the place of the card that called for them.
  if (!isGm && target.closest(".with-dice") && !target.querySelector("[data-of-face]")) chosen = undefined;
  showChosen();
});

// The words keep the focus, so that a phone's keyboard stays up and the buttons stay where they are.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest(".composer button") && document.activeElement.closest(".composer")) event.preventDefault();
});

// A phone's keyboard has no Shift+Enter, so there Enter starts a new line.
document.addEventListener("keydown", (event) => {
  const { key, target, shiftKey, isComposing } = event;
  if (key !== "Enter" || shiftKey || isComposing || !target.matches("[data-brief]") || matchMedia("(hover: none)").matches) return;
  event.preventDefault();
  target.form.requestSubmit();
});
