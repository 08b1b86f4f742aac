// Asking for the panels again and again, while the socket won't open.

import { addressOf, newId } from "./requests.js";

const PATIENCE_MS = 20000;
const BETWEEN_MS = 100;
const AFTER_FAILURE_MS = 1000;

const tab = newId();
// The polling that is under way, if any is.
let run;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Gives the answer, a refusal, or null if the server gave neither.
async function ask(fields, request) {
  const timer = setTimeout(() => request.abort(), PATIENCE_MS);
  try {
    const reply = await fetch(addressOf("poll", Object.entries(fields)), { method: "POST", signal: request.signal });
    return reply.status < 500 ? { ...(await reply.json()), status: reply.status } : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export const isPolling = () => Boolean(run);

export function stopPolling() {
  run?.request.abort();
  run = null;
}

// For a dialog that has been opened or closed.
export function pollAtOnce() {
  run.atOnce = true;
  run.request.abort();
}

export async function startPolling({ dialog, onAnswer, onLost, onNoSeat, onTooMany }) {
  const mine = (run = { version: "", atOnce: false });
  while (run === mine) {
    const { version, atOnce } = mine;
    Object.assign(mine, { atOnce: false, request: new AbortController() });
    const answer = await ask({ tab, version, dialog: dialog(), at_once: atOnce }, mine.request);
    if (run !== mine) return;
    if (answer?.version) {
      mine.version = answer.version;
      await onAnswer(answer.message);
      if (!mine.atOnce) await sleep(BETWEEN_MS);
    } else if (answer?.code === "too_many_sockets") return onTooMany(answer.message);
    else if (answer?.code && [401, 403, 404].includes(answer.status)) return onNoSeat();
    else if (!mine.atOnce) {
      mine.atOnce = atOnce;
      onLost();
      await sleep(AFTER_FAILURE_MS);
    }
  }
}
