// A table of Sweet Valley Hell: four teens take turns to Fight a vampire, from programs or from browsers.

import { randomUUID } from "node:crypto";
import { Arrivals, connect, numberAt, post } from "./wire.mjs";

const NAMES = ["Tiffany", "Chad", "Heather", "Brent"];
const HIT_POINTS = 99;
// A page asks for a form's preview again when its panel is painted, or is said to be stale.
const ROLLER = /"(roller-[\w-]+|exchange)": ?"|"stale": ?\[[^\]]*"(roller-|exchange")/;

export async function homeroomTable({ adapter, port, hostKey }) {
  const call = async (path, key, fields) => JSON.parse(await post(port, path, key, fields));
  const { table, key: gmKey, invite } = await call("/api/tables", hostKey, { game: "sweet-valley-hell", name: "Load" });
  const api = `/api/tables/${table}`, pages = `/t/${table}`, inBrowser = adapter === "browser";

  // The GM's entries reach only some seats, and may still be on their way when the next exchange is sent.
  let gmEntry = 0;
  async function gm(type, fields) {
    const receipt = await call(`${api}/commands`, gmKey, { id: randomUUID(), type, ...fields });
    gmEntry = receipt.entry;
    return receipt.created.at(-1);
  }

  await gm("start_session");
  const players = [];
  for (const name of NAMES) {
    const { seat, key } = await call(`${api}/seats`, null, { invite, name });
    players.push({ key, character: await gm("build", { seat, fight: "d6", sosh: "d6" }) });
  }
  const target = await gm("add_monster", { kind: "vamp" });
  async function topUp(fields) {
    for (const character of [target, ...players.map((player) => player.character)]) {
      await gm("edit_character", { character, body: HIT_POINTS, ...fields });
    }
  }
  await topUp({ max_body: HIT_POINTS });

  const fight = ({ character }, id) => ({ id, type: "exchange", character, target, skill: "fight", pops: 0, money: 0 });
  const previews = new Set();
  function preview(player) {
    const asking = post(port, `${pages}/preview`, player.key, fight(player, "preview")).then((html) => {
      if (html.includes("why-not")) throw new Error(`A preview was refused: ${html}`);
      previews.delete(asking);
    });
    previews.add(asking);
  }

  const seats = [{ ...players[0], key: gmKey }, ...players], arrivals = new Arrivals(seats.length);
  seats.forEach((seat, place) => {
    // A view's log and a page's both have the newest entry last.
    const onView = (frame) => arrivals.note(place, numberAt(frame, frame.lastIndexOf('"entry":')));
    const onPanels = (frame) => {
      arrivals.note(place, numberAt(frame, frame.lastIndexOf('"entry-')));
      if (ROLLER.test(frame.toString("latin1"))) preview(seat);
    };
    connect(port, inBrowser ? `${pages}/panels` : `${api}/live`, seat.key, inBrowser ? onPanels : onView);
  });
  await arrivals.past(-1);

  async function send(player) {
    const reply = await call(`${inBrowser ? pages : api}/commands`, player.key, fight(player, randomUUID()));
    // A page's refusal comes with status 200.
    if (reply.code) throw new Error(`An exchange was refused: ${reply.message}`);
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
