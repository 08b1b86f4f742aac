"""Which clues are no longer worth a lead. A lead that goes quiet must not say which option has fallen."""

from collections.abc import Collection

from homeroom.table.story.case.case import Case, Clue
from homeroom.table.story.case.logic import bearing_on, left
from homeroom.table.story.case.parts import SECRET


def spent(case: Case, found: Collection[str], opened: Collection[str], leads: Collection[str]) -> set[str]:
    """Those that would only prove again what the clues in hand prove, or break a lie that has been admitted."""
    rest = [clue for title, clue in case.clues.items() if title not in found]
    personal = {clue.title for clue in rest if _is_about_a_suspect(case, clue)}
    with_a_job = personal | {title for person in case.people.values() for title in person.part.broken_by}
    with_a_job |= {
        title for clue in case.clues.values() if clue.part.rules_out for title in (clue.title, *clue.part.needs)
    }
    # A clue that never bore on anything was put there for its own sake.
    wanted = {*bearing_on(case, found), *(clue.title for clue in rest if clue.title not in with_a_job)}
    if left(case, found)["who"][1:]:
        admitted = {title for name in opened for title in case.people[name].part.broken_by}
        # These go by a suspect's name, so dropping only the needless ones would clear people unread.
        wanted |= personal - admitted
    while more := _ways_to(case, rest, wanted - set(found), opened, leads) - wanted:
        wanted |= more
    return {clue.title for clue in rest} - wanted


def _is_about_a_suspect(case: Case, clue: Clue) -> bool:
    """It is gossip about one, or their account sends the party off to check it."""
    suspects = (case.people[name].part for name in case.mystery.who.names)
    checks = (clue.title in part.leads and clue.part.source != part.at for part in suspects if clue.part.spot)
    return clue.part.about in case.mystery.who.names or any(checks)


def _ways_to(
    case: Case, rest: list[Clue], wanted: set[str], opened: Collection[str], leads: Collection[str]
) -> set[str]:
    """The clues that point to a wanted one, have to be asked about for it, or get it out of a liar."""
    ways = {clue.title for clue in rest if wanted.intersection(clue.part.leads).difference(leads)}
    for part in (case.clues[title].part for title in wanted):
        if part.about in case.clues:
            ways.add(part.about)
        elif part.about == SECRET and part.source not in opened:
            ways.update(case.people[part.source].part.broken_by)
    return ways
