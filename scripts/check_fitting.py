"""Hold the Substitute's sizing of the Valley's foes against the forecast: python scripts/check_fitting.py [PLAYERS...]

Each row is one of the stock's true forms, alone, sized for ready-made characters who keep to their better skill.
"""

import sys
from collections.abc import Mapping
from itertools import cycle, islice

from pydantic import JsonValue

from homeroom.games.sweet_valley_hell.episodes.fights import as_npc, terms_for
from homeroom.games.sweet_valley_hell.episodes.fitting import fitted, ways_to_beat
from homeroom.games.sweet_valley_hell.episodes.substitute import ValleySubstitute
from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.odds.skirmish import ValleySkirmish
from homeroom.games.sweet_valley_hell.odds.tactics import Tactics
from homeroom.games.sweet_valley_hell.rules.editions import new_game
from homeroom.games.sweet_valley_hell.rules.purse import PRINCIPALS_OWN, PRINCIPALS_PER_PLAYER
from homeroom.games.sweet_valley_hell.views.seat import ready_made
from homeroom.table.core.prep import Note
from homeroom.table.core.readers import GM
from homeroom.table.episode.hooks import Fight
from homeroom.table.forecast.simulation import Fights

FIGHTS = 2_000


def aim_and_forecast(players: int, true_form: Mapping[str, JsonValue], edges: int, prices: int) -> tuple[float, float]:
    story = new_game().with_purse(GM, sum([PRINCIPALS_PER_PLAYER] * players, PRINCIPALS_OWN))
    builds = enumerate(islice(cycle(ready_made(story)), players))
    teens = [Character(id=f"t{n}", seat=f"t{n}", name=f"t{n}", fight=teen.fight, sosh=teen.sosh) for n, teen in builds]
    culprit = Note(id="culprit", topic="NPCs", title="Culprit", text="")
    terms = terms_for(story, teens, Fight("normal", culprit=culprit, edges=edges, prices=prices))
    (foe,), principals = fitted(teens, [as_npc(story, true_form)], terms, has_boss=True)
    story = story.but(purses={**terms.purses, GM: principals}, cast={one.id: one for one in (*teens, foe)})
    tactics = (Tactics(players="steady", approach=skill) for skill in ways_to_beat(foe))
    return terms.chance, max(
        Fights(ValleySkirmish(story, teens, [foe], way), 0).forecast(FIGHTS).win for way in tactics
    )


def main() -> None:
    print("players  what            two edges (aim)  two prices (aim)")
    for players in map(int, sys.argv[1:] or range(1, 9)):
        for what in ValleySubstitute().stock().whats:
            results = (aim_and_forecast(players, what.true_form, *luck) for luck in ((2, 0), (0, 2)))
            print(f"{players:7}  {what.name:15}", *(f"{won:9.0%} ({aim:.0%}) " for aim, won in results), flush=True)


if __name__ == "__main__":
    main()
