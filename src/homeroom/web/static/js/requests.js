const { table, as: eyes } = document.body.dataset;

let isLeaving = false;
addEventListener("pagehide", () => (isLeaving = true));
addEventListener("pageshow", () => (isLeaving = false));

// The GM can sit in another's place, and every request says so.
export const addressOf = (path, fields = []) => `/t/${table}/${path}?${new URLSearchParams([...fields, ...(eyes ? [["as", eyes]] : [])])}`;

// Not crypto.randomUUID, which plain HTTP on a LAN doesn't have.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function post(path, body, patience = 8000) {
  return fetch(addressOf(path), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(patience),
    // What is sent as the page closes has to outlast it.
    keepalive: document.hidden || isLeaving,
  });
}

// The file is the body, and the rest of the command goes in the address.
export function upload(path, file, { confirm = [], ...fields }) {
  const address = addressOf(path, [...Object.entries(fields), ...confirm.map((token) => ["confirm", token])]);
  return fetch(address, { method: "POST", body: file, signal: AbortSignal.timeout(60000) });
}
