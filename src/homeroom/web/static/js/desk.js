// The GM's desk. What is open is in the address, and the server is asked to draw that.

import { isAccepted } from "./commands.js";
import "./controls.js";
import { fill } from "./fields.js";
import "./link_help.js";
import { connect, whenDrawn } from "./socket.js";

const TYPING_MS = 150;
const byId = (id) => document.getElementById(id);
const list = { kind: "", more: 0, search: "" };
let typing;
let lastMoved;

function opened() {
  const fields = new URLSearchParams(location.search);
  const what = ["card", "scene", "title"].find((name) => fields.has(name));
  return what ? [what, fields.get(what).replaceAll("\n", " ").slice(0, 200)] : [fields.get("open") ?? "scenes", ""];
}

function ask(then) {
  whenDrawn(["desk", ...opened(), list.kind, list.more, list.search].join("\n"), then);
}

function markCurrent() {
  // A card that was asked for by its title keeps its place when it is renamed.
  const address = document.querySelector("#desk-open [data-address]")?.dataset.address;
  if (address && opened()[0] === "title" && !document.body.dataset.opening) {
    history.replaceState(null, "", address);
    ask();
  }
  const [what] = opened();
  const drawer = { card: "cards", title: "cards", scene: "scenes" }[what] ?? what;
  for (const link of document.querySelectorAll(".desk-lists .desk-row a, .desk-tabs a")) {
    link.removeAttribute("aria-current");
    if (link.search === location.search || link.dataset.drawer === drawer) link.setAttribute("aria-current", "true");
  }
}

function show({ takesFocus }) {
  const [what] = opened();
  document.body.dataset.opening = "true";
  ask(() => {
    delete document.body.dataset.opening;
    document.body.dataset.showing = what;
    markCurrent();
    byId("desk-open").scrollTop = 0;
    if (takesFocus) (document.querySelector("[id^=card-new-] [name=title][value='']") ?? byId("desk-open")).focus({ preventScroll: true });
  });
}

function go(address) {
  if (address !== location.search) history.pushState(null, "", address);
  show({ takesFocus: true });
}

// One of the forecast's proposals names a foe by its row, as in "foes.1.count".
function takeProposal(button) {
  for (const [name, value] of Object.entries(JSON.parse(button.dataset.fill))) {
    const [, place, field] = name.split(".");
    const row = document.querySelector(`[data-foe="${place}"]`);
    fill(row, { [`foe.${field}`]: value });
    row.open = true;
    clearTimeout(typing);
    typing = setTimeout(() => row.querySelector("form").requestSubmit());
  }
}

document.addEventListener("click", (event) => {
  const { target, ctrlKey, metaKey, shiftKey } = event;
  const link = target.closest("a[href^='?'], a[data-card]");
  if (link && !(ctrlKey || metaKey || shiftKey)) {
    event.preventDefault();
    event.stopPropagation();
    go(link.dataset.card ? `?${new URLSearchParams({ title: link.dataset.card })}` : link.getAttribute("href"));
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
  typing = setTimeout(() => (document.body.dataset.opening ? show({}) : ask()), TYPING_MS);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  const form = event.target.form ?? document.querySelector("#desk-open form");
  if (form?.querySelector("[data-local-touched]")) form.requestSubmit();
});

document.addEventListener("accepted", ({ detail: { reply, button } }) => {
  const { opens, next, folds, toTable } = button.dataset;
  if (opens) go(`?${opens}=${reply.created[0]}`);
  if (next) isAccepted(JSON.parse(next.replace('"NEW"', JSON.stringify(reply.created[0]))));
  if (next || folds !== undefined) button.closest("details").open = false;
  if (toTable !== undefined) location.assign(`/t/${document.body.dataset.table}`);
});

// Moving a scene's row takes the focus from its button.
new MutationObserver(() => {
  markCurrent();
  if (lastMoved?.isConnected && document.activeElement === document.body) {
    (lastMoved.disabled ? lastMoved.parentElement.querySelector("a") : lastMoved).focus();
  }
}).observe(document.querySelector(".desk-lists"), { subtree: true, childList: true, attributeFilter: ["disabled", "data-send"] });

addEventListener("popstate", () => show({}));
show({});
connect();
