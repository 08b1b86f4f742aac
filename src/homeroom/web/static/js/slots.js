// Which panel is where. A slot can be inside a panel, and so can come and go as that panel is drawn.

const byId = (id) => document.getElementById(id);
// The ids in each slot, and the element of each panel, whether or not its slot is on the page just now.
const layout = new Map();
const elements = new Map();

function panelCalled(id) {
  if (!elements.has(id)) elements.set(id, Object.assign(document.createElement("div"), { id }));
  return elements.get(id);
}

// One that stays isn't moved, which would close its dialog.
function arrange(slot) {
  const panels = (layout.get(slot.id) ?? []).map(panelCalled);
  const staying = new Set(panels);
  for (const old of [...slot.children]) if (!staying.has(old)) old.remove();
  let next = slot.firstElementChild;
  for (const panel of panels) {
    panel.style.display = "bare" in slot.dataset ? "contents" : "";
    if (panel === next) next = next.nextElementSibling;
    else slot.insertBefore(panel, next);
  }
}

export const fillSlotsIn = (panel) => panel.querySelectorAll("[id^=slot-]").forEach(arrange);

// Returns the panels that are new. `isWhole`: the slots that aren't named are empty.
export function rearrange(slots, isWhole) {
  const changes = new Map(isWhole ? [...layout.keys()].map((slot) => [slot, []]) : []);
  for (const [name, ids] of Object.entries(slots)) changes.set(`slot-${name}`, ids);
  const left = new Set([...changes.keys()].flatMap((slot) => layout.get(slot) ?? []));
  const added = [...changes.values()].flat().filter((id) => !left.delete(id)).map(panelCalled);
  for (const [slot, ids] of changes) ids.length ? layout.set(slot, ids) : layout.delete(slot);
  [...changes.keys()].map(byId).filter(Boolean).forEach(arrange);
  for (const id of left) elements.delete(id);
  return added;
}

// A panel that has no slot is a dialog.
export function placed(id) {
  return elements.get(id) ?? byId("opened").appendChild(panelCalled(id));
}
