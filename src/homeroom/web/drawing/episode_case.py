"""The case file."""

import re
from collections.abc import Iterator

from homeroom.table.core.casebook import Evidence
from homeroom.table.core.model import stamp
from homeroom.table.views.episode import EpisodeView, QuestionView
from homeroom.table.views.panels import Panel


def faces_of(episode: EpisodeView) -> dict[str, tuple[str, str]]:
    """By name: the code of a face, and a stand-in for the id that picks its colour, since few are on the stage."""
    return {person.name: (person.face, stamp(person.name)) for person in episode.people}


def _naming(episode: EpisodeView, name: str) -> list[Evidence]:
    """The clues that have that name in them, other than as their teller's. It goes by the words alone."""
    named = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    return [
        clue for clue in episode.clues if named.search(clue.title) or (clue.source != name and named.search(clue.text))
    ]


def _is_about_where(clue: Evidence) -> bool:
    """By its words alone. What it rules out is for the players to see, and some clues rule out nothing."""
    return bool(re.search(r"\b(hiding place|hide-?out|lair)\b", f"{clue.title} {clue.text}", re.IGNORECASE))


def _question_panel(episode: EpisodeView, question: QuestionView) -> Panel:
    key, faces = question.key, faces_of(episode)
    people = {person.name: person for person in episode.people if key == "who"}
    answer = episode.solution.answers[key] if episode.solution else ""
    candidates = [
        Panel(
            f"candidates-{key}",
            f"candidate-{key}-{number}",
            "episode/candidate.html",
            {"key": key, "number": number, "option": option, "person": people.get(option.name), "faces": faces}
            | {"clues": _naming(episode, option.name) if key == "who" else [], "answer": answer},
        )
        for number, option in enumerate(question.options, start=1)
    ]
    context = {"key": key, "text": question.text}
    return Panel("case-pages", f"question-{key}", "episode/question.html", context, inside=candidates)


def _papers(episode: EpisodeView) -> Iterator[Panel]:
    if episode.status == "playing":
        yield Panel("papers", "papers-leads", "episode/papers_leads.html", {"leads": episode.leads})
    for number, clue in reversed([*enumerate(episode.clues, start=1)]):
        context = {"clue": clue, "is_newest": number == len(episode.clues)}
        yield Panel("papers", f"papers-clue-{number}", "episode/papers_clue.html", context)
    if episode.shown:
        yield Panel("papers", "papers-shown", "episode/papers_shown.html", {"shown": episode.shown})
    suspects = {option.name for question in episode.questions if question.key == "who" for option in question.options}
    if others := [person for person in episode.people if person.name not in suspects]:
        people = {"others": others, "faces": faces_of(episode)}
        yield Panel("papers", "papers-people", "episode/papers_people.html", people)


def case_panel(episode: EpisodeView) -> Panel:
    """Each part is a panel, so that a tick sends one answer, and a new clue doesn't send the whole file."""
    rest = {"title": episode.title, "opening": episode.opening, "past": episode.past}
    in_hand = {"clues": episode.clues, "about_where": [*filter(_is_about_where, episode.clues)]}
    inside = [
        Panel("clues-in-hand", "clue-strip", "episode/clue_strip.html", in_hand),
        *(_question_panel(episode, question) for question in episode.questions),
        Panel("case-pages", "case-papers", "episode/papers.html", rest, inside=[*_papers(episode)]),
    ]
    tabs = [
        (question.key, in_a_word(question), sum(option.tick != "out" for option in question.options))
        for question in episode.questions
    ]
    context = {"tabs": tabs, "is_closed": episode.solution is not None}
    return Panel("case", "case-file", "episode/case_file.html", context, inside=inside)


def old_case_dialog(episode: EpisodeView, id: str) -> Panel | None:
    past = next((one for one in episode.past if one.solution and id == f"old-case-{one.entries[0]}"), None)
    return Panel("dialogs", id, "episode/old_case.html", {"id": id, "past": past}) if past else None


def in_a_word(question: QuestionView) -> str:
    """The second question can be a why or a how."""
    first = question.text.partition(" ")[0]
    return first if first in ("Why", "How") else question.key.capitalize()
