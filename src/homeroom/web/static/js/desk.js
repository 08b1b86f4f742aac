// The GM's desk. What is open is in the address, and the server is asked to draw that.

import { isAccepted } from "./commands.js";
import "./controls.js";
import { readDraft } from "./drafts.js";
import { fill } from "./fields.js";
import "./link_help.js";
import { announce } from "./notices.js";
import { connect, whenDrawn } from "./socket.js";

const TYPING_MS = 150;
const byId = (id) => document.getElementById(id);
const list = { kind: "", more: 0, search: "" };
let typing;
let lastMoved;
// What is left to do once the sheet that was asked for is on the page.
let whenOpen;

function opened() {
  const fields = new URLSearchParams(location.search);
  const what = ["card", "scene", "title"].find((name) => fields.has(name));
  if (!what) return [fields.get("open") ?? "scenes", ""];
  return [what, [what, "from"].map((name) => (fields.get(name) ?? "").replace(/[\n\t]/g, " ").slice(0, 200)).join("\t")];
}

// Two mysteries can each have a card of one title, so a link to a title says what it was followed from.
function addressOf(link) {
  const here = new URLSearchParams(location.search);
  const [title, from] = [link.dataset.card ?? new URLSearchParams(link.search).get("title"), here.get("card") ?? here.get("scene")];
  return title ? `?${new URLSearchParams({ title, ...(from && { from }) })}` : link.getAttribute("href");
}

function ask() {
  whenDrawn(["desk", ...opened(), list.kind, list.more, list.search].join("\n"), () => {
    const then = whenOpen;
    whenOpen = null;
    then?.();
  });
}

function markRows() {
  const [what] = opened();
  const drawer = { card: "cards", title: "cards", scene: "scenes" }[what] ?? what;
  for (const link of document.querySelectorAll(".desk-lists .desk-row a, .desk-tabs a")) {
    link.toggleAttribute("data-local-draft", Boolean(link.dataset.form && Object.keys(readDraft(link.dataset.form)).length));
    link.removeAttribute("aria-current");
    if (link.search === location.search || link.dataset.drawer === drawer) link.setAttribute("aria-current", "true");
  }
}

function show({ takesFocus }) {
  const [what] = opened();
  whenOpen = () => {
    document.body.dataset.showing = what;
    // A card that was asked for by its title is kept open by its id, which outlasts a new title.
    const address = what === "title" && document.querySelector("#desk-open [data-address]")?.dataset.address;
    if (address) {
      history.replaceState(null, "", address);
      ask();
    }
    markRows();
    byId("desk-open").scrollTop = 0;
    if (takesFocus) (document.querySelector("[id^=card-new-] [name=title][value='']") ?? byId("desk-open")).focus({ preventScroll: true });
  };
  ask();
}

function go(address) {
  if (address !== location.search) history.pushState(null, "", address);
  show({ takesFocus: true });
}

// One of the forecast's proposals names a foe by its row, as in "foes.1.count".
function takeProposal(button) {
  let row;
  for (const [name, value] of Object.entries(JSON.parse(button.dataset.fill))) {
    const [, place, field] = name.split(".");
    row = document.querySelector(`[data-foe="${place}"] form`);
    fill(row, { [`foe.${field}`]: value });
  }
  row.requestSubmit();
}

document.addEventListener("click", (event) => {
  const { target, ctrlKey, metaKey, shiftKey } = event;
  const link = target.closest("a[href^='?'], a[data-card]");
  if (link && !(ctrlKey || metaKey || shiftKey)) {
    event.preventDefault();
    event.stopPropagation();
    go(addressOf(link));
  } else if (target.closest("[data-more-cards]")) {
    list.more++;
    ask();
  } else if (target.closest("#scene-forecast [data-apply]")) takeProposal(target.closest("button"));
  lastMoved = target.closest("[id^=move-]");
}, true);

document.addEventListener("input", ({ target }) => {
  const name = { "desk-search": "search", "desk-kind": "kind" }[target.id];
  if (!name) return;
  Object.assign(list, { [name]: target.value, more: 0 });
  clearTimeout(typing);
  typing = setTimeout(ask, TYPING_MS);
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-sends]")) return;
  // A second pick is no second tap, however soon it follows the first.
  target.form.querySelector(".on-change")?.removeAttribute("aria-disabled");
  target.form.requestSubmit();
});

for (const type of ["change", "discarded"]) document.addEventListener(type, markRows);

document.addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  const form = event.target.form ?? document.querySelector("#desk-open form");
  if (form?.querySelector("[data-local-touched]")) form.requestSubmit();
});

const SAVED = "Saved.";

// What was announced stays in the page, where it would contradict the note on a new draft.
document.addEventListener("input", () => byId("announcer").textContent === SAVED && announce(""));

document.addEventListener("accepted", ({ detail: { reply, button } }) => {
  const { opens, next, folds, toTable } = button.dataset;
  if (opens) go(`?${opens}=${reply.created[0]}`);
  if (next) isAccepted(JSON.parse(next.replace('"NEW"', JSON.stringify(reply.created[0]))));
  if (next || folds !== undefined) button.closest("details")?.removeAttribute("open");
  if (button.matches(".on-change")) {
    announce(SAVED);
    // The button is put away once there is nothing to save.
    if ([button, document.body].includes(document.activeElement)) byId("desk-open").focus({ preventScroll: true });
  }
  markRows();
  if (toTable !== undefined) location.assign(`/t/${document.body.dataset.table}`);
});

// Moving a scene's row takes the focus from its button.
new MutationObserver(() => {
  markRows();
  if (lastMoved?.isConnected && document.activeElement === document.body) {
    (lastMoved.disabled ? lastMoved.parentElement.querySelector("a") : lastMoved).focus();
  }
}).observe(document.querySelector(".desk-lists"), { subtree: true, childList: true, attributeFilter: ["disabled", "data-send"] });

addEventListener("popstate", () => show({}));
show({});
connect();
