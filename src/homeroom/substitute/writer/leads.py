"""Which clue points to which. Some that aren't needed are left for those who look for themselves."""

from collections.abc import Sequence
from random import Random

from homeroom.substitute.writer.casting import shuffled
from homeroom.substitute.writer.clues import DeadEnd, Draft
from homeroom.substitute.writer.night import Evening
from homeroom.table.story.case.parts import NIGHT, SECRET

OPENING = ""
"""Stands for the cold open, among the people whose accounts have leads."""
LEFT_UNMARKED = 0.15


def _to_check(suspect: Evening, drafts: Sequence[Draft], leads: list[str], rng: Random) -> list[str]:
    """A true account has to send players to its place too, guilty or not, or a lead would mark a lie."""
    if not (there := [draft.title for draft in drafts if draft.source == suspect.before.name]):
        raise DeadEnd
    return [rng.choice(there)] if set(there).isdisjoint(leads) else []


def lay_leads(drafts: Sequence[Draft], night: dict[str, Evening], scene: str, rng: Random) -> dict[str, list[str]]:
    """Adds to the drafts' own. Returns those of each person's account."""

    def place_of(draft: Draft) -> str:
        return night[draft.source].found_at.name if draft.source in night else draft.source

    from_account: dict[str, list[str]] = {name: [] for name in (OPENING, *night)}
    from_account[OPENING] = [draft.title for draft in shuffled(drafts, rng) if draft.source == scene][:2]
    for draft in drafts:
        if draft.bears_on:
            from_account[draft.bears_on].append(draft.title)
        if draft.about == SECRET and night[draft.source].stance != "lies":
            from_account[draft.source].append(draft.title)
    for name, evening in night.items():
        if evening.stance == "truthful" and (evening.seen or not evening.during):
            from_account[name] += _to_check(evening, drafts, from_account[name], rng)
    pointed_to = {title for leads in (*from_account.values(), *(draft.leads for draft in drafts)) for title in leads}
    reached = [
        draft
        for draft in drafts
        if draft.about == NIGHT or any(draft.title in leads for leads in from_account.values())
    ]
    for draft in shuffled((draft for draft in drafts if draft.title not in pointed_to and draft.about != NIGHT), rng):
        if draft.about == SECRET:
            next(other for other in drafts if other.bears_on == draft.source).leads.append(draft.title)
        elif rng.random() >= LEFT_UNMARKED:
            here = [from_account[name] for name, evening in night.items() if evening.found_at.name == place_of(draft)]
            anywhere = [other.leads for other in reached if not other.leads]
            (rng.choice(anywhere) if anywhere and rng.random() < 0.5 else min(here, key=len)).append(draft.title)
            reached.append(draft)
    return {name: shuffled(titles, rng) for name, titles in from_account.items()}
