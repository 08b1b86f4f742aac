export const TABLE = `/t/${document.body.dataset.table}`;

// Not crypto.randomUUID, which plain HTTP on a LAN doesn't have.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function post(path, body, patience = 8000) {
  return fetch(`${TABLE}/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(patience),
  });
}

// The file is the body, and the rest of the command goes in the address.
export function upload(path, file, { confirm = [], ...fields }) {
  const query = new URLSearchParams([...Object.entries(fields), ...confirm.map((token) => ["confirm", token])]);
  return fetch(`${TABLE}/${path}?${query}`, { method: "POST", body: file, signal: AbortSignal.timeout(60000) });
}
