// Pacing an episode. The server has told everything at once, as passages; this page shows them a beat at a time,
// from the first that its player hasn't acted on. While there are more to come, the moves are held back.

import { hasJustSent } from "./commands.js";
import { read, write } from "./news.js";

const LINE_MS = 320;
const MOST_LINES_PACED = 7;
const TV_MS_A_LETTER = 45;
const TV_LONGEST_MS = 20000;
const OWN_NAME = "own-name";

const body = document.body;
const isScreen = body.classList.contains("screen");
let lastName = localStorage.getItem(OWN_NAME);
const isStill = matchMedia("(prefers-reduced-motion: reduce)");
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

// `from` is the first passage in sight. `acted` is the newest entry that there was when the player last acted, until
// something comes after it.
let bookmark;
let tvTimer;
let readBy = 0;
let newestClue;
// The character that the player has picked for their next roll, in place of the one that is up next.
let picked;

const entryOf = (passage) => Number(passage.dataset.entry);
const keyOf = (passage) => [entryOf(passage), Number(passage.dataset.place)];
const isFrom = (passage, [entry, place]) => (entryOf(passage) - entry || keyOf(passage)[1] - place) >= 0;
// A scene's banner shows only while there is more to come. Asking the browser would make it lay the page out.
const linesOf = (passages) => passages.flatMap((passage) => [...passage.querySelectorAll("held" in body.dataset ? ":scope > *" : ":scope > :not(.passage-scene)")]);
const lastOf = (passages, mark) => passages.findLast((passage) => mark in passage.dataset);

// A scene or a heading starts a beat, unless what came before it is too slight to stop at.
function beatsOf(passages) {
  const beats = [[]];
  for (const passage of passages) {
    if ("opens" in passage.dataset && beats.at(-1).some((one) => !("slight" in one.dataset))) beats.push([]);
    beats.at(-1).push(passage);
  }
  return beats;
}

const beatsLeft = () => beatsOf(all(".passage").filter((passage) => isFrom(passage, bookmark.from)));
const earlier = () => all(".passage").filter((passage) => !isFrom(passage, bookmark.from));

// How many beats Skip goes on by. It stops at a fight's own scene, which says who the foe is and how to win.
function skipped(beats) {
  const scene = beats.findLastIndex((beat) => beat.some((passage) => passage.querySelector(".passage-scene")));
  return body.dataset.episode === "fight" && scene >= 0 ? scene : beats.length - 1;
}

function keep(changes) {
  bookmark = { ...bookmark, ...changes };
  write("telling", bookmark);
}

function markAsRead() {
  keep({ acted: Math.max(1, ...all(".passage").map(entryOf)) });
}

function bringIn(passages) {
  const lines = isStill.matches ? [] : linesOf(passages);
  lines.forEach((line, place) => line.animate(
    { opacity: [0, 1], translate: ["0 0.5rem", "0 0"] },
    { duration: LINE_MS, delay: Math.min(place, MOST_LINES_PACED) * LINE_MS, fill: "backwards", easing: "ease-out" },
  ));
}

function show() {
  const [beat, ...rest] = beatsLeft();
  const fresh = beat.filter((passage) => !("localShown" in passage.dataset));
  for (const passage of all(".passage")) passage.toggleAttribute("data-local-shown", beat.includes(passage));
  body.dataset.beatsLeft = Math.min(rest.length, Math.max(1, skipped([beat, ...rest])), 2);
  body.toggleAttribute("data-held", rest.length > 0);
  body.toggleAttribute("data-has-earlier", earlier().length > 0);
  // An epilogue that has been in sight isn't shown again to someone who comes back during the next episode.
  if (body.dataset.episode === "over" && !rest.length && !isScreen && !document.hidden) markAsRead();
  // Someone's card has the telling's place only until there is more to tell.
  if (fresh.length) body.dataset.hasNews = "";
  bringIn(fresh);
  if (isScreen) turnByItself(fresh, rest.length > 0);
  return fresh;
}

// The TV moves on once there has been time to read what it last brought in.
function turnByItself(fresh, hasMore) {
  const letters = linesOf(fresh).filter((line) => line.offsetParent).map((line) => line.innerText).join("").length;
  if (fresh.length) readBy = performance.now() + Math.min(letters * TV_MS_A_LETTER, TV_LONGEST_MS);
  clearTimeout(tvTimer);
  if (hasMore) tvTimer = setTimeout(turn, readBy - performance.now(), "next");
  // Nothing may have been added to the page, which is when the TV fits its boxes.
  dispatchEvent(new Event("resize"));
}

function startAt(passage) {
  keep({ from: keyOf(passage), acted: null });
  show();
  for (const box of all("#pane-play, .telling")) box.scrollTop = 0;
}

function turn(way) {
  const beats = beatsLeft();
  const passage = { next: beats[1]?.[0], skip: beats[skipped(beats)][0], back: lastOf(earlier(), "opens") ?? earlier()[0] }[way];
  if (passage) startAt(passage);
}

