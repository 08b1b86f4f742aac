"""Gists that were stored before they had some field. Their words will never change, and so can stand in for it."""

import re

from homeroom.table.core.lines import Line
from homeroom.table.core.phrases import read
from homeroom.table.core.readers import GM

_PASSING = re.compile(r" passes “(?P<card>.*)” on to ")


def with_fields(line: Line) -> Line:
    if not (gist := line.gist):
        return line
    if line.unmasks and " now goes by " in read(line.text, GM):
        return line.but(gist=gist.but(is_a_rename=True))
    if gist.topic == "chose" and not gist.old_answer and line.label == "The choice is open again":
        _, found, answer = read(gist.sentence, GM).rpartition("The answer had been “")
        return line.but(gist=gist.but(old_answer=answer.removesuffix("”"))) if found else line
    if gist.topic == "learned" and line.kind == "plain" and not gist.passes_on:
        passing = _PASSING.search(read(gist.sentence, GM))
        return line.but(gist=gist.but(passes_on=passing["card"])) if passing else line
    return line
