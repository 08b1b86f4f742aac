"""A stored season knows scenes, clues and hiding places by name, and some of the stock's have been changed since."""

from homeroom.table.core.casebook import Past

_RENAMED = {
    "The sulphur spa": "The sulfur spa",
    "The grey sweatshirt": "The gray sweatshirt",
    "One per cent": "One percent",
    "The harbourmaster’s opinion": "The harbormaster’s opinion",
    "A traveller’s postcard": "A traveler’s postcard",
    "Catalogued by mistake": "Cataloged by mistake",
    "Glow night, cancelled": "Glow night, canceled",
    "Grey with clay": "Gray with clay",
    "A practised bowline": "A practiced bowline",
    "Time for the programme": "Time for the program",
    "A ringed sailboat": "A circled sailboat",
    "The ringed listings": "The circled listings",
    "The poet cancelled": "The poet canceled",
}


def _today(name: str) -> str:
    return _RENAMED.get(name, name)


def in_todays_names(past: Past) -> Past:
    if past.solution:
        answers = {question: _today(answer) for question, answer in past.solution.answers.items()}
        past = past.but(solution=past.solution.but(answers=answers))
    return past.but(happened=tuple(map(_today, past.happened)), clues=tuple(map(_today, past.clues)))
