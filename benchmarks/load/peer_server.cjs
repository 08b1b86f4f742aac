// boardgame.io with its file store, on loopback: node peer_server.cjs PORT FOLDER whole|delta

const { FlatFile, Server } = require("boardgame.io/server");
const game = require("./peer_game.cjs");

const [port, dir, updates] = process.argv.slice(2);

// node-persist's write queue holds each write for up to a second, and FlatFile has no option to turn it off.
class UnqueuedFlatFile extends FlatFile {
  async connect() {
    await this.games.init({ dir, writeQueue: false });
  }
}

// `port` goes straight to Node's listen(), which is the only way to name a host.
Server({ games: [{ ...game, deltaState: updates === "delta" }], db: new UnqueuedFlatFile({ dir }), origins: false })
  .run({ port: { host: "127.0.0.1", port: Number(port) } });
