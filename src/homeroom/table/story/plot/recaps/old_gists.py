"""Gists that were stored before they had some field. Their words will never change, and so can stand in for it."""

import re

from homeroom.table.core.lines import Gist, Line
from homeroom.table.core.phrases import Phrase, chained, parts_of, read
from homeroom.table.core.readers import GM

_PASSING = re.compile(r" passes “(?P<card>.*)” on to ")
_COUNT = re.compile(r".*\b(?P<filled>\d+) of (?P<segments>\d+)")


def with_fields(line: Line) -> Line:
    if not (gist := line.gist):
        return line
    if gist.clock and not gist.count:
        return line.but(gist=_with_its_count(gist))
    if line.unmasks and " now goes by " in read(line.text, GM):
        return line.but(gist=gist.but(is_a_rename=True))
    if gist.topic == "chose" and not gist.old_answer and line.label == "The choice is open again":
        _, found, answer = read(gist.sentence, GM).rpartition("The answer had been “")
        return line.but(gist=gist.but(old_answer=answer.removesuffix("”"))) if found else line
    if gist.topic == "learned" and line.kind == "plain" and not gist.passes_on:
        passing = _PASSING.search(read(gist.sentence, GM))
        return line.but(gist=gist.but(passes_on=passing["card"])) if passing else line
    return line


def _with_its_count(gist: Gist) -> Gist:
    count = _COUNT.match(read(gist.text, GM))
    filled = (int(count["filled"]), int(count["segments"])) if count else None
    return gist.but(count=filled, clock_title=_quoted_in(gist.sentence))


def _quoted_in(sentence: Phrase) -> Phrase:
    """Its mentions stay mentions, since one may have had its mask put back."""
    parts = [*parts_of(sentence)]
    if not (isinstance(parts[0], str) and isinstance(parts[-1], str)):
        return ""
    parts[-1] = parts[-1].rpartition("”")[0]
    parts[0] = str(parts[0]).partition("“")[2]
    return chained([tuple(parts)])
