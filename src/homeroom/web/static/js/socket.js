// The live connection. It shows when it is lost, and mends itself; each new socket is sent the whole page.

import { paint } from "./paint.js";
import { addressOf } from "./requests.js";

const NO_SEAT = 4401;
const TOO_MANY = 4429;
const PING_EVERY_MS = 15000;
const PATIENCE_MS = 4000;

let socket;
let deadline;
let failures = 0;
let painting = Promise.resolve();
// The server draws most dialogs only while they are open: this is the one, and what to do once it is on the page.
let dialog = {};

function tellOfDialog() {
  if (socket.readyState === WebSocket.OPEN) socket.send(`open ${dialog.id ?? ""}`);
}

export function whenDrawn(id, then) {
  dialog = { id, then };
  tellOfDialog();
}

async function take(message) {
  await paint(message);
  if (message.opened !== dialog.id) return;
  dialog.then?.();
  dialog.then = null;
}

function expectAnswer() {
  clearTimeout(deadline);
  deadline = setTimeout(reconnect, PATIENCE_MS);
}

function reconnect() {
  document.getElementById("connection").hidden = false;
  socket.onclose = socket.onmessage = null;
  socket.close();
  clearTimeout(deadline);
  tryAgainSoon();
}

function tryAgainSoon() {
  deadline = setTimeout(openIfServerAnswers, Math.min(250 * 2 ** failures++, 2000));
}

// Firefox holds back each new socket for longer, up to a minute, after every one that fails. It doesn't with fetch.
async function openIfServerAnswers() {
  const reply = await fetch("/healthz", { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  if (reply?.ok) open();
  else tryAgainSoon();
}

// Trying again would only be turned away again.
function giveUp(reason) {
  clearTimeout(deadline);
  Object.assign(document.getElementById("connection"), { hidden: false, textContent: `${reason} Then reload this page.` });
}

function open() {
  socket = new WebSocket(location.origin.replace("http", "ws") + addressOf("panels"));
  expectAnswer();
  socket.onopen = () => dialog.id && tellOfDialog();
  socket.onclose = ({ code, reason }) => (code === NO_SEAT ? location.reload() : code === TOO_MANY ? giveUp(reason) : reconnect());
  socket.onmessage = ({ data }) => {
    clearTimeout(deadline);
    failures = 0;
    document.getElementById("connection").hidden = true;
    if (data !== "pong") painting = painting.then(() => take(JSON.parse(data))).catch(reportError);
  };
}

function ping() {
  if (document.hidden || socket.readyState !== WebSocket.OPEN) return;
  socket.send("ping");
  expectAnswer();
}

export function connect() {
  open();
  setInterval(ping, PING_EVERY_MS);
  document.addEventListener("visibilitychange", ping);
  addEventListener("online", ping);
  document.addEventListener("close", ({ target }) => target.id === dialog.id && !target.open && !dialog.then && whenDrawn(), true);
}
