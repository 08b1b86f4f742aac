// Following a link to a card, and attaching a picture to a message.

import { toast } from "./notices.js";

const loosely = (name) => name.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || name;
const nameIn = (hash) => new URLSearchParams(hash.slice(1)).get("card");

function turnTo(name) {
  const pages = [...document.querySelectorAll("#slot-notebook [data-names]")];
  const isIt = (known) => known && loosely(known) === loosely(name);
  const page = pages.find((one) => JSON.parse(one.dataset.names).some(isIt)) ?? pages.find((one) => isIt(one.dataset.trueName));
  if (!page) return toast(`The notebook has no page on ${name} yet.`);
  document.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close());
  document.querySelector(".tabs [data-pane=notes]").click();
  if (!page.offsetParent) {
    const finder = document.getElementById("nb-finder");
    finder.reset();
    finder.elements.words.dispatchEvent(new Event("input", { bubbles: true }));
  }
  page.scrollIntoView({ block: "center" });
  page.focus({ preventScroll: true });
}

// The log's page and a recap have no notebook, so their links lead to the table's page with the card in the address.
export function followLinkInAddress() {
  const name = nameIn(location.hash);
  if (!name || !document.getElementById("slot-notebook")) return;
  history.replaceState(null, "", location.pathname + location.search);
  turnTo(name);
}

function onTablePage(hash) {
  const { table, as: eyes } = document.body.dataset;
  return `/t/${table}${eyes ? `?as=${eyes}` : ""}${hash}`;
}

// A link that was tapped before this script started has only changed the address.
if (document.body.matches(".door") && nameIn(location.hash)) location.replace(onTablePage(location.hash));

// On the window, so that a page with cards of its own has the first say.
addEventListener("click", (event) => {
  const link = event.target.closest("a[data-card]");
  if (!link || event.defaultPrevented) return;
  event.preventDefault();
  const { table } = document.body.dataset;
  // The notebook has only what was told, and the GM's own links can lead to more. A tab of its own leaves play in sight.
  const toDesk = document.body.matches(".gm") && !link.closest(".notebook");
  if (toDesk) globalThis.open(`/t/${table}/desk?${new URLSearchParams({ title: link.dataset.card })}`, `desk-${table}`);
  else if (document.getElementById("slot-notebook")) turnTo(link.dataset.card);
  else if (document.body.matches(".door")) location.assign(onTablePage(link.hash));
});

function detach(fields) {
  for (const field of fields) {
    field.value = "";
    delete field.dataset.localTouched;
  }
}

// A message has one picture, whether it was taken or picked.
document.addEventListener("change", ({ target }) => {
  if (!target.matches(".attach input")) return;
  detach([...target.form.querySelectorAll(".attach input")].filter((field) => field !== target || !field.value));
});

document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-detach]")?.form;
  if (form) detach(form.querySelectorAll(".attach input"));
});
