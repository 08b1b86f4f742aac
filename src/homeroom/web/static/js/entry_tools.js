// Which entry of the log has its tools out.

const A_FINGER_PX = 44;
const body = document.body;
// An undo moves the log, and a second tap on the same spot would land on another entry's arrow.
let undoneAt;

const isNearUndo = ({ clientX, clientY }) => undoneAt && Math.hypot(clientX - undoneAt.clientX, clientY - undoneAt.clientY) < A_FINGER_PX;

function holdTools(tap) {
  undoneAt = tap;
  body.toggleAttribute("data-tools-held", Boolean(tap));
}

export function openEntry(entry) {
  holdTools();
  for (const other of document.querySelectorAll(".entry[data-local-open]")) delete other.dataset.localOpen;
  if (entry) entry.dataset.localOpen = "";
}

document.addEventListener("click", (event) => {
  const { target, detail: taps } = event;
  if (target.closest("[data-find-undo]")) return;
  const isUndo = taps > 0 && target.closest(".undo");
  const isSecondTap = isNearUndo(event);
  openEntry(isUndo || isSecondTap ? null : target.closest(".entry"));
  if (isUndo || (isSecondTap && taps > 1)) holdTools(event);
});

document.addEventListener("pointermove", (event) => undoneAt && event.pointerType === "mouse" && !isNearUndo(event) && holdTools());

// Not for a finger, whose tap would then land on a tool that had just come out under it.
document.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && openEntry(target.closest(".entry")));

// The box for talk shrinks when it loses the focus, which would slide another entry under a click on the log.
document.addEventListener("pointerdown", ({ target }) => {
  for (const box of document.querySelectorAll(".composer")) {
    const isOpen = box.matches(":focus-within, [data-local-open]");
    box.toggleAttribute("data-local-open", isOpen && Boolean(target.closest("#slot-log")));
  }
});
