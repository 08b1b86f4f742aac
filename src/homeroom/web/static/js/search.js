// Search boxes. Each hides those of its data-filter's items that lack any of the words typed.

// Controls, and the tags that say where a rule's passage is from.
const NOT_CONTENT = "button, summary, label, select, textarea, p > .tag, [data-unsearched]";

const ACCENTS_AND_QUOTES = /[\u0300-\u036f'‘’\u201a\u02bc`"“”„«»]/g;

// The same as spelling.searchable, which the log's search uses. Going by way of capitals turns ß into ss.
const plain = (text) =>
  text.normalize("NFKD").toLowerCase().toUpperCase().toLowerCase().replaceAll("ς", "σ").replace(ACCENTS_AND_QUOTES, "");

function shownText(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  return node.matches?.(NOT_CONTENT) ? " " : [...node.childNodes].map(shownText).join("");
}

function contentOf(item) {
  const written = [...item.querySelectorAll("textarea")].map((field) => field.value);
  return plain([shownText(item), ...written].join(" "));
}

function filter(box) {
  const words = plain(box.value).split(/\s+/).filter(Boolean);
  for (const item of document.querySelectorAll(box.dataset.filter)) {
    const content = words.length ? contentOf(item) : "";
    item.hidden = !words.every((word) => content.includes(word));
  }
}

function filterAll() {
  document.querySelectorAll("[data-filter]").forEach(filter);
  redrawn.takeRecords();
}

// Redrawing a panel shows all its items again.
const redrawn = new MutationObserver(filterAll);

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.filter) return;
  redrawn.observe(target.closest("dialog, .pane"), { subtree: true, childList: true, attributeFilter: ["hidden"] });
  filterAll();
});

// Closing a dialog may empty its box.
document.addEventListener("close", ({ target }) => target.querySelector("[data-filter]") && setTimeout(filterAll), true);
