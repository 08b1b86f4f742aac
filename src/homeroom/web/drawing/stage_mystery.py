"""What a GM has of a mystery at the table: its people's parts, its scenes and, in an episode, the case file."""

from collections.abc import Iterator

from homeroom.table.core.model import remembered
from homeroom.table.core.prep import Note
from homeroom.table.story.case.case import cards_of, mysteries, mystery_of
from homeroom.table.story.case.in_words import Detail, bullets, links, words_for
from homeroom.table.story.plot.titles import link_key, title_key
from homeroom.table.views.desk import Desk, SceneView, people_cards
from homeroom.table.views.episode import EpisodeView
from homeroom.table.views.panels import Panel


def mystery_in_play(desk: Desk, episode: str | None) -> Note | None:
    if episode:
        return next((head for head in mysteries(desk.notes) if head.title == episode), None)
    gathered = next((scene.cards for scene in desk.scenes if scene.id == desk.running), ())
    return next((mystery_of(card, desk.notes) for card in desk.notes if card.part and card.id in gathered), None)


@remembered
def cards_on_stage(
    desk: Desk, names: tuple[str, ...], episode: str | None
) -> dict[str, tuple[Note | None, list[Detail]]]:
    """Of someone who is in two mysteries, the card from the one that is being played."""
    head = mystery_in_play(desk, episode) if names else None
    own = {title_key(card): card for card in cards_of(head, desk.notes) if card.kind == "person"} if head else {}
    cards = {name: own.get(link_key(name)) or people_cards(desk).get(link_key(name)) for name in names}
    return {name: (card, words_for(card, desk.notes) if card else []) for name, card in cards.items()}


@remembered
def _answers(desk: Desk, episode: str) -> list[Panel]:
    if (head := mystery_in_play(desk, episode)) is None:
        return []
    context = {"title": head.title, "truth": head.secret, "details": words_for(head, desk.notes)}
    return [Panel("script", "the-answers", "stage/answers.html", context)]


@remembered
def scenes_to_pick(desk: Desk) -> list[SceneView]:
    """Those of the mystery that is being run. The players say which comes next."""
    head = mystery_in_play(desk, None)
    own = {card.id for card in cards_of(head, desk.notes)} if head else set()
    return [scene for scene in desk.scenes if not own.isdisjoint(scene.cards)]


def episode_for_the_gm(desk: Desk, episode: EpisodeView) -> Iterator[Panel]:
    if not episode.questions:
        return
    options = [option for question in episode.questions for option in question.options]
    found = {
        "They are at": episode.place and f"[[{episode.place}]]. Moves left: {episode.moves_left}.",
        "Leads": bullets(f"{lead.text} ({lead.place})" for lead in episode.leads),
        "Clues found": links(clue.title for clue in episode.clues) or "None yet.",
        "Accounts heard": links(person.name for person in episode.people if person.account),
        "Caught lying": links(person.name for person in episode.people if person.caught_lying),
        "Crossed out": "; ".join(option.name for option in options if option.tick == "out"),
        "Thought likely": "; ".join(option.name for option in options if option.tick == "likely"),
        "For the showdown": f"Edges: {episode.edges}. Prices: {episode.prices}.",
    }
    details = [Detail(label, text) for label, text in found.items() if text]
    yield Panel("script", "gms-case-file", "stage/case_file.html", {"details": details})
    yield from _answers(desk, episode.title)
