// Back puts away what lies over the stage, one thing at a time, before it leaves the table.
// Each such thing has an entry in the history. One that is put away by hand leaves its entry, for the next to use.

const all = (selector) => [...document.querySelectorAll(selector)];
const depthNow = () => history.state?.depth ?? 0;
let depth = depthNow();

// How to put each away, from the bottom up.
function layers() {
  const tabs = document.getElementById("pane-play").offsetParent ? [] : all(".tabs [data-pane=play]");
  const buttons = [...all(".player [data-face][aria-expanded=true]"), ...tabs];
  return [...buttons.map((button) => () => button.click()), ...all("dialog[open]").map((dialog) => () => dialog.close())];
}

function addEntries() {
  // Before the first painting no pane is in sight.
  if (document.getElementById("opening")) return;
  for (const wanted = layers().length; depth < wanted;) history.pushState({ depth: ++depth }, "");
}

function onTravel() {
  const isBack = depthNow() < depth && !location.hash;
  depth = depthNow();
  if (!isBack) return;
  const putAway = layers().at(-1);
  if (putAway) putAway();
  else history.back();
}

// Each painting sets some attributes to what they were, and measuring the page then would slow a roll.
const isChange = ({ target, attributeName, oldValue }) => target.getAttribute(attributeName) !== oldValue;

export function catchBack() {
  const page = new MutationObserver((changes) => changes.some(isChange) && addEntries());
  page.observe(document.body, { subtree: true, attributeOldValue: true, attributeFilter: ["open", "data-pane", "aria-expanded"] });
  addEventListener("popstate", onTravel);
  addEventListener("pageshow", () => (depth = depthNow()));
}
