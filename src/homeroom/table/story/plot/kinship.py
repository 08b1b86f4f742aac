"""A tie's words are a verb, as in "Kip owes Zoë", or what the second person is to the first, as in "little sister"."""

import re

_ROLE = re.compile(
    r"(?!.*\b(?:his|her|their|my|an?|the)\b)(?:[\w-]+ ){0,2}(?:step|grand|god|great|half|ex|-)*"
    r"(?:mom|mum|mother|mama|ma|dad|father|papa|pa|parent|sister|sis|brother|bro|sibling|twin|son|daughter|child|kid"
    r"|aunt|auntie|uncle|cousin|niece|nephew|gran|granny|nana|gramps|wife|husband|partner|guardian|family|relative"
    r"|(?:boy|girl)?friend|roommate|neighbou?r|nanny|babysitter|dog|cat|pet)s?(?:-in-law)?",
    re.IGNORECASE,
)
_FORMAL = {"mom": "mother", "mum": "mother", "dad": "father", "grandma": "grandmother", "grandpa": "grandfather"}


def is_role(words: str) -> bool:
    """
    >>> [is_role(words) for words in ("little sister", "Stepdad", "great-aunt", "is the father of", "owes")]
    [True, True, True, False, False]
    """
    return _ROLE.fullmatch(words) is not None


def names_the_role(name: str, whose: str, role: str) -> bool:
    """
    >>> [names_the_role("Zoë's mom", "Zoë", role) for role in ("mom", "Mother", "neighbor")]
    [True, True, False]
    """
    found = re.fullmatch(rf"{re.escape(whose)}['’]s (.+)", name)
    return found is not None and len({_FORMAL.get(word, word) for word in (found[1].lower(), role.lower())}) == 1
