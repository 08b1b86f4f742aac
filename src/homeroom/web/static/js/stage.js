// What is brought out on this page alone: the chosen face's card, the dice, and what the GM has to tell.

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
  for (const button of all("[data-unfold-script]")) button.setAttribute("aria-expanded", "wholeScript" in body.dataset);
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
  // The reply to a trip can come after the ambush that it led to.
  dropPicks("[data-of-face]:not(.forward)");
  leaveInPeace();
}

function toggle(attribute) {
  body.toggleAttribute(attribute);
  showChosen();
}

// Narration mustn't go out in the voice of someone from the last scene, or of someone who has left this one.
function stopSpeakingAs(isOver) {
  const form = document.getElementById("talk-form");
  const { speaker, text } = form?.elements ?? {};
  const voice = speaker?.dataset.localGone ?? speaker?.value;
  if (voice && !text.value && isOver(voice)) fill(form, { speaker: "" });
}

// After each painting. The GM's card follows whoever has just come on, and an NPC whose turn has come.
export function setStage() {
  const now = {
    faces: all("[data-face]").map((face) => face.dataset.face),
    diceAreOut: all("[data-dice-out]").length > 0,
    isFight: all("[data-dice-out=fight]").length > 0,
    scene: document.querySelector("#set [data-scene]")?.dataset.scene,
    upNow: document.querySelector("[data-up-now]")?.dataset.upNow,
    terms: document.querySelector("[data-calls-dice]")?.dataset.callsDice,
  };
  const wasChosen = chosen;
  if (before.isFight && !now.isFight) putDiceAway();
  if (!isGm && !before.isFight && now.isFight) chosen = undefined;
  if (!before.isFight && now.isFight) delete body.dataset.wholeScript;
  if (before.scene !== now.scene || (before.terms && now.terms === "")) diceAreCalled = false;
  // New terms for any roll are a call for the dice.
  if (now.terms && before.terms !== undefined && now.terms !== before.terms) diceAreCalled = true;
  // So is an attack that came back with its draft. Bringing the dice out by hand would aim them afresh.
  if (before.terms === undefined && all("[data-keep=with-draft][data-local-touched]").length) diceAreCalled = true;
  if (!now.faces.includes(chosen)) chosen = isGm ? now.faces[0] : undefined;
  if (isGm) chosen = now.faces.find((id) => !before.faces.includes(id)) ?? chosen;
  if (isGm && now.upNow !== before.upNow && all(".npc [data-face]").some(({ dataset }) => dataset.face === now.upNow)) {
    chosen = now.upNow;
  }
  if (isGm) stopSpeakingAs((id) => before.scene !== now.scene || (before.faces.includes(id) && !now.faces.includes(id)));
  before = now;
  showChosen();
  if (chosen === wasChosen) return;
  actAsChosen();
  if (wasChosen && chosen === now.upNow) dropPicks("[data-of-face]:not([data-local-chosen], .forward)");
}

document.addEventListener("click", ({ target }) => {
  const face = target.closest("[data-face]");
  if (face) choose(face.dataset.face);
  if (target.closest("[data-card-away]")) choose(undefined);
  if (target.closest("[data-dice-away]")) putDiceAway();
  if (target.closest("[data-whole-card]")) toggle("data-whole-cards");
  if (target.closest("[data-unfold-script]")) toggle("data-whole-script");
});

document.addEventListener("accepted", ({ detail: { button } }) => button.closest("[data-then-dice-away]") && putDiceAway());

// What has just gone to one player mustn't be a tap away from everyone, by a pick that was made before.
document.addEventListener("accepted", ({ detail: { command, button } }) => {
  if (!["tell_note", "show_picture"].includes(command.type) || !command.seat || button.closest(".to-tell")) return;
  for (const form of all(".to-tell")) fill(form, { "+seat": "" });
});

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
