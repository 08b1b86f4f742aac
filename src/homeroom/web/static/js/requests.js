export const TABLE = `/t/${document.body.dataset.table}`;

// Not crypto.randomUUID, which plain HTTP on a LAN doesn't have.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function post(path, body) {
  return fetch(`${TABLE}/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(8000),
  });
}
