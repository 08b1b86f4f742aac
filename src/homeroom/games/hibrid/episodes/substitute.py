"""This game's Substitute."""

from collections.abc import Sequence
from pathlib import Path

from homeroom.games.hibrid.model.state import HibridState
from homeroom.substitute.bot import Substitute


class HibridSubstitute(Substitute[HibridState]):
    folder = Path(__file__).parent

    def skills(self, story: HibridState) -> Sequence[str]:
        return tuple(story.genre.skills)
