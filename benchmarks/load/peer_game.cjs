// An exchange as a boardgame.io game, on about 5 KB of state. Player 0 is the GM.

const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");

const GM = "0";
const HIT_POINTS = 99;
const RECENT = 20;

const character = (name, fight) => ({
  name,
  fight,
  sosh: [6],
  body: HIT_POINTS,
  mind: HIT_POINTS,
  purse: { pops: 3, money: 500 },
  looks: "Perfect hair, a borrowed letter jacket and a hall pass. ".repeat(3),
  notes: "Was seen behind the gym after dark, and won't say why. ".repeat(3),
});

const entry = (actor, target, faces, foeFaces, hits) => ({
  text: `${actor.name} goes to Fight ${target.name}, and the loser takes ${hits} off their Body.`,
  faces,
  foeFaces,
  hits,
});

function setup() {
  const cast = { monster: character("The vampire", [8]) };
  ["Tiffany", "Chad", "Heather", "Brent"].forEach((name, place) => cast[place + 1] = character(name, [6]));
  return { cast, recent: Array.from({ length: RECENT }, () => entry(cast[1], cast.monster, [1], [1], 0)) };
}

function exchange({ G, playerID, random }, targetID, skill) {
  const actor = G.cast[playerID], target = G.cast[targetID];
  if (!(actor?.body > 0 && target?.body > 0)) return INVALID_MOVE;
  const [faces, foeFaces] = [actor, target].map((one) => one[skill].map((sides) => random.Die(sides)));
  const won = Math.max(...faces) > Math.max(...foeFaces);
  const [winning, losing, loser] = won ? [faces, foeFaces, target] : [foeFaces, faces, actor];
  const hits = winning.filter((face) => face > Math.max(...losing)).length;
  loser.body -= hits;
  G.recent.shift();
  G.recent.push(entry(actor, target, faces, foeFaces, hits));
}

function topUp({ G, playerID }) {
  if (playerID !== GM) return INVALID_MOVE;
  for (const one of Object.values(G.cast)) one.body = HIT_POINTS;
}

function playerView({ G, playerID }) {
  if (playerID === GM) return G;
  const seen = ([id, one]) => [id, id === playerID ? one : { name: one.name, looks: one.looks }];
  return { cast: Object.fromEntries(Object.entries(G.cast).map(seen)), recent: G.recent };
}

module.exports = {
  name: "valley",
  setup,
  playerView,
  moves: { exchange: { move: exchange, client: false }, topUp },
  turn: { activePlayers: ActivePlayers.ALL },
  // The turn never ends, so with undo the peer would store one more copy of the state at every move.
  disableUndo: true,
};
