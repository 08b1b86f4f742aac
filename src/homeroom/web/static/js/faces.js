// Faces: hanging each where its owner is shown, and picking a new one.

const byId = (id) => document.getElementById(id);
const addressOf = (face) => `/faces/${document.documentElement.dataset.game}/${encodeURIComponent(face)}.svg`;
const DEALT = 12;

export function hangFaces() {
  const list = byId("known-faces");
  if (!list) return;
  const faces = JSON.parse(list.dataset.faces);
  const portraits = new Map([...list.children].map((one) => [one.dataset.portraitOf, one.value]));
  for (const image of document.querySelectorAll(".avatar[data-of] > img")) {
    const { of } = image.parentElement.dataset;
    const address = portraits.get(of) ?? (faces[of] && addressOf(faces[of]));
    image.parentElement.classList.toggle("portrait", portraits.has(of));
    if (address && image.getAttribute("src") !== address) image.src = address;
  }
}

function deal() {
  const grid = document.querySelector(".face-grid");
  const crowds = grid.dataset.crowds.trim().split(" ");
  const buttons = Array.from({ length: DEALT }, (_, place) => {
    const face = `${crowds[place % crowds.length]}-${Math.random().toString(36).slice(2, 10)}`;
    const button = Object.assign(document.createElement("button"), { className: `hue-${place % 6}` });
    button.dataset.send = JSON.stringify({ face });
    button.append(Object.assign(new Image(), { src: addressOf(face), alt: `Face ${place + 1}` }));
    return button;
  });
  grid.replaceChildren(...buttons);
}

function openPicker({ pickFace: character, name, upload }) {
  for (const form of [byId("face-form"), byId("face-upload")]) {
    form.dataset.command = JSON.stringify({ ...JSON.parse(form.dataset.command), character });
  }
  byId("face-upload").hidden = upload === undefined;
  byId("face-picker-title").textContent = `A face for ${name}`;
  deal();
  byId("face-picker").showModal();
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-pick-face]");
  if (opener) openPicker(opener.dataset);
  if (target.closest("[data-shuffle]")) deal();
});
hangFaces();
