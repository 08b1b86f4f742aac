"""This game's Substitute."""

from collections.abc import Sequence
from pathlib import Path

from homeroom.games.sweet_valley_hell.model.state import ValleyState
from homeroom.substitute.bot import Substitute


class ValleySubstitute(Substitute[ValleyState]):
    folder = Path(__file__).parent

    def skills(self, story: ValleyState) -> Sequence[str]:
        return ("Sosh", "Fight")
