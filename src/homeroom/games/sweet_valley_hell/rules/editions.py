"""A table logs the content and defaults that it starts with, so that editing the shipped ones never changes it."""

from homeroom.games.sweet_valley_hell.model.catalog import CATALOG, FIRST_EDITION, Edition
from homeroom.games.sweet_valley_hell.model.state import HouseRules, ValleyState
from homeroom.games.sweet_valley_hell.rules.base import Play, ValleyEvent


class EditionChosen(ValleyEvent):
    stored_as = "edition_chosen"
    lasting = True

    edition: Edition
    rules: HouseRules

    def apply(self, story: ValleyState) -> ValleyState:
        # Compared as text because order counts: a kind's first variant is its usual one.
        is_first = self.edition.model_dump_json() == FIRST_EDITION.model_dump_json()
        return story.but(rules=self.rules, later_edition=None if is_first else self.edition)


def _shipped() -> EditionChosen:
    return EditionChosen(edition=CATALOG.edition, rules=HouseRules())


def set_up(act: Play) -> None:
    act.record(_shipped())


def new_game() -> ValleyState:
    """As a table made today would begin."""
    return _shipped().apply(ValleyState())
