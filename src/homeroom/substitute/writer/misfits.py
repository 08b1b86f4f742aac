"""What in a stock would make an episode that is broken or unfair, each with its place."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping

from pydantic import JsonValue

from homeroom.substitute.writer.casting import OPTIONS, can_be_told_apart, limits_of
from homeroom.substitute.writer.stock import Answer, Happening, Limit, Person, Piece, Place, Plot, Scene, Setting, Stock
from homeroom.table.core.model import LONGEST_NAME
from homeroom.table.core.spelling import loosely, matching, not_known
from homeroom.table.core.wording import clipped
from homeroom.table.episode.hooks import WhyNot
from homeroom.table.story.case.parts import MOST_LISTED, NIGHT, QUESTIONS, SECRET

_OF_A_SUSPECT = ("mark", "open_limit", "hidden_limit", "token", "account", "refusal", "errand", "wronged", "cornered")
_LONGEST_PERSONS_NAME, _LONGEST_OPTION = 60, 300
_MOST_OF_A_KIND = 300


def misfits(stock: Stock) -> Iterator[str]:
    if crowded := [name for name, items in stock if isinstance(items, tuple) and len(items) > _MOST_OF_A_KIND]:
        yield from (f"With the game’s own, there can be at most {_MOST_OF_A_KIND} in “{name}”." for name in crowded)
        return
    if len(stock.topics) > MOST_LISTED:
        yield f"With the game’s own, there can be at most {MOST_LISTED} topics."
    for name, piece in _pieces(stock):
        for topic in (topic for topic in piece.topics if topic not in stock.topics):
            yield f"In “{name}”: the topic {not_known(topic, stock.topics)}"
    yield from _namesakes(stock)
    yield from _of_answers(stock)
    for person in stock.people:
        yield from _of_person(person, stock)
    for place in stock.places:
        yield from _of_place(place)
    for plot in stock.plots:
        yield from _of_plot(plot, stock)
    yield from _of_scenes(stock)


def _happenings(plot: Plot) -> list[Happening]:
    return [happening for happening in (plot.threat, plot.ambush, plot.last) if happening]


def _whats(stock: Stock) -> list[Answer]:
    return [*stock.whats, *(what for plot in stock.plots for what in plot.whats)]


def _pieces(stock: Stock) -> list[tuple[str, Piece]]:
    return [
        *((person.name, person) for person in stock.people),
        *((place.name, place) for place in stock.places),
        *((answer.name, answer) for answer in (*_whats(stock), *stock.hideouts)),
        *((plot.key, piece) for plot in stock.plots for piece in (plot, plot.scene, *_happenings(plot))),
        *((scene.title, scene) for scene in stock.scenes),
        *((trace.title, trace) for limit in stock.limits for trace in limit.traces),
    ]


def _twice(names: Iterable[str]) -> list[str]:
    spelled = [(loosely(name), name) for name in names]
    times = Counter(key for key, _ in spelled)
    return [name for key, name in dict(spelled).items() if times[key] > 1]


def _titles_from(person: Person) -> list[str]:
    """Of the cards that an episode can make for them."""
    made = [f"Talk about {person.name}", person.testimony, f"{person.name} is back"]
    made += [token.title for token in person.tokens]
    return [person.name, *(clipped(title, LONGEST_NAME) for title in made)]


def _namesakes(stock: Stock) -> Iterator[str]:
    """No two cards of one episode can have one title. Two plots are never in one episode."""
    titles = [
        *(title for person in stock.people for title in _titles_from(person)),
        *(place.name for place in stock.places),
        *(answer.name for answer in (*stock.whats, *stock.hideouts)),
        *(clue.title for place in stock.places for clue in (*place.alibis, *place.records)),
        *(scene.title for scene in stock.scenes),
        *(interlude.title for scene in stock.hangouts for interlude in scene.interludes),
        *(trace.title for limit in stock.limits for trace in limit.traces),
    ]
    yield from (f"Two things are called “{name}”." for name in _twice(titles))
    yield from (f"Two limits have the key “{key}”." for key in _twice(limit.key for limit in stock.limits))
    yield from (f"Two plots have the key “{key}”." for key in _twice(plot.key for plot in stock.plots))
    marks = (person.mark for person in stock.people if person.mark)
    yield from (f"Two people have the mark “{mark}”, so it would name neither." for mark in _twice(marks))
    taken, places, everything = set(map(loosely, titles)), {place.name for place in stock.places}, [*titles]
    for plot in stock.plots:
        own = [*plot.titles, plot.silencing.title, *(happening.title for happening in _happenings(plot))]
        # A plot's scene stands in for the place of that very name.
        own += [] if plot.scene.name in places else [plot.scene.name]
        for name in {*_twice(own), *(name for name in own if loosely(name) in taken)}:
            yield f"In “{plot.key}”: two things are called “{name}”."
        yield from (f"In “{plot.key}”: two answers are “{name}”." for name in _twice(one.name for one in plot.whats))
        everything += own
    for title in (title for title in everything if loosely(title) in ("", NIGHT, SECRET, *QUESTIONS)):
        yield f"“{title}” can’t be a name or a title."


def _of_answers(stock: Stock) -> Iterator[str]:
    limits = {limit.key: limit for limit in stock.limits}
    used: dict[str, Mapping[str, str]] = {
        "a person": {key: person.name for person in stock.people for key in limits_of(person)},
        "an answer to the second question": {key: what.name for what in _whats(stock) for key in what.limits},
        "a hideout": {key: hideout.name for hideout in stock.hideouts for key in hideout.limits},
    }
    for key in limits:
        if (users := [f"{kind} (“{names[key]}”)" for kind, names in used.items() if key in names])[1:]:
            yield f"The limit “{key}” is of {' and of '.join(users)}. A trace can bear on only one question."
    unknown = [(one, key) for one in (*_whats(stock), *stock.hideouts) for key in one.limits if key not in limits]
    yield from (f"In “{answer.name}”: the limit {not_known(key, limits)}" for answer, key in unknown)
    rivals: list[tuple[Answer, ...]] = [stock.whats, stock.hideouts, *(plot.whats for plot in stock.plots)]
    for answers in () if unknown else rivals:
        for answer in answers if len(answers) >= OPTIONS else ():
            if sum(can_be_told_apart(answer, other, limits) for other in answers) < OPTIONS - 1:
                yield f"In “{answer.name}”: three other answers must each lack one of its limits, and have another."


def _of_person(person: Person, stock: Stock) -> Iterator[str]:
    where = f"In “{person.name}”"
    if len(person.name) > _LONGEST_PERSONS_NAME:
        yield f"{where}: a name can be at most {_LONGEST_PERSONS_NAME} characters long."
    for field, words in (("mark", person.mark), *(("token’s thing", token.thing) for token in person.tokens)):
        if len(words) > LONGEST_NAME or not words.replace("\xa0", " ").isprintable():
            yield f"{where}: the {field} is a few words on one line, at most {LONGEST_NAME} characters."
    if person.role == "anyone":
        yield from _of_suspect(person, {limit.key: limit for limit in stock.limits})


def _of_suspect(person: Person, limits: Mapping[str, Limit]) -> Iterator[str]:
    where = f"In “{person.name}”"
    for field in (field for field in _OF_A_SUSPECT if not getattr(person, field)):
        yield f'{where}: a suspect needs “{field}”. Someone who is never one has role = "witness".'
    accounts = (account.lower() for account in (person.account, person.again.account) if account)
    if any("{place}" not in account or account.count("{detail}") != 1 for account in accounts):
        yield f"{where}: the account needs the blank {{place}}, and {{detail}} once."
    for known in filter(None, (person.open_limit, person.hidden_limit)):
        if known.key not in limits:
            yield f"{where}: the limit {not_known(known.key, limits)}"
        elif all(trace.said for trace in limits[known.key].traces):
            yield f"{where}: the limit “{known.key}” needs a trace that is found, and not said."
    if person.open_limit and person.hidden_limit and person.open_limit.key == person.hidden_limit.key:
        yield f"{where}: the open limit and the hidden one must differ."


def _of_setting(setting: Setting) -> Iterator[str]:
    for label in _twice(spot.label for spot in setting.spots):
        yield f"In “{setting.name}”: two spots have the label “{label}”."


def _of_place(place: Place) -> Iterator[str]:
    yield from _of_setting(place)
    for clue in (*place.alibis, *place.records):
        if clue.spot > len(place.spots):
            yield f"In “{place.name}”: “{clue.title}” is at spot {clue.spot}, and there are {len(place.spots)}."
    kinds = [("{mark}" in record.text.lower(), "{token}" in record.text.lower()) for record in place.records]
    if set(kinds) != {(True, False), (False, True)}:
        yield f"In “{place.name}”: each record has either {{mark}} or {{token}}, and there must be one of each."


def _of_plot(plot: Plot, stock: Stock) -> Iterator[str]:
    yield from _of_setting(plot.scene)
    if len(plot.whats or stock.whats) < OPTIONS:
        yield f"In “{plot.key}”: the second question needs four answers, in “whats”."
    known = [*(person.name for person in stock.people), *(choice.title for choice in stock.choices)]
    for name in (name for name in plot.without if name not in known):
        yield f"In “{plot.key}”: in “without”, the person or choice {not_known(name, known)}"


def _of_scenes(stock: Stock) -> Iterator[str]:
    for scene in stock.scenes:
        if not (scene.text and scene.question):
            yield f"In “{scene.title}”: a scene needs its “text” and its “question”."
        if scene.interludes and not (scene.angsts and scene in stock.hangouts):
            yield f"In “{scene.title}”: only a scene in “hangouts” that has “angsts” can have “interludes”."
        for option in scene.options:
            if len(option.text) + option.text.count("{") * LONGEST_NAME > _LONGEST_OPTION:
                yield f"In “{scene.title}”: an option is too long once its names are filled in."
    plots = [plot.key for plot in stock.plots]
    for victim in (victim for victim in stock.second_victims if victim.plot not in plots):
        yield f"In “{victim.title}”: the plot {not_known(victim.plot, plots)}"
    for scene in (scene for scene in (*stock.second_victims, *stock.choices) if _has_blanks(scene)):
        yield f"In “{scene.title}”: a hard choice is the whole party’s, so it has no {{you}} or {{friend}}."
    angsts = [*dict.fromkeys(angst for scene in stock.hangouts for angst in scene.angsts)]
    for place, angst in enumerate(angsts):
        if meant := matching(angst, angsts[:place]):
            yield f"The angst “{angst}” must be spelled as on the sheets. Did you mean “{meant}”?"


def _has_blanks(scene: Scene) -> bool:
    texts = (text for option in scene.options for text in (option.text, option.then, option.later, option.after))
    return any("{" in text for text in (scene.text, scene.question, *texts))


def against_the_game(stock: Stock, skills: Collection[str], why_not: WhyNot) -> Iterator[str]:
    for setting in (*stock.places, *(plot.scene for plot in stock.plots)):
        for spot in (spot for spot in setting.spots if not matching(spot.skill, skills)):
            yield f"In “{setting.name}”: the skill {not_known(spot.skill, skills)}"
    foes: list[tuple[str, Mapping[str, JsonValue]]] = [
        *((person.name, person.foe) for person in stock.people),
        *((what.name, what.true_form) for what in (*stock.whats, *(one for p in stock.plots for one in p.whats))),
        *((plot.key, foe) for plot in stock.plots for foe in plot.muscle),
        *((plot.key, foe) for plot in stock.plots for happening in _happenings(plot) for foe in happening.foes),
    ]
    yield from (f"In “{name}”: {reason}" for name, foe in foes if foe and (reason := why_not(foe)))
