"""A tie's words are a verb, as in "Kip owes Zoë", or what the second person is to the first, as in "little sister"."""

import re
from collections.abc import Iterable, Mapping

from homeroom.table.core.prep import Note, Tie

_ROLE = re.compile(
    r"(?!.*\b(?:his|her|their|my|an?|the)\b)(?:[\w-]+ ){0,2}(?:step|grand|god|great|half|ex|-)*"
    r"(?:mom|mum|mother|mama|ma|dad|father|papa|pa|parent|sister|sis|brother|bro|sibling|twin|son|daughter|child|kid"
    r"|aunt|auntie|uncle|cousin|niece|nephew|gran|granny|nana|gramps|wife|husband|partner|guardian|family|relative"
    r"|(?:boy|girl)?friend|roommate|neighbou?r|nanny|babysitter|dog|cat|pet)s?(?:-in-law)?"
    # In the singular only, since “tutors” and “rivals” are verbs too.
    r"|(?:(?:old|new|former|ex|best|worst|first|secret|sworn|arch)[ -])?"
    r"(?:boss|rival|enemy|nemesis|ally|crush|coach|captain|cook|nurse|pupil|apprentice|accomplice|landlord|landlady"
    r"|sidekick|heir|ex|(?!(?:after|under|never)\b)\w{3,}(?:er|or|ist|ian|ant|ent|man|hand|mate|ee))",
    re.IGNORECASE,
)
_FORMAL = {"mom": "mother", "mum": "mother", "dad": "father", "grandma": "grandmother", "grandpa": "grandfather"}


def is_role(words: str) -> bool:
    """
    >>> [is_role(words) for words in ("little sister", "Stepdad", "great-aunt", "is the father of", "owes")]
    [True, True, True, False, False]
    >>> [is_role(words) for words in ("Deckhand", "former teacher", "boss", "tutors", "works for", "looks after")]
    [True, True, True, False, False, False]
    """
    return _ROLE.fullmatch(words) is not None


def formally(role: str) -> str:
    """
    >>> formally("Grandma"), formally("little sister")
    ('grandmother', 'little sister')
    """
    return " ".join(_FORMAL.get(word, word) for word in role.casefold().split())


def is_one_of(tie: str, relations: Iterable[str]) -> bool:
    """
    >>> is_one_of("little Brother", ["brother"]), is_one_of("Mom", ["mother"]), is_one_of("stepson", ["son"])
    (True, True, False)
    """
    return any(f" {formally(relation)} " in f" {formally(tie)} " for relation in relations)


def names_the_role(name: str, whose: str, role: str) -> bool:
    """
    >>> [names_the_role("Zoë's mom", "Zoë", role) for role in ("mom", "Mother", "neighbor")]
    [True, True, False]
    >>> names_the_role("Zoë’s dad", "Zoë Marsh", "father")
    True
    """
    found = re.fullmatch(rf"(?:{re.escape(whose)}|{re.escape(whose.partition(' ')[0])})['’]s (.+)", name)
    return found is not None and len({_FORMAL.get(word, word) for word in (found[1].lower(), role.lower())}) == 1


def as_related(card: Note, ties: Mapping[str, Tie]) -> Note:
    """A card that a player brought, starting with what its person was brought as, such as "brother"."""
    role = next((tie.words for tie in ties.values() if tie.target == card.id), "") if card.from_play else ""
    return card.but(text=f"{role}. {card.text}") if is_role(role) else card
