// Telling the person something, or asking whether they are sure.

const byId = (id) => document.getElementById(id);
const notice = byId("toast");
let hiding;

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
  byId("announcer").textContent = message;
}

function list(id, items) {
  byId(id).replaceChildren(...items.map((item) => Object.assign(document.createElement("li"), { textContent: item })));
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
