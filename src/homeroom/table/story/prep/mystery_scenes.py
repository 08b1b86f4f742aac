"""A mystery as prepared scenes and a clock, so that a GM can run it as they would any other adventure."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from pydantic import JsonValue

from homeroom.table.core.model import LONGEST_NAME, LONGEST_TEXT
from homeroom.table.core.prep import Branch, Clock, Question, Scene
from homeroom.table.core.wording import clipped
from homeroom.table.story.case.case import Case, Happening, Person
from homeroom.table.story.case.in_words import (
    bullets,
    leads_in_words,
    links,
    outcome_in_words,
    paragraphs,
    spots_in_words,
    with_effects,
)
from homeroom.table.story.case.parts import QUESTIONS, Outcome
from homeroom.table.story.prep.scenes import MOST_GATHERED

ACCUSATION = "The accusation"
HOW_TO_RUN = (
    "The party picks where to go. Each trip ticks the clock, and a stop has time for about four moves. "
    "An account is free. A search takes a roll, and a failed one still gives the clue, at a cost. "
    "Someone admits their secret when shown a clue that breaks their lie, or when leaned on. "
    "Nobody confesses before the accusation."
)
_LONGEST_CUE = 2_000


def starring_anyone(event: Happening, text: str) -> str:
    """With no party to go by, a scene's blanks are filled in words that suit any."""
    for blank, name in (("you", "our hero"), ("friend", event.part.friend or "an old friend")):
        text = re.sub(rf"(^|[.?!:→]”? |\n)\{{{blank}}}", rf"\1{{{blank.title()}}}", text)
        text = text.replace(f"{{{blank}}}", name).replace(f"{{{blank.title()}}}", name[:1].upper() + name[1:])
    return text


def _suspects(case: Case) -> list[Person]:
    return [case.people[name] for name in case.mystery.who.names if name in case.people]


def common_knowledge(case: Case) -> str:
    """The three questions, and what everyone knows of each option."""

    def listing(question: str, options: Iterable[tuple[str, str]]) -> str:
        return paragraphs(f"**{question}**", bullets(f"**{name}.** {about}" for name, about in options))

    mystery = case.mystery
    return paragraphs(
        listing(mystery.who.text, ((person.title, person.card.text) for person in _suspects(case))),
        *(listing(one.text, ((it.name, it.about) for it in one.options)) for one in (mystery.what, mystery.where)),
    )


def in_order_of_play(case: Case) -> tuple[list[str], list[Happening]]:
    """Its places, the first one first. Its events by the clock, and then those for hanging out."""
    events = sorted(case.events.values(), key=lambda event: (event.part.at is None, event.part.at))
    return sorted(case.places, key=lambda place: place != case.mystery.start), events


def scenes_for(case: Case, id_for: Callable[[str], str]) -> tuple[list[Scene], Clock]:
    """Each scene gathers at least one of its cards. `id_for` gets a key for each, which no edit changes."""
    (places, events), accusation = in_order_of_play(case), id_for("accusation")
    scenes = [
        *_opening(case, id_for),
        *(_stop(case, place, id_for(case.places[place].card.id)) for place in places),
        *(_event(case, event, id_for(event.card.id), accusation) for event in events),
        _accusation(case, accusation),
        _showdown(case, id_for("showdown")),
        _epilogue(case, id_for("epilogue")),
    ]
    return [_within_limits(scene) for scene in scenes], _clock(case, id_for("clock"))


def _within_limits(scene: Scene) -> Scene:
    texts = {field: clipped(getattr(scene, field), LONGEST_TEXT) for field in ("read_aloud", "text")}
    return scene.but(cards=scene.cards[:MOST_GATHERED], **texts)


def _labelled(texts: Mapping[str, str]) -> str:
    return paragraphs(*(f"**{label}:** {text}" for label, text in texts.items() if text))


def _opening(case: Case, id_for: Callable[[str], str]) -> Iterator[Scene]:
    mystery, own = case.mystery, (case.card.id,)
    notes = paragraphs(f"[[{case.title}]] has the answers, and how each is proved.", HOW_TO_RUN)
    yield Scene(id=id_for("opening"), title=case.title, read_aloud=case.card.text, text=notes, cards=own)
    places = bullets(
        f"**{place}**" + "".join(f" · {person.title}" for person in case.people_at(place))
        for place in in_order_of_play(case)[0]
    )
    leads = leads_in_words(case, mystery.leads)
    yield Scene(
        id=id_for("common knowledge"),
        title="What everyone knows",
        read_aloud=paragraphs(common_knowledge(case), "**Where you can go**", places),
        text=paragraphs(
            f"Show the clock, “{mystery.clock}”. The first stop in [[{case.title}]] is [[{mystery.start}]].",
            leads and f"Point them towards:\n\n{leads}",
        ),
        cards=own,
    )


