"""What any game's characters have in common: who plays them, and who can see them."""

from typing import ClassVar, Literal, Self, TypeVar

from homeroom.table.core.model import Model

TextField = Literal["looks", "home", "family", "belongings", "notes"]


class CastMember(Model):
    TEXTS: ClassVar[tuple[TextField, ...]] = ("looks", "home", "belongings", "notes")
    """The texts on its sheet. Everyone sees `looks`."""

    id: str
    name: str
    about: str = ""
    """For the GM alone."""
    seat: str | None = None
    """The player whose character it is. None for an NPC."""
    lent_to: str | None = None
    place: Literal["scene", "backstage", "mob"] = "scene"
    texts: dict[TextField, str] = {}
    revealed: tuple[str, ...] = ()
    """The truths about it that every player has been shown."""
    fate: str | None = None
    face: str = ""
    """The code of a drawn face that was picked for it."""

    @property
    def is_npc(self) -> bool:
        return self.seat is None

    @property
    def players(self) -> tuple[str, ...]:
        """The seats that play it and know its secrets, besides the GM's."""
        return tuple(filter(None, (self.seat, self.lent_to)))

    @property
    def public_name(self) -> str:
        return self.name

    @property
    def shown_face(self) -> str:
        """The code of a face that everyone has seen it put on, over its own."""
        return ""

    @property
    def looks_grown_up(self) -> bool:
        return False

    @property
    def finished(self) -> str | None:
        """How it left the story, if it has."""
        return self.fate

    def showing(self, facet: str, shown: bool) -> Self:
        return self.but(revealed=tuple(other for other in self.revealed if other != facet) + (facet,) * shown)


def called(character: CastMember) -> str:
    """The name that any player may hear."""
    return character.public_name if character.place == "scene" else "Something unseen"


C = TypeVar("C", bound=CastMember)
