// A text box grows to hold what is in it.

const BOXES = "textarea:not([data-brief])";

function grow(box) {
  if (box.scrollHeight > box.clientHeight + 1) box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}

export const growBoxes = (root) => root.querySelectorAll(BOXES).forEach(grow);

document.addEventListener("input", ({ target }) => target.matches(BOXES) && grow(target));
// One that is out of sight can't be measured.
new MutationObserver(() => growBoxes(document)).observe(document.body, { subtree: true, attributeFilter: ["data-pane", "open"] });
document.fonts.ready.then(() => growBoxes(document));
