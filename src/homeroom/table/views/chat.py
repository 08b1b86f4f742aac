"""What a game adds to its prompts and moves for a chat, which has plain words where a page has templates."""

from collections.abc import Iterable
from functools import cache

from homeroom.table.core.commands import Preview
from homeroom.table.discovery import subclasses_in
from homeroom.table.views.prompts import Option
from homeroom.table.views.seat import View


class Chat:
    """A game may have one subclass, anywhere in its package. Every view given here is a player's."""

    def vitals(self, view: View) -> Iterable[str]:
        """Lines on how this seat's characters are just now."""
        return ()

    def findings(self, view: View) -> Iterable[str]:
        """Lines for the sheet: what this seat knows that is neither on paper nor in its notebook."""
        return ()

    def builder(self, view: View) -> Option | None:
        """A form for a character of one's own, while the seat needs one. Unlike a move, it can be filled in wrongly."""
        return None

    def about(self, option: Option) -> str:
        """What its label leaves out."""
        return ""

    def preview(self, shown: Preview) -> Iterable[str]:
        """What the preview's template would say."""
        return ()

    def instead(self, option: Option, shown: Preview) -> Option | None:
        """Another way to make that move, which only its preview offers."""
        return None


@cache
def chat_in(package: str) -> Chat:
    return next(subclasses_in((package,), Chat), Chat)()
