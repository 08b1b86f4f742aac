// Telling the person something, or asking whether they are sure.

const byId = (id) => document.getElementById(id);
const notice = byId("toast");
let hiding;
let quoted = [];

// With no popovers, only what is inside the topmost dialog shows above it. That dialog may close, or be repainted.
function keepOnTop() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (notice.parentElement !== top) top.append(notice);
}
const pageChanges = new MutationObserver(keepOnTop);

export function hideToast() {
  if (notice.hidden) return;
  notice.hidden = true;
  pageChanges.disconnect();
  if (notice.hidePopover) notice.hidePopover();
  else document.body.append(notice);
}

export function toast(message) {
  // Shown afresh, so that it is above a dialog that has opened since.
  hideToast();
  notice.textContent = message;
  notice.hidden = false;
  if (notice.showPopover) notice.showPopover();
  else {
    keepOnTop();
    pageChanges.observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
  }
  clearTimeout(hiding);
  hiding = setTimeout(hideToast, 4000 + 50 * message.length);
}

export function announce(message) {
  quoted = [];
  byId("announcer").textContent = message;
}

const wordsOf = (parts) => parts.map((part) => part.textContent).join(" ");

export function readOut(parts) {
  announce(wordsOf(parts));
  quoted = parts;
}

// What was read out stays in the page, where it mustn't outlast an undo.
export function dropStaleAnnouncement() {
  const standing = quoted.filter((part) => part.isConnected && !part.closest(".struck"));
  if (quoted.length && wordsOf(standing) !== byId("announcer").textContent) announce("");
}

// An item that ends in a colon heads those after it.
function list(id, items) {
  const row = (item, place) => ({ textContent: item, className: item.endsWith(":") && place + 1 < items.length ? "list-heading" : "" });
  byId(id).replaceChildren(...items.map((item, place) => Object.assign(document.createElement("li"), row(item, place))));
}

export function isSure({ message, items = [] }) {
  const dialog = byId("confirm");
  byId("confirm-question").textContent = message;
  list("confirm-items", items);
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

export function listProblems(items) {
  list("problem-items", items);
  byId("problems").showModal();
}
