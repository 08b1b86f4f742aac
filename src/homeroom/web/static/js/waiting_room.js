// Asks for this page again until it has become another.
async function look() {
  const page = await fetch(location.href).then((reply) => reply.text(), () => null);
  if (page && !page.includes('id="waiting-room"')) location.reload();
  else setTimeout(look, 1500);
}

setTimeout(look, 1500);
