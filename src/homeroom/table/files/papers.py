"""Characters on paper and in files, in a form that any game can fill in."""

from homeroom.table.core.model import Model


class Paper(Model):
    """A character sheet or a monster card. A blank one has its labels and no values."""

    name: str = ""
    subtitle: str = ""
    skills: dict[str, int | str] = {}
    stats: dict[str, int | str] = {}
    boxes: dict[str, int] = {}
    """Points to tick off, and how many."""
    spaces: tuple[str, ...] = ()
    """For numbers that change in play, to be pencilled in."""
    sections: dict[str, str] = {}


class Filed(Model):
    paper: Paper
    file: Model
    """The game's own kind of character file."""
