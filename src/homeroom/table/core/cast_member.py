"""What any game's characters have in common: who plays them, and who can see them."""

from collections.abc import Mapping
from typing import ClassVar, Literal, Self, TypeVar, cast

from homeroom.table.core.model import Model, remembered

TextField = Literal["looks", "home", "family", "belongings", "notes"]


class CastMember(Model):
    __slots__ = ("_last_steady",)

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

    def but(self, **changes: object) -> Self:
        if (changed := super().but(**changes)) is not self:
            _LAST_STEADY.__set__(changed, _last_steady(self) or self)
        return changed

    @property
    def between_rolls(self) -> Mapping[str, object]:
        """The fields that most rolls change and that no move depends on, each with a value to stand for all."""
        return {}

    @property
    @remembered
    def steady(self) -> Self:
        """With its fields as `between_rolls`. It is the same object from roll to roll, so what is remembered serves."""
        steady, last = super().but(**self.between_rolls), _last_steady(self)
        if last and steady == last:
            return last
        _LAST_STEADY.__set__(self, None if steady is self else steady)
        return steady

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
    def headcount(self) -> int:
        return 1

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


def by_true_name(reason: str, *characters: CastMember) -> str:
    """A sentence that may open with what one of them is `called`, for a reader who knows the name."""
    fitting = [character for character in characters if reason.startswith(f"{called(character)} ")]
    alias = max(map(called, fitting), key=len, default="")
    names = {character.name for character in fitting if called(character) == alias}
    return names.pop() + reason.removeprefix(alias) if len(names) == 1 else reason


C = TypeVar("C", bound=CastMember)
_LAST_STEADY = vars(CastMember)["_last_steady"]


def _last_steady(character: C) -> C | None:
    try:
        return cast("C | None", _LAST_STEADY.__get__(character))
    except AttributeError:
        return None
