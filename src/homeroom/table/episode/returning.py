"""A culprit who got away, and comes back in a later episode's ambush."""

from typing import Any

from homeroom.table.core.act import Act
from homeroom.table.core.casebook import Scar
from homeroom.table.core.lines import public
from homeroom.table.core.story import S, Story
from homeroom.table.episode.progress import advance, now


def is_back(story: Story[Any], name: str) -> bool:
    book = story.casebook
    return book.phase == "ambush" and any(past.at_large and past.culprit == name for past in book.past)


def stop_for_good(act: Act[S], name: str, fate: str) -> None:
    """Their own epilogue couldn't say what became of them, so the ambush does."""
    act.tell(public(f"That closes an old case. {fate}".strip(), "reward").noted("ended"))
    _remember(act, f"{name} came back for revenge, and didn’t get away this time.")


def get_away_again(act: Act[S], name: str) -> None:
    _remember(act, f"{name} came back for revenge, and got away again.")


def _remember(act: Act[S], text: str) -> None:
    advance(act, scars=(*now(act.story).progress.scars, Scar(text=text)))
