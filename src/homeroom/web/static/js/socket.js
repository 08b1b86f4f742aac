// The live connection. It shows when it is lost, and mends itself; each new socket is sent the whole page.
// While the server answers and yet no socket opens, the page polls, and tries a socket now and then.

import { paint } from "./paint.js";
import { isPolling, pollAtOnce, startPolling, stopPolling } from "./polling.js";
import { addressOf } from "./requests.js";

const NO_SEAT = 4401;
const TOO_MANY = 4429;
const PING_EVERY_MS = 15000;
const PATIENCE_MS = 4000;
const LONGEST_WAIT_MS = 2000;
const LONGEST_WAIT_WHILE_POLLING_MS = 30000;

let socket;
let hasAnswered;
let deadline;
let failures = 0;
let painting = Promise.resolve();
// The server draws most dialogs only while they are open: this is the one, and what to do once it is on the page.
let dialog = {};

const notice = () => document.getElementById("connection");
const isOpen = () => socket?.readyState === 1;
const dialogId = () => dialog.id ?? "";

export function whenDrawn(id, then) {
  dialog = { id, then };
  if (isOpen()) socket.send(`open ${dialogId()}`);
  if (isPolling()) pollAtOnce();
}

// A long message comes compressed.
const unpacked = (data) => (data instanceof Blob ? new Response(data.stream().pipeThrough(new DecompressionStream("gzip"))).json() : JSON.parse(data));

async function take(message) {
  await paint(message);
  if (message.opened !== dialog.id) return;
  dialog.then?.();
  dialog.then = null;
}

function onAnswer(message) {
  notice().hidden = true;
  if (message) painting = painting.then(async () => take(await message)).catch(reportError);
  return painting;
}

function onLost() {
  notice().hidden = false;
}

const onNoSeat = () => location.reload();

// Trying again would only be turned away again.
function onTooMany(reason) {
  hangUp();
  stopPolling();
  Object.assign(notice(), { hidden: false, textContent: `${reason} Then reload this page.` });
}

function expectAnswer() {
  clearTimeout(deadline);
  deadline = setTimeout(reconnect, PATIENCE_MS);
}

function hangUp() {
  clearTimeout(deadline);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = null;
}

function reconnect() {
  hangUp();
  if (hasAnswered) onLost();
  else if (!isPolling()) startPolling({ dialog: dialogId, onAnswer, onLost, onNoSeat, onTooMany });
  tryAgainSoon();
}

function tryAgainSoon() {
  const longest = isPolling() && notice().hidden ? LONGEST_WAIT_WHILE_POLLING_MS : LONGEST_WAIT_MS;
  deadline = setTimeout(openIfServerAnswers, Math.min(250 * 2 ** failures++, longest));
}

// Firefox holds back each new socket for longer, up to a minute, after every one that fails. It doesn't with fetch.
async function openIfServerAnswers() {
  const reply = await fetch("/healthz", { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  if (reply?.ok) open();
  else tryAgainSoon();
}

function open() {
  const asked = dialog;
  hasAnswered = false;
  try {
    socket = new WebSocket(location.origin.replace("http", "ws") + addressOf("panels", [["dialog", dialogId()], ["gzip", true]]));
  } catch {
    return reconnect();
  }
  expectAnswer();
  socket.onopen = () => dialog !== asked && socket.send(`open ${dialogId()}`);
  socket.onclose = ({ code, reason }) => {
    if (code === NO_SEAT) onNoSeat();
    else if (code === TOO_MANY && !isPolling()) onTooMany(reason);
    else reconnect();
  };
  socket.onmessage = ({ data }) => {
    clearTimeout(deadline);
    stopPolling();
    failures = 0;
    hasAnswered = true;
    onAnswer(data === "pong" ? null : unpacked(data));
  };
}

function ping() {
  if (document.hidden || !isOpen()) return;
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

// For a page that is only read. Nothing is painted: the socket is there so that its player counts as connected.
export function stayPresent() {
  const held = new WebSocket(`${location.origin.replace("http", "ws")}/api/tables/${document.body.dataset.table}/live?changes=true`);
  let wait = LONGEST_WAIT_WHILE_POLLING_MS;
  held.onopen = () => (wait = LONGEST_WAIT_MS);
  held.onclose = ({ code }) => code !== NO_SEAT && code !== TOO_MANY && setTimeout(stayPresent, wait);
}
