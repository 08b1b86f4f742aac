// What is new since this seat last looked, on this device. It is worked out from the entry numbers on what the seat
// was sent, so a count can't give away a secret.

import { writeTimes } from "./times.js";

const MOST = 9;
const title = document.title;
const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const isShown = (element) => !document.hidden && Boolean(element?.offsetParent);

const { table, seat, as: eyes } = document.body.dataset;
const key = `seen/${table}/${seat}/${eyes}`;
let isPainted = false;
// For each part that is being looked at, the entries that were new when the look began.
const looks = new Map();

// What this seat has seen, by the part of the page.
export function read() {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

export function write(part, value) {
  try {
    localStorage.setItem(key, JSON.stringify({ ...read(), [part]: value }));
  } catch {
    // With no room to keep it, the thing stays new.
  }
}

// Returns how many of a part's entries are unread. Looking at the part reads them all.
function unread(part, entries, isLookedAt) {
  const seen = read()[part] ?? 0;
  const fresh = entries.filter((entry) => entry > seen);
  if (!isLookedAt) looks.delete(part);
  else if (!looks.has(part)) looks.set(part, new Set(fresh));
  if (isLookedAt && fresh.length) write(part, Math.max(...fresh));
  return isLookedAt ? 0 : fresh.length;
}

// Painting leaves data-local attributes alone.
function showCount(element, count) {
  if (count) element?.setAttribute("data-local-count", count > MOST ? `${MOST}+` : count);
  else element?.removeAttribute("data-local-count");
  if (count) element?.setAttribute("aria-description", `${count} new`);
  else element?.removeAttribute("aria-description");
}

function mark(part, elements, entryOf, { firstOnly }) {
  const fresh = elements.filter((element) => looks.get(part)?.has(entryOf(element)));
  const marked = new Set(firstOnly ? fresh.slice(0, 1) : fresh);
  for (const element of elements) element.toggleAttribute("data-local-new", marked.has(element));
}

const entryOf = (element) => Number(element.dataset.entry);
const tab = (pane) => document.querySelector(`.tabs [data-pane=${pane}]`);

function countLog() {
  // A private message counts on its own tab.
  const entries = [...byId("slot-log").children].filter((entry) => !entry.querySelector(".line.message"));
  const numberOf = (panel) => Number(panel.id.replace("entry-", ""));
  // A device that is new here has left nothing to come back to.
  if (!("log" in read())) write("log", Math.max(0, ...entries.map(numberOf)));
  const count = unread("log", entries.map(numberOf), isShown(byId("slot-log")));
  mark("log", entries, numberOf, { firstOnly: true });
  showCount(tab("log") ?? tab("play"), count);
}

function countNotebook() {
  const items = all("#slot-notebook [data-entry]");
  showCount(tab("notes"), unread("notebook", items.map(entryOf), isShown(byId("slot-notebook"))));
  mark("notebook", items, entryOf, { firstOnly: false });
}

function countThreads() {
  let total = 0;
  for (const row of all("[data-incoming]")) {
    const part = row.dataset.open;
    const messages = byId(part)?.open && !document.hidden ? all("[data-entry]", byId(part)) : null;
    const count = unread(part, messages?.map(entryOf) ?? row.dataset.incoming.split(" ").map(Number), Boolean(messages));
    if (messages) mark(part, messages, entryOf, { firstOnly: true });
    showCount(row, count);
    total += count;
  }
  showCount(tab("threads"), total);
  return total;
}

export function showNews(isWholePage) {
  isPainted ||= isWholePage;
  if (!isPainted || !byId("slot-threads")) return;
  countLog();
  countNotebook();
  const messages = countThreads();
  writeTimes();
  const recap = document.querySelector(".previously");
  recap?.toggleAttribute("data-local-dismissed", read().recap === recap.dataset.session);
  const waits = document.querySelector(".prompt.mine") ? "Needs you · " : "";
  document.title = `${messages ? `(${messages}) ` : ""}${waits}${title}`;
}

const refresh = () => showNews();
const changes = new MutationObserver(refresh);
changes.observe(document.body, { subtree: true, attributeFilter: ["data-pane", "open"] });
document.addEventListener("visibilitychange", refresh);
addEventListener("resize", refresh);
addEventListener("storage", (event) => event.key === key && refresh());

document.addEventListener("click", ({ target }) => {
  const recap = target.closest("[data-dismiss]")?.closest(".previously");
  if (!recap) return;
  write("recap", recap.dataset.session);
  refresh();
  byId("pane-play").focus();
});
