// A roll as a moment: their dice land, then yours, then the verdict. It is only a picture, and takes no tap or key.

import { hangFaces } from "./faces.js";
import { readOut } from "./notices.js";
import { clatter, fanfare } from "./sounds.js";

const BEAT_MS = 380;
const LINGERS_MS = { narrow: 900, plain: 800, big: 1200, final: 1700 };
const BUZZES = { narrow: [20, 60, 20], plain: [50], big: [70, 40, 70, 40, 140], final: [60, 50, 60, 50, 380] };
const isStill = matchMedia("(prefers-reduced-motion: reduce)");
const made = (tag, className) => Object.assign(document.createElement(tag), { className });
let newestSeen = 0;
let timers = [];

function finish() {
  timers.forEach(clearTimeout);
  timers = [];
  document.getElementById("moment")?.remove();
  document.body.classList.remove("rolling");
}

function hand(thrown) {
  const copy = made("div", "hand");
  copy.dataset.side = thrown.dataset.side;
  if (thrown.dataset.by) {
    const face = copy.appendChild(made("span", "avatar"));
    face.dataset.of = thrown.dataset.by;
    face.append(new Image());
  }
  copy.appendChild(made("span", "hand-name")).dataset.words = thrown.querySelector(".thrower b")?.textContent ?? "";
  copy.append(thrown.querySelector(".dice").cloneNode(true));
  return copy;
}

function play(roll) {
  finish();
  const call = roll.querySelector(".call");
  const { outcome, weight } = call.dataset;
  const hands = ["them", "you"].flatMap((side) => [...roll.querySelectorAll(`[data-side=${side}]`)].map(hand));
  const later = (ms, action) => timers.push(setTimeout(action, ms));
  const strike = () => {
    fanfare(outcome, weight);
    if (navigator.userActivation?.hasBeenActive && !document.body.classList.contains("gm")) navigator.vibrate?.(BUZZES[weight]);
  };
  if (isStill.matches) return strike();

  const moment = Object.assign(document.createElement("div"), { id: "moment", inert: true });
  Object.assign(moment.dataset, { outcome, weight });
  // Its words are drawn by CSS, so that searching or reading the page meets each once.
  const shout = made("p", "shout");
  Object.assign(shout.dataset, { words: call.firstElementChild.textContent, detail: call.querySelector("small")?.textContent ?? "" });
  moment.append(...hands, shout);
  document.body.append(moment);
  document.body.classList.add("rolling");
  hangFaces();
  [...hands, shout].forEach((part, beat) => later(beat * BEAT_MS, () => {
    part.classList.add("landed");
    if (part === shout) strike();
    else clatter(part.querySelectorAll(".die").length);
  }));
  later(hands.length * BEAT_MS + LINGERS_MS[weight] * (document.body.classList.contains("screen") ? 2 : 1), finish);
}

// `isNews` is false for what a page is sent as it loads or reconnects. A roll that an undo uncovers is no news either.
export function showRolls(isNews) {
  const roll = document.querySelector("[data-roll]");
  const isFresh = isNews && Number(roll?.dataset.roll) > newestSeen;
  const entries = [...document.querySelectorAll("#slot-log > *")].map(({ id }) => Number(id.replace("entry-", "")) || 0);
  newestSeen = Math.max(newestSeen, Number(roll?.dataset.roll ?? 0), ...entries);
  if (!isFresh) return;
  readOut([...roll.querySelectorAll(".call, .words")]);
  if (roll.querySelector(".call") && !document.hidden) play(roll);
}

for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, finish, { capture: true, passive: true });
