"""The page of who beats whom."""

from collections.abc import Iterator

from homeroom.games.sweet_valley_hell.model.catalog import CATALOG
from homeroom.games.sweet_valley_hell.odds.forecast import EncounterFile, Teen
from homeroom.games.sweet_valley_hell.odds.tactics import Tactics
from homeroom.games.sweet_valley_hell.rules.cast.building import legal_builds
from homeroom.games.sweet_valley_hell.rules.cast.npcs import Foe
from homeroom.table.core.wording import estimate
from homeroom.table.forecast.forecasting import Forecasting

_INTRODUCTION = """<!-- Written by: homeroom matchups > docs/matchups.md -->

# Sweet Valley Hell: who beats whom

The chance that the players bring the foe down before they all go down, from {fights:,} forecast fights a cell, so
within about a point. Everyone starts whole, with the usual allowance. A mob is of the kind's first variant. Ghosts
can't be rolled against.

{tactics}"""


def page(fights: int) -> Iterator[str]:
    """In Markdown, a row at a time."""
    builds = {f"d{fight}/d{sosh}": Teen(fight=fight, sosh=sosh) for fight, sosh in legal_builds(8)}
    parties = {f"{count} players": Teen(fight=6, sosh=6, count=count) for count in range(2, 6)}
    tactics = "\n".join(f"- {line}" for line in Tactics().in_words()).replace("$", r"\$")
    yield _INTRODUCTION.format(fights=fights, tactics=tactics)
    for title, columns in (("One player, by Fight/Sosh", builds), ("Parties of d6/d6 players", parties)):
        yield f"\n## {title}\n\n| Against | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}"
        for name, foe in _every_foe().items():
            encounters = (EncounterFile(game="-", party=(teen,), foes=(foe,)).encounter() for teen in columns.values())
            cells = (estimate(Forecasting(encounter, fights)().win).replace("<", "&lt;") for encounter in encounters)
            yield f"| {name} | {' | '.join(cells)} |"


def _every_foe() -> dict[str, Foe]:
    foes: dict[str, Foe] = {}
    for key, kind in CATALOG.kinds.items():
        rollable = {name: variant for name, variant in kind.variants.items() if variant.fight or variant.sosh}
        foes |= {
            f"{kind.name}, {variant.label.lower()}": Foe(kind=key, variant=name) for name, variant in rollable.items()
        }
        if rollable:
            foes[f"{kind.name} mob"] = Foe(kind=key, count=3)
    return foes | {person.name: Foe(kind=key) for key, person in CATALOG.people.items() if person.kind}
