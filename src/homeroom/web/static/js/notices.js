// Telling the person something, or asking whether they are sure.

const byId = (id) => document.getElementById(id);
let hiding;

export function hideToast() {
  byId("toast").hidePopover();
}

export function toast(message) {
  // Shown afresh, so that it is above a dialog that has opened since.
  hideToast();
  byId("toast").textContent = message;
  byId("toast").showPopover();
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
