// The one load generator. It reads its job as JSON on stdin and prints its figures as JSON.
//
// An adapter opens a table and gives {exchange(turn), topUp(), settle()}. A table has one command in flight, which is
// complete when the last seat has received its update.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { homeroomTable } from "./homeroom_adapter.mjs";
import { peerTable } from "./peer_adapter.mjs";
import { usage } from "./usage.mjs";

const TABLES = 100;
const OPENED_AT_ONCE = 10;
// Enough to warm a JIT, and with the setting up to fill the recent entries that each of Homeroom's views carries.
const WARM_UP_EXCHANGES = 20;
const MOST_EXCHANGES = 20_000;
// Nobody can lose 99 hit points in so many. Top-ups aren't counted as commands, though the server pays for them.
const TOP_UP_EVERY = 96;

const job = JSON.parse(readFileSync(0, "utf8"));
const open = job.seats ? homeroomTable : peerTable;
const now = () => performance.now();

async function openTables() {
  const tables = [];
  while (tables.length < TABLES) {
    const opened = await Promise.all(Array.from({ length: OPENED_AT_ONCE }, () => open(job)));
    tables.push(...opened.map((table) => ({ ...table, turn: 0 })));
  }
  return tables;
}

// Returns when the last seat had it.
async function play(table) {
  const arrived = await table.exchange(table.turn++);
  if (table.turn % TOP_UP_EVERY === 0) await table.topUp();
  return arrived;
}

async function saturated(table, _place, end, most = MOST_EXCHANGES) {
  const waits = [];
  while (waits.length < most && now() < end) {
    const sent = now();
    waits.push(await play(table) - sent);
  }
  return waits;
}

async function paced(table, place, end) {
  const waits = [];
  for (let due = now() + 1000 * place / TABLES; due < end && now() < end; due += 1000) {
    // A command held up by the one before it has been waiting since it was due.
    const late = waits.length > 0 && now() > due;
    if (!late) await sleep(Math.max(0, due - now()));
    const sent = late ? due : now();
    waits.push(await play(table) - sent);
  }
  return waits;
}

async function run(tables, pace) {
  const before = usage(job.pid), start = now(), end = start + 1000 * job.seconds;
  const waits = (await Promise.all(tables.map((table, place) => pace(table, place, end)))).flat();
  await Promise.all(tables.map((table) => table.settle()));
  const seconds = (now() - start) / 1000, after = usage(job.pid);
  waits.sort((a, b) => a - b);
  return {
    perSecond: waits.length / seconds,
    cpuMs: (after.cpuMs - before.cpuMs) / waits.length,
    p99Ms: waits[Math.ceil(0.99 * waits.length) - 1],
    rssMb: after.rssMb,
  };
}

const tables = await openTables();
await Promise.all(tables.map((table, place) => saturated(table, place, Infinity, WARM_UP_EXCHANGES)));
const figures = {};
for (const pace of job.paces) figures[pace] = await run(tables, { saturated, paced }[pace]);
process.stdout.write(JSON.stringify(figures), () => process.exit(0));
