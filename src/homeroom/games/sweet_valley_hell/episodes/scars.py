"""What a fight leaves behind for the rest of a season: a player who was turned."""

from collections.abc import Sequence

from homeroom.games.sweet_valley_hell.model.character import Character
from homeroom.games.sweet_valley_hell.rules.base import Play
from homeroom.table.core.casebook import Scar
from homeroom.table.core.lines import EVERYONE, Line
from homeroom.table.episode.progress import advance, now


def before_a_fight(act: Play, teens: Sequence[Character]) -> None:
    advance(act, humans=tuple(teen.id for teen in teens if not teen.kind))


def gloat(act: Play, teens: Sequence[Character], foes: Sequence[Character]) -> None:
    """A culprit who comes back knows their own work."""
    turned = {(scar.by, scar.character) for past in act.story.casebook.past for scar in past.scars}
    for foe in foes:
        for teen in (teen for teen in teens if teen.kind and (foe.name, teen.id) in turned):
            words = f"Look at you, {teen.name}. I made you what you are, and not so much as a thank-you note."
            act.tell(Line(text=words, kind="talk", label=foe.public_name, speaker=foe.id, audience=EVERYONE))


def note_the_turned(act: Play, foes: Sequence[Character]) -> None:
    """A secret turning stays out of it. The leader is first among `foes`."""
    for teen in filter(None, map(act.story.cast.get, now(act.story).progress.humans)):
        if teen.kind and "nature" in teen.revealed:
            maker = next((foe.name for foe in foes if foe.kind == teen.kind and "name" in foe.revealed), "")
            where = f" in the fight with {maker}" if maker else ""
            text = f"{teen.name} was turned{where}. {teen.nature} now, and no going back."
            advance(act, scars=(*now(act.story).progress.scars, Scar(text=text, character=teen.id, by=maker)))
    advance(act, humans=())
