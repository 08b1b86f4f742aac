"""The rulebook: the numbered rules, then the people and monsters from the same files that the table plays by."""

from homeroom.games.sweet_valley_hell.model.catalog import CATALOG, Edition, Kind, Person, Stats, load
from homeroom.table.core.model import remembered
from homeroom.table.core.wording import listed
from homeroom.table.files.rulebook import Article, Chapter, Passage, Rulebook


def _numbers(stats: Stats) -> str:
    dice = (f"{name} d{die}" for name, die in (("Fight", stats.fight), ("Sosh", stats.sosh)) if die)
    points = (f"{points} {name}" for name, points in (("Body", stats.body), ("Mind", stats.mind)) if points)
    return ", ".join([*dice, *points]) or "no numbers at all"


def _person(person: Person) -> Article:
    written = Passage(origin="written", text=f"{person.about}. {_numbers(person)}.")
    return Article(title=person.name, passages=(written, *person.notes))


def _monster(kind: Kind, edition: Edition) -> Article:
    powers = listed(edition.powers[power].name for power in kind.powers) if kind.powers else "none"
    text = f"Wants: {kind.wants} Method: {kind.how} To be rid of it: {kind.riddance} Powers: {powers}."
    variants = "; ".join(f"{variant.label} ({_numbers(variant)})" for variant in kind.variants.values())
    passages = (
        Passage(origin="written", text=text),
        *kind.notes,
        Passage(origin="ours", text=f"Ready to add: {variants}."),
    )
    return Article(title=kind.name, passages=passages)


_RULES = load(Rulebook, "rules.toml")


@remembered
def rulebook_of(edition: Edition) -> Rulebook:
    people = Chapter(title="People of the Valley", articles=tuple(map(_person, edition.people.values())))
    monsters = Chapter(title="Monsters", articles=tuple(_monster(kind, edition) for kind in edition.kinds.values()))
    return _RULES.but(chapters=(*_RULES.chapters, people, monsters))


RULEBOOK = rulebook_of(CATALOG)
