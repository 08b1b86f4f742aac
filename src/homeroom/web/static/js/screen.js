// Nobody scrolls a TV. The notebook shows as many notes as fit, and turns to the next by itself. Anything else that
// doesn't fit shrinks, and at last scrolls a page at a time.

const SMALLEST = 0.6;
const PAGE_MS = 9000;
const boxes = [...document.querySelectorAll("[data-fit]")];
const overflows = (box) => box.scrollHeight > box.clientHeight + 2;
const isAtEnd = (box) => box.scrollTop + box.clientHeight >= box.scrollHeight - 2;
const page = { newest: null, first: 0, next: 0, isFresh: false };

function fitNotes(box, book) {
  const notes = [...book.querySelectorAll(".tv-note")];
  // Something new is shown at once, and for at least a whole turn.
  if (book.dataset.newest !== page.newest) Object.assign(page, { newest: book.dataset.newest, first: 0, isFresh: true });
  if (page.first >= notes.length) page.first = 0;
  notes.forEach((note, place) => { note.hidden = place !== page.first; });
  for (page.next = page.first + 1; page.next < notes.length; page.next += 1) {
    notes[page.next].hidden = false;
    if (overflows(box)) break;
  }
  if (notes[page.next]) notes[page.next].hidden = true;
  const shown = page.next - page.first;
  const range = shown > 1 ? `${page.first + 1}–${page.next}` : page.next;
  book.querySelector("h2").dataset.shown = shown < notes.length ? `${range} of ${notes.length}` : "";
}

function fit(box) {
  const book = box.querySelector(".tv-notes");
  box.style.fontSize = "";
  if (book) fitNotes(box, book);
  for (let size = 0.95; overflows(box) && size >= SMALLEST; size -= 0.05) box.style.fontSize = `${size}em`;
}

function turnNotes(book, isStill) {
  const box = book.closest("[data-fit]");
  const { first, isFresh } = page;
  page.isFresh = false;
  if (isFresh || !isAtEnd(box)) return;
  page.first = page.next;
  fit(box);
  if (page.first === first || isStill) return;
  book.querySelectorAll(".tv-note:not([hidden])").forEach((note) => note.animate({ opacity: [0, 1] }, 500));
}

// From the bottom up, since each leaves its room to those before it.
const fitAll = () => [...boxes].reverse().forEach(fit);
new MutationObserver(fitAll).observe(document.body, { subtree: true, childList: true, characterData: true });
addEventListener("resize", fitAll);
document.addEventListener("load", fitAll, true);
document.fonts.addEventListener("loadingdone", fitAll);

setInterval(() => {
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const ends = boxes.filter(overflows).map((box) => [box, isAtEnd(box)]);
  const book = document.querySelector(".tv-notes");
  if (book) turnNotes(book, isStill);
  for (const [box, wasAtEnd] of ends) {
    box.scrollTo({ top: wasAtEnd ? 0 : box.scrollTop + 0.8 * box.clientHeight, behavior: isStill ? "instant" : "smooth" });
  }
}, PAGE_MS);
