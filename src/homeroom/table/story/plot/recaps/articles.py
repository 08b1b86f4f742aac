"""An alias is often a bare description, which needs an article in a sentence."""

import re

from homeroom.table.core.wording import a_or_an

_NO_ADJECTIVE = "The|An?|Some[a-z]*|Any[a-z]*|No|Nobody|Your|My|Our|His|Her|Their|That|This|One|Two|Three|Another"
_JOINING = "and|at|from|in|of|on|the|who|with"
_WORD = rf"(?:in an?|with an?|(?!({_JOINING})\b)[a-z-]+)"
_BARE = re.compile(rf"(?!({_NO_ADJECTIVE}) )[A-Z][a-z-]+( {_WORD})+( \d+)?")
_DESCRIBED = re.compile(r"(Man|Woman|Boy|Girl|Kid|Child|Guy|Lady|Person|Stranger|Figure|Thing|Voice)( [a-z-]+)+( \d+)?")
"""Whatever joins its words, it starts with no first name."""
_ORDINALS = {"2": "second", "3": "third", "4": "fourth", "5": "fifth", "6": "sixth", "7": "seventh", "8": "eighth"}
_WITHHELD = "withheld", "number withheld", "no caller id"
_INDEFINITE = re.compile(r"An? (?=[a-z])")


def definite(name: str, *, is_alias: bool = True) -> str:
    """What may be a proper name is left alone. “A tall man”, said twice, would read as two men.

    >>> [definite(alias) for alias in ("Pale girl", "A tall man", "Coach Dunn", "Jenny from school", "Brent’s dog")]
    ['The pale girl', 'The tall man', 'Coach Dunn', 'Jenny from school', 'Brent’s dog']
    >>> definite("Woman in yellow")
    'The woman in yellow'
    >>> definite("Man in a white suit 2"), definite("Coach dunn", is_alias=False)
    ('The second man in a white suit', 'Coach dunn')
    """
    if article := _INDEFINITE.match(name):
        words = name[article.end() :]
    elif is_alias and (_BARE.fullmatch(name) or _DESCRIBED.fullmatch(name)):
        words = name.lower()
    else:
        return name
    start, _, number = words.rpartition(" ")
    return f"The {_ORDINALS[number]} {start}" if number in _ORDINALS else f"The {words}"


def indefinite(sender: str) -> str:
    """
    >>> indefinite("Unknown number"), indefinite("Walter Amory")
    ('An unknown number', 'Walter Amory')
    >>> {indefinite(sender) for sender in ("Withheld", "Number withheld", "No caller ID")}
    {'A withheld number'}
    """
    sender = "Withheld number" if sender.casefold() in _WITHHELD else sender
    return a_or_an(sender.lower()).capitalize() if _BARE.fullmatch(sender) else sender
