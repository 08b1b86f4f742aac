"""What lining up foes is in every game."""

from collections.abc import Sequence

from homeroom.table.core.act import Act
from homeroom.table.core.commands import Command
from homeroom.table.core.model import Model, Name
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.story import S
from homeroom.table.forecast.forecasting import Percent
from homeroom.table.story.prep.scenes import prepare_with


class LiningUp(Command[S]):
    role = "gm"
    backstage: bool = False
    save_as: Name | None = None
    """Don't bring them on: prepare a scene of this title with them in it."""
    for_later: bool = False
    """Never bring them on: refuse if `save_as` is missing."""
    with_scene: bool = False
    """Count the NPCs who are in the scene too. Not with `save_as`, since starting that scene takes them off."""
    fair: Percent | None = None
    """Propose changes that bring the party's chance near this."""

    def keep_for_later(self, act: Act[S], foes: Sequence[Model]) -> bool:
        """Whether they went into a prepared scene, so that they aren't to be brought on now."""
        if not foes:
            raise Refusal("no_foes", "Pick a foe first.")
        if self.for_later and not self.save_as:
            raise Refusal("no_title", "Give the scene a title first.")
        if self.save_as:
            prepare_with(act, self.save_as, foes)
        return bool(self.save_as)
