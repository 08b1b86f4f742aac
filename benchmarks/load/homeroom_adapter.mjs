// A table where four players take turns to roll against an NPC, from programs or from browsers.

import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { Arrivals, connect, numberAt, post } from "./wire.mjs";

const NAMES = ["Tiffany", "Chad", "Heather", "Brent"];
const PLAYS = JSON.parse(readFileSync(new URL("plays.json", import.meta.url)));
const NEWEST_IN_LOG = /"entry-(\d+)"\]/;
// A page asks for a form's preview again when its panel is painted, or is said to be stale.
const ROLLER = /"(roller-[\w-]+|exchange)": ?"|"stale": ?\[[^\]]*"(roller-|exchange")/;

export async function homeroomTable({ game, seats: kind, port, hostKey }) {
  const play = PLAYS[game];
  const call = async (path, key, fields) => JSON.parse(await post(port, path, key, fields));
  const { table, key: gmKey, invite } = await call("/api/tables", hostKey, { game, name: "Load" });
  const api = `/api/tables/${table}`, pages = `/t/${table}`, inBrowser = kind === "browser";

  // The GM's entries reach only some seats, and may still be on their way when the next exchange is sent.
  let gmEntry = 0;
  async function gm(command, fields) {
    const receipt = await call(`${api}/commands`, gmKey, { id: randomUUID(), ...command, ...fields });
    gmEntry = receipt.entry;
    return receipt.created.at(-1);
  }

  for (const command of play.start) await gm(command);
  const players = [];
  for (const name of NAMES) {
    const { seat, key } = await call(`${api}/seats`, null, { invite, name });
    players.push({ key, character: await gm(play.build, { seat }) });
  }
  const target = await gm(play.foe);
  async function topUp() {
    for (const character of [target, ...players.map((player) => player.character)]) {
      await gm(play.top_up, { character });
    }
  }
  await topUp();

  const roll = ({ character }, id) => ({ id, ...play.roll, character, target });
  const previews = new Set();
  function preview(player) {
    const asking = post(port, `${pages}/preview`, player.key, roll(player, "preview")).then((html) => {
      if (html.includes("why-not")) throw new Error(`A preview was refused: ${html}`);
      previews.delete(asking);
    });
    previews.add(asking);
  }

  const seats = [{ ...players[0], key: gmKey }, ...players], arrivals = new Arrivals(seats.length);
  seats.forEach((seat, place) => {
    // A view and a patch both have the newest entry last.
    const onView = (frame) => arrivals.note(place, numberAt(frame, frame.lastIndexOf('"entry":')));
    const onPanels = (frame) => {
      const text = frame.toString("latin1");
      arrivals.note(place, Number(NEWEST_IN_LOG.exec(text)?.[1] ?? -1));
      if (ROLLER.test(text)) preview(seat);
    };
    connect(port, inBrowser ? `${pages}/panels` : `${api}/live?changes=true`, seat.key, inBrowser ? onPanels : onView);
  });
  await arrivals.past(-1);

  async function send(player) {
    const reply = await call(`${inBrowser ? pages : api}/commands`, player.key, roll(player, randomUUID()));
    // A page's refusal comes with status 200.
    if (reply.code) throw new Error(`A roll was refused: ${reply.message}`);
  }

  return {
    async exchange(turn) {
      const arriving = arrivals.past(Math.max(arrivals.newest, gmEntry));
      const [arrived] = await Promise.all([arriving, send(players[turn % players.length])]);
      return arrived;
    },
    topUp,
    settle: () => Promise.all(previews),
  };
}
