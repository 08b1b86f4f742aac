// Nobody scrolls a TV. What doesn't fit gives up its spare parts, then shrinks, and at last turns its own pages.

const SMALLEST = 0.6;
const PAGE_MS = 9000;
const boxes = [...document.querySelectorAll("[data-fit]")];
const overflows = (box) => box.scrollHeight > box.clientHeight + 2;

function fit(box) {
  const spare = [...box.querySelectorAll("[data-spare]")];
  spare.forEach((part) => { part.hidden = false; });
  box.style.fontSize = "";
  while (overflows(box) && spare.length) spare.pop().hidden = true;
  for (let size = 0.95; overflows(box) && size >= SMALLEST; size -= 0.05) box.style.fontSize = `${size}em`;
}

// From the bottom up, since each leaves its room to those before it.
const fitAll = () => [...boxes].reverse().forEach(fit);
new MutationObserver(fitAll).observe(document.body, { subtree: true, childList: true, characterData: true });
addEventListener("resize", fitAll);
document.addEventListener("load", fitAll, true);
document.fonts.addEventListener("loadingdone", fitAll);

setInterval(() => {
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
  for (const box of boxes.filter(overflows)) {
    const isAtEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 2;
    box.scrollTo({ top: isAtEnd ? 0 : box.scrollTop + 0.8 * box.clientHeight, behavior });
  }
}, PAGE_MS);
