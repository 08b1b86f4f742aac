// Asks for this page again until it has become another.
async function look() {
  // A server that is down or busy has given no answer, and reloading then would end the wait.
  const page = await fetch(location.href, { headers: { Accept: "text/html" } })
    .then((reply) => (reply.status >= 500 || reply.status === 429 ? null : reply.text()))
    .catch(() => null);
  if (page && !page.includes('id="waiting-room"')) location.reload();
  else setTimeout(look, 1500);
}

setTimeout(look, 1500);