// What others have done is added below. It is scrolled to only if the reader has got that far.
function follow(passage) {
  const line = passage?.lastElementChild;
  const box = line?.closest(body.dataset.episode === "fight" ? ".telling" : ".pane");
  if (box && line.getBoundingClientRect().top < box.getBoundingClientRect().bottom) line.scrollIntoView({ block: "nearest" });
}

function showClue(title) {
  const strip = document.querySelector(".clue-strip");
  const clue = [...(strip?.children ?? [])].find((one) => one.dataset.title === title);
  if (!clue) return;
  const [to, from] = [clue, strip].map((one) => one.getBoundingClientRect());
  strip.scrollBy(to.left - from.left, to.top - from.top);
}

function showWhoActs() {
  const actor = picked ?? document.querySelector(".who-acts")?.dataset.upNext;
  for (const button of all("[data-acts]")) {
    button.setAttribute("aria-pressed", button.dataset.acts === actor);
    byId(`roller-${button.dataset.acts}`)?.toggleAttribute("data-local-waiting", button.dataset.acts !== actor);
  }
}

// After each painting.
export function showEpisode() {
  offerName();
  const mode = document.querySelector(".telling")?.dataset.mode;
  body.toggleAttribute("data-has-case", Boolean(byId("case-file")));
  if (!mode) {
    for (const name of ["episode", "held"]) delete body.dataset[name];
    return;
  }
  if (mode === "opening" && body.dataset.episode !== mode) byId("case-tabs")?.elements.page[0].click();
  body.dataset.episode = mode;
  body.toggleAttribute("data-knows-how", Boolean(read().knowsHow));
  if (mode !== "fight") picked = undefined;
  showWhoActs();
  const passages = all(".passage");
  const start = lastOf(passages, "opens");
  bookmark ??= (!isScreen && read().telling) || { from: start ? keyOf(start) : [0, 0] };
  const move = isScreen && lastOf(passages, "move");
  const answer = bookmark.acted && passages.find((passage) => entryOf(passage) > bookmark.acted);
  // An undo can take away all that was in sight.
  const fallback = !beatsLeft()[0].length && (start ?? passages[0]);
  const next = answer || fallback || (move && isFrom(move, bookmark.from) && move);
  if (answer) document.querySelector(".witness[data-local-chosen] [data-dice-away]")?.click();
  if (next) startAt(next);
  else if (hasJustSent()) show();
  else follow(show()[0]);
  const clue = document.querySelector(".clue-strip > *")?.dataset.title;
  if (clue !== newestClue) requestAnimationFrame(() => showClue(clue));
  newestClue = clue;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button || !body.dataset.episode) return;
  const { turn: way, slide, clue, send, face, acts } = button.dataset;
  if (send && button.closest("#how-to-play")) write("knowsHow", true);
  if (face) delete body.dataset.hasNews;
  else if (acts) {
    picked = acts;
    showWhoActs();
  } else if (way) {
    turn(way);
    (button.offsetParent ? button : byId("pane-play")).focus({ preventScroll: true });
  } else if (slide) {
    const strip = document.querySelector(".clue-strip");
    strip.scrollBy({ left: slide * strip.clientWidth, behavior: isStill.matches ? "instant" : "smooth" });
  } else if (clue) {
    const tabs = byId("case-tabs");
    if (all("[data-about-where]").some((one) => one.dataset.title === clue)) tabs.querySelector("[value=where]").click();
    else if (["papers", "where"].includes(tabs?.elements.page.value)) tabs.elements.page[0].click();
    // Once the case file is in sight.
    requestAnimationFrame(() => showClue(clue));
  } else if ((send || button.form?.dataset.command) && button.closest("#pane-play, dialog.sheet") && !("held" in body.dataset)) {
    if (send || button.type === "submit") markAsRead();
  }
});

// What a move asks for can unfold under the bar at the foot of the page.
document.addEventListener("click", ({ target }) => {
  const fold = target.closest("summary.move")?.parentElement;
  if (fold && !fold.open) fold.addEventListener("toggle", () => fold.scrollIntoView({ block: "nearest" }), { once: true });
});

document.addEventListener("accepted", ({ detail: { command } }) => {
  if (command.character !== picked) return;
  picked = undefined;
  showWhoActs();
});

for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, () => byId("telling")?.getAnimations({ subtree: true }).forEach((one) => one.finish()), { passive: true });
}

// The host sits down with no name, so the one that they gave at another table is typed in for them, once.
function offerName() {
  const field = byId(OWN_NAME)?.elements.namedItem("name");
  if (!field || field.value || !lastName) return;
  [field.value, lastName] = [lastName, null];
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("accepted", ({ detail: { command } }) => {
  if (command.type === "rename_seat") localStorage.setItem(OWN_NAME, command.name);
});
