// What the adapters share. Whatever goes wrong here is thrown, and ends the run.

import { Agent, request } from "node:http";
import WebSocket from "ws";

const LOOPBACK = "127.0.0.1";
const PATIENCE_MS = 60_000;
// Idle connections are dropped before either server would drop them, so that no request meets a closing one.
const agent = new Agent({ keepAlive: true, maxFreeSockets: 1000, timeout: 2000 });

const bearer = (key) => (key ? { authorization: `Bearer ${key}` } : {});

export function post(port, path, key, fields) {
  const body = JSON.stringify(fields);
  const headers = { ...bearer(key), "content-type": "application/json", "content-length": Buffer.byteLength(body) };
  return new Promise((resolve, reject) => {
    request({ host: LOOPBACK, port, path, method: "POST", agent, headers }, (reply) => {
      let text = "";
      reply.setEncoding("utf8").on("data", (part) => text += part).on("error", reject).on("end", () => {
        if (reply.statusCode === 200) resolve(text);
        else reject(new Error(`${path} answered ${body} with ${reply.statusCode}: ${text}`));
      });
    }).on("error", reject).end(body);
  });
}

export function connect(port, path, key, onFrame) {
  const socket = new WebSocket(`ws://${LOOPBACK}:${port}${path}`, { headers: bearer(key), skipUTF8Validation: true });
  return socket.on("message", onFrame).on("close", (code) => {
    throw new Error(`${path} closed with ${code}.`);
  });
}

// Frames are searched and not parsed, to leave the machine to the server.
export function numberAt(frame, place) {
  return place < 0 ? -1 : Number(/\d+/.exec(frame.toString("latin1", place, place + 40))?.[0] ?? -1);
}

// The newest update that each seat of a table has received.
export class Arrivals {
  #newest;
  #check;

  constructor(seats) {
    this.#newest = Array(seats).fill(-1);
  }

  get newest() {
    return Math.max(...this.#newest);
  }

  note(seat, version) {
    this.#newest[seat] = Math.max(this.#newest[seat], version);
    this.#check?.();
  }

  // Gives the time at which the last of the first `seats` seats had something newer than `version`.
  past(version, seats = this.#newest.length) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error("A seat never received its update.")), PATIENCE_MS);
      this.#check = () => {
        if (this.#newest.some((newest, seat) => seat < seats && newest <= version)) return;
        this.#check = null;
        clearTimeout(timer);
        resolve(performance.now());
      };
      this.#check();
    });
  }
}