def _stop(case: Case, title: str, id: str) -> Scene:
    place, people = case.places[title], case.people_at(title)
    sources = [place.card, *(person.card for person in people)]
    clues = [clue.card for source in sources for clue in case.clues_from(source.title)]
    leaving = (
        f"From segment {event.part.at}, {links([lost])} can be of no more help."
        for event in case.events.values()
        for lost in event.part.removes
        if event.part.at and any(source.title == lost for source in sources)
    )
    here = people and f"Here: {links(person.title for person in people)}. Tap a face for their account."
    return Scene(
        id=id,
        title=title,
        read_aloud=place.card.text,
        text=paragraphs(spots_in_words(case, place), here or "", *leaving, f"A stop in [[{case.title}]]."),
        cards=tuple(card.id for card in (*sources, *clues)),
    )


def _event(case: Case, event: Happening, id: str, accusation: str) -> Scene:
    part = event.part

    def worded(text: str, most: int = LONGEST_TEXT) -> str:
        return clipped(starring_anyone(event, text), most)

    def branch(outcome: Outcome) -> Branch:
        effects = with_effects("", outcome.later_effects)
        later = f"{worded(outcome.later, _LONGEST_CUE - 200)} {effects and f'%%{effects}%%'}".strip()
        return Branch(text=worded(outcome.text, 300), consequence=later, scene=accusation if later else None)

    when = "For hanging out, which heals and ticks the clock," if part.at is None else f"At segment {part.at}"
    choice = Question(text=worded(part.question, _LONGEST_CUE), options=tuple(map(branch, part.options)))
    return Scene(
        id=id,
        title=event.title,
        read_aloud=worded(f"**{part.sender}:** {event.card.text}" if part.sender else event.card.text),
        text=paragraphs(
            f"{when} in [[{case.title}]].",
            f"{links(part.removes)} can be of no more help." if part.removes else "",
            worded(bullets(map(outcome_in_words, part.options))),
        ),
        foes=part.foes,
        cards=(case.card.id,),
        choices=(choice,) if part.options else (),
    )


def verdicts(case: Case) -> str:
    """What comes of each answer, right or wrong."""
    mystery, said = case.mystery, {}
    for question in QUESTIONS:
        riddle = mystery.riddle(question)
        said[question.capitalize()] = f"{riddle.answer}."
        if question == "who":
            wronged = (person for person in _suspects(case) if person.title != riddle.answer)
            said["If they have it"] = riddle.right
            said |= {f"If they accuse {one.title}": one.part.wronged or riddle.wrong for one in wronged}
        else:
            said[f"The right {question}, for an edge"] = riddle.right
            said[f"A wrong {question}, at a price"] = riddle.wrong
    return _labelled(said)


def _accusation(case: Case, id: str) -> Scene:
    asked = bullets(case.mystery.riddle(question).text for question in QUESTIONS)
    notes = paragraphs("With the wrong person accused, go straight to the epilogue.", verdicts(case))
    return Scene(id=id, title=ACCUSATION, read_aloud=asked, text=notes, cards=(case.card.id,))


def _showdown(case: Case, id: str) -> Scene:
    """Someone who is in the cast comes back with the numbers that they had, so a true form is a foe of its own."""
    mystery, name = case.mystery, case.answer("who")
    culprit = [person.card.id for person in _suspects(case) if person.title == name]
    unmasked: dict[str, JsonValue] = {"name": clipped(f"The real {name}", LONGEST_NAME), **mystery.true_form}
    return Scene(
        id=id,
        title="The showdown",
        read_aloud=mystery.showdown,
        text=f"Against [[{name}]], by the usual rules. Talking it out is a way to win. "
        "Make each edge a help to the party, and each price a hindrance.",
        foes=(unmasked, *mystery.muscle) if mystery.true_form else mystery.muscle,
        cards=(case.card.id,) if mystery.true_form else (case.card.id, *culprit),
    )


def endings(case: Case) -> str:
    mystery = case.mystery
    return _labelled(
        {
            "If they won": mystery.won,
            "If they lost the showdown": mystery.lost,
            "If they accused the wrong person": mystery.escaped,
            "Last of all": mystery.afterwards,
        }
    )


def _epilogue(case: Case, id: str) -> Scene:
    """Its truth is read out by the GM, since a scene can be started by a slip of the thumb."""
    notes = paragraphs(endings(case), _labelled({"What really happened": case.card.secret}))
    return Scene(id=id, title="The epilogue", text=notes, cards=(case.card.id,))


def _clock(case: Case, id: str) -> Clock:
    segments = case.mystery.segments

    def cue(segment: int) -> str:
        due = [event.title for event in case.events.values() if event.part.at == segment]
        due += [ACCUSATION] if segment == segments else []
        return clipped(f"Start the scene “{'”, then “'.join(due)}”.", _LONGEST_CUE) if due else ""

    words = tuple(map(cue, range(1, segments + 1)))
    return Clock(id=id, title=case.mystery.clock or "Time", segments=segments, words=words)
