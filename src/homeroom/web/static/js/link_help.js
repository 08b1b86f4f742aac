// Typing [[ in a text offers the titles of cards, under it. Enter or Tab takes the first, and Down goes to the others.

import { addressOf } from "./requests.js";

const OPEN_LINK = /\[\[([^[\]|#\n]{0,80})$/;
const offers = Object.assign(document.createElement("div"), { className: "link-offers" });
offers.setAttribute("role", "group");
offers.setAttribute("aria-label", "Cards to link to");
let field;

const typedIn = (text) => OPEN_LINK.exec(text.value.slice(0, text.selectionStart))?.[1];

function finish(title) {
  const typed = typedIn(field);
  offers.remove();
  field.focus();
  if (typed === undefined) return;
  const end = field.selectionStart;
  field.setRangeText(`${title}]]`, end - typed.length, field.value.startsWith("]]", end) ? end + 2 : end, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function offer(title) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: title });
  button.addEventListener("click", () => finish(title));
  return button;
}

document.addEventListener("input", async ({ target }) => {
  const typed = target.matches("textarea[data-links]") ? typedIn(target) : undefined;
  if (typed === undefined) return offers.remove();
  const titles = await fetch(addressOf("desk/titles", [["like", typed]])).then((reply) => (reply.ok ? reply.json() : [])).catch(() => []);
  if (typedIn(target) !== typed) return;
  field = target;
  offers.replaceChildren(...titles.map(offer));
  titles.length ? field.after(offers) : offers.remove();
});

document.addEventListener("keydown", (event) => {
  const { key, target, shiftKey, isComposing } = event;
  if (!offers.isConnected || isComposing || (target !== field && !offers.contains(target))) return;
  if (key === "Escape") {
    offers.remove();
    field.focus();
  } else if (key === "ArrowDown") (target === field ? offers.firstChild : target.nextSibling)?.focus();
  else if (key === "ArrowUp" && target !== field) (target.previousSibling ?? field).focus();
  else if (target === field && typedIn(field) !== undefined && (key === "Enter" || (key === "Tab" && !shiftKey))) finish(offers.firstChild.textContent);
  else return;
  event.preventDefault();
});

document.addEventListener("focusin", ({ target }) => target !== field && !offers.contains(target) && offers.remove());
// Safari gives a button no focus, so a tap on one would look like leaving the text.
offers.addEventListener("mousedown", (event) => event.preventDefault());
