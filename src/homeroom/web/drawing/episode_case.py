"""The case file."""

from homeroom.table.core.model import stamp
from homeroom.table.views.episode import EpisodeView, QuestionView
from homeroom.table.views.panels import Panel


def faces_of(episode: EpisodeView) -> dict[str, tuple[str, str]]:
    """By name: the code of a face, and a stand-in for the id that picks its colour, since few are on the stage."""
    return {person.name: (person.face, stamp(person.name)) for person in episode.people}


def case_panel(episode: EpisodeView) -> Panel:
    """Each part is a panel, so that a tick sends one question and a clue sends no question."""
    faces, people = faces_of(episode), {person.name: person for person in episode.people}
    suspects = {option.name for question in episode.questions if question.key == "who" for option in question.options}
    inside = [Panel("clues-in-hand", "clue-strip", "episode/clue_strip.html", {"clues": episode.clues})]
    for question in episode.questions:
        context = {"question": question, "people": people if question.key == "who" else {}, "faces": faces}
        inside.append(Panel("case-pages", f"question-{question.key}", "episode/question.html", context))
    rest = {
        "clues": episode.clues,
        "leads": episode.leads if episode.status == "playing" else None,
        "others": [person for person in episode.people if person.name not in suspects],
        "faces": faces,
        "title": episode.title,
        "opening": episode.opening,
        "past": episode.past,
    }
    inside.append(Panel("case-pages", "case-papers", "episode/papers.html", rest))
    tabs = [
        (question.key, in_a_word(question), sum(option.tick != "out" for option in question.options))
        for question in episode.questions
    ]
    return Panel("case", "case-file", "episode/case_file.html", {"tabs": tabs}, inside=inside)


def old_case_dialog(episode: EpisodeView, id: str) -> Panel | None:
    past = next((one for one in episode.past if one.solution and id == f"old-case-{one.entries[0]}"), None)
    return Panel("dialogs", id, "episode/old_case.html", {"id": id, "past": past}) if past else None


def in_a_word(question: QuestionView) -> str:
    """The second question can be a why or a how."""
    first = question.text.partition(" ")[0]
    return first if first in ("Why", "How") else question.key.capitalize()
