// Putting the server's panels on the page without disturbing typing, focus, scrolling or open dialogs.

import htmx from "../vendor/htmx.js";
import { hasJustSent } from "./commands.js";
import { dropUnusedDice } from "./drafts.js";
import { showEpisode } from "./episode.js";
import { hangFaces } from "./faces.js";
import { keepingChoices } from "./fields.js";
import { followLog } from "./following.js";
import { growBoxes } from "./growing.js";
import { showNews } from "./news.js";
import { followLinkInAddress } from "./notebook.js";
import { showRolls } from "./moment.js";
import { dropStaleAnnouncement, readOut, toast } from "./notices.js";
import { refreshPreview, refreshPreviews } from "./previews.js";
import { fillSlotsIn, placed, rearrange } from "./slots.js";
import { setStage } from "./stage.js";

const byId = (id) => document.getElementById(id);
let paintedBefore = false;

// Returns what to call after painting, to put whatever was being read back where it was.
function holdScroll(pane) {
  const top = (element) => element.getBoundingClientRect().top;
  const panels = pane.scrollTop ? [...pane.querySelectorAll("[id^=slot-]:not(#slot-talk, #slot-prompts) > *")] : [];
  const tops = panels.filter((panel) => panel.getBoundingClientRect().bottom > top(pane)).map((panel) => [panel, top(panel)]);
  return () => {
    const [anchor, before] = tops.find(([panel]) => panel.isConnected) ?? [];
    if (anchor) pane.scrollTop += top(anchor) - before;
  };
}

// The GM's downloads and printouts from a player's place are that player's, however the link is opened.
function keepEyes(panel) {
  const { as: eyes } = document.body.dataset;
  for (const link of eyes ? panel.querySelectorAll("a[href^='/']") : []) {
    const address = new URL(link.href);
    address.searchParams.set("as", eyes);
    link.setAttribute("href", address.pathname + address.search + address.hash);
  }
}

function isInSight(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(left + width / 2, top + Math.min(height / 2, 30)));
}

function drawAttention(added) {
  const words = added.filter((panel) => panel.parentElement?.id === "slot-log").flatMap((panel) => [...panel.querySelectorAll(".words")]);
  if (words.length) readOut(words);
  if (words.some((one) => one.closest(".rewind:not(.struck)"))) {
    document.body.classList.add("rewinding");
    setTimeout(() => document.body.classList.remove("rewinding"), 1600);
  }
  // The telling has its own place to scroll to, and what waits comes after it.
  if (byId("telling") && document.body.dataset.pane === "play") return;
  const alert = added.map((panel) => panel.querySelector("[data-alert]")).find(Boolean);
  const myRoll = hasJustSent() && added.find((panel) => panel.querySelector(".latest, .prompt") && panel.offsetParent);
  const isTyping = document.activeElement.matches("#pane-play :is(textarea, input:not([type]))");
  const newScene = words.some((one) => one.closest(".line.scene"));
  if ((!isTyping && (newScene || (alert && !isInSight(alert)))) || myRoll) byId("pane-play")?.scrollTo({ top: 0 });
  if (alert && !isInSight(alert)) toast(alert.dataset.alert);
}

async function draw(target, text) {
  await keepingChoices(target, async () => {
    if (target.firstChild) await htmx.swap({ sourceElement: target, target, text, swap: "innerMorph swapEmpty:true" });
    else target.innerHTML = text;
    fillSlotsIn(target);
  });
  keepEyes(target);
  growBoxes(target);
  refreshPreviews(target);
}

export async function paint({ slots, panels, stale, seat }) {
  // Another tab has taken another seat, and what is typed on this page isn't that seat's to see.
  if (seat && seat !== document.body.dataset.seat) return location.reload();
  byId("opening")?.remove();
  const focusedPane = document.activeElement.closest(".pane");
  const releases = [...document.querySelectorAll(".pane, #pane-log .binder")].map(holdScroll);
  const follow = followLog();
  const added = rearrange(slots, Boolean(seat));
  // New panels are filled all in one go, so that what watches the page hears of a thousand cards once.
  const filling = [];
  for (const [id, text] of Object.entries(panels)) {
    const target = placed(id);
    if (target.firstChild) await draw(target, text);
    else filling.push(draw(target, text));
  }
  await Promise.all(filling);
  if (byId("telling")) dropUnusedDice();
  stale.map(byId).filter(Boolean).forEach(refreshPreviews);
  // A dialog inside a form shows more of its preview, and any change at the table can bear on that.
  document.querySelectorAll("form dialog[open]").forEach((dialog) => refreshPreview(dialog.closest("form")));
  hangFaces();
  setStage();
  releases.forEach((release) => release());
  follow(added);
  // It changes what is in sight, so it comes before all that measures the page.
  showEpisode();
  if (document.activeElement === document.body) focusedPane?.focus({ preventScroll: true });
  showNews(Boolean(seat));
  dropStaleAnnouncement();
  if (paintedBefore && byId("pane-play")) drawAttention(added);
  if (!paintedBefore) followLinkInAddress();
  showRolls(paintedBefore && !seat);
  paintedBefore = true;
}
