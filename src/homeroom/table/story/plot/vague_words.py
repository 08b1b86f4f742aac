"""The words that stand in for a link to something that its reader doesn't know."""

import re

from homeroom.table.core.prep import CardKind

LEAD_IN = (
    r"(?P<start>^[ >*_#-]{0,9}|[.!?][”’*_]{0,3} [ *_]{0,3}|“)?"
    r"(?P<see>\b(?i:see(?: also)?:?) )?"
    r"(?:\b(?P<article>(?i:the|an?)) |(?P<honorific>\b(?:Mrs?|Ms|Dr)\.? ))?"
)
"""What comes before a link, and may have to go with it."""

_PRONOUNS: dict[CardKind, str] = {"person": "someone", "place": "somewhere"}
_NOUNS: dict[CardKind, str] = {"person": "person", "place": "place", "event": "event", "thread": "matter"}

_OWNER = r"(?:my|your|his|its|our|their|(?!(?:it|that|there|here|what|who|he|she|let)['’])\w+['’]s)"
_ADJECTIVE = r"(?:old|new|little|big|young|poor|dead|late|missing|lost|empty|abandoned|same|other|whole|secret|strange)"
_WANTS_A_NOUN = re.compile(rf"\b(?:{_OWNER}|(?:{_OWNER}|the|an?|her|this|that) {_ADJECTIVE}) [*_]*\Z", re.IGNORECASE)
_WANTS_A_NAME = re.compile(r"\b(?:named|(?:is|was|an? \w+) called|by the name of) [*_]*\Z", re.IGNORECASE)
_BEFORE_SOMEWHERE = re.compile(r"\b(?:from|way to) [*_]*\Z", re.IGNORECASE)
_SEEKING = re.compile(
    r"\b(?:(?:find|seek|stop|save|rescue|protect|warn|help|meet|visit|follow|catch|bring|fetch|get|steal|take|return"
    r"|destroy|kill|beat|trust|want|need|invite|call|tell)(?:s|ing)?|(?:look|search|wait)(?:e?s|ing)? for"
    r"|(?:talk|speak)(?:s|ing)? (?:to|with)) [*_]*\Z",
    re.IGNORECASE,
)
_END_OF_A_CLAUSE = re.compile(r"[*_]* *(?:[.)]|$)", re.MULTILINE)
_BEFORE_A_PLACE = re.compile(
    r"(?:(\w+) )?\b(?:at|in|into|inside|outside|near|from|(?:go|goes|went|way|leads?|back) to) [*_]*(?:the |an? )?\Z",
    re.IGNORECASE,
)
_NOT_OF_PLACES = re.compile(r"look|star[ei]|point|laugh|believ|interest|writt", re.IGNORECASE)


def likely_kind(link: re.Match[str]) -> CardKind:
    """Of a link that has no card to say what it is."""
    start = link.start() + link[0].index("[[")
    lead = _BEFORE_A_PLACE.search(link.string[max(0, start - 60) : start])
    return "place" if lead and not _NOT_OF_PLACES.match(lead[1] or "") else "note"


def _could_be_any(kind: CardKind, earlier: str) -> bool:
    """“Find someone” reads as if anyone would do."""
    return not _BEFORE_SOMEWHERE.search(earlier) if kind == "place" else bool(_SEEKING.search(earlier))


def vaguely(link: re.Match[str], before: str, kind: CardKind) -> str:
    """In place of a match of `LEAD_IN` and a link. `before` is the part that `LEAD_IN` matched."""
    start, see, article = link["start"] or "", link["see"] or "", link["article"]
    earlier, noun = link.string[max(0, link.start() - 60) : link.start()], _NOUNS.get(kind, "thing")
    is_first = link["start"] is not None
    if see and (is_first or earlier.endswith("(")) and _END_OF_A_CLAUSE.match(link.string, link.end()):
        return f"{start}{'T' if see[0].isupper() else 't'}here is more to find out"
    if _WANTS_A_NOUN.search(earlier + before):
        return before + noun
    if _WANTS_A_NAME.search(earlier + start + see):
        vague = "something or other"
    elif article or kind in ("event", "thread") or _could_be_any(kind, earlier + start + see):
        vague = f"a certain {noun}"
    else:
        vague = _PRONOUNS.get(kind, "something")
    is_capital = not see and (article[0].isupper() if article else is_first)
    return start + see + (vague.capitalize() if is_capital else vague)
