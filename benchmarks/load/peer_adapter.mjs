// A match on boardgame.io. It speaks Socket.IO's framing itself, because the peer's own client would replay each move.

import { Arrivals, connect, numberAt, post } from "./wire.mjs";

const GAME = "valley";
const SEATS = 5;
const [OPEN, PING, PONG, JOIN, EVENT] = ["0", "2", "3", `40/${GAME},`, `42/${GAME},`];

// A whole state has its number, and with `deltaState` a patch sets it.
function stateIn(frame) {
  const patched = frame.indexOf('"/_stateID"');
  return numberAt(frame, patched < 0 ? frame.indexOf('"_stateID":') : patched);
}

export async function peerTable({ port }) {
  const lobby = async (path, fields) => JSON.parse(await post(port, `/games/${GAME}/${path}`, null, fields));
  const { matchID } = await lobby("create", { numPlayers: SEATS });
  const arrivals = new Arrivals(SEATS), movers = [];

  for (let place = 0; place < SEATS; place++) {
    const playerID = String(place);
    const { playerCredentials: credentials } = await lobby(`${matchID}/join`, { playerID, playerName: `P${place}` });
    const emit = (...event) => socket.send(EVENT + JSON.stringify(event));
    const socket = connect(port, "/socket.io/?EIO=4&transport=websocket", null, (frame) => {
      const head = frame.toString("latin1", 0, EVENT.length);
      if (head === EVENT) arrivals.note(place, stateIn(frame));
      else if (head === PING) socket.send(PONG);
      else if (head === JOIN) emit("sync", matchID, playerID, credentials, SEATS);
      else if (head.startsWith(OPEN)) socket.send(JOIN);
    });
    await arrivals.past(-1, place + 1);
    movers.push((type, ...args) => {
      const state = arrivals.newest;
      emit("update", { type: "MAKE_MOVE", payload: { type, args, playerID, credentials } }, state, matchID, playerID);
      // The peer doesn't answer a move that it refuses, so that ends the run by timing out.
      return arrivals.past(state);
    });
  }

  const [gm, ...players] = movers;
  return {
    exchange: (turn) => players[turn % players.length]("exchange", "monster", "fight"),
    topUp: () => gm("topUp"),
    settle() {},
  };
}
