"""What a deletion does to the rest of the story, in words for the GM."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from homeroom.table.core.cast_member import CastMember
from homeroom.table.core.link_text import unlinked
from homeroom.table.core.memory import Thread
from homeroom.table.core.phrases import read
from homeroom.table.core.prep import Branch, Clock, Note, Question, Scene
from homeroom.table.core.readers import GM, SCREEN
from homeroom.table.core.state import State, Table
from homeroom.table.core.story import Story
from homeroom.table.core.wording import clipped, counted, listed
from homeroom.table.story.case.case import fellows
from homeroom.table.story.case.references import Renaming, renamed
from homeroom.table.story.plot.clocks import gms_title
from homeroom.table.story.plot.links import IN_A_SENTENCE, subject_of
from homeroom.table.story.plot.thread_names import behind_unknown
from homeroom.table.story.plot.ties import name_at_desk
from homeroom.table.story.plot.titles import (
    by_title,
    card_of,
    link_key,
    linked,
    linked_from,
    links_from,
    npc_of,
    title_key,
)

T = TypeVar("T")
_MOST_NAMED = 10


def dependents(before: Story[Any], state: State[Any]) -> list[str]:
    """Of whatever was in that story, and isn't in this state."""
    after = state.story
    cards, scenes = _gone(before.notes, after.notes), _gone(before.scenes, after.scenes)
    cast: list[CastMember] = _gone(before.cast, after.cast)
    return [
        *_of_characters(before, after, cast),
        *_of_links(before, after, cards, cast),
        *_of_cards(after, cards),
        *_of_readers(state.table, after, cards),
        *(words for card in cards if card.part for words in _of_part(before, after, card)),
        *_of_people(before, after, {*(card.id for card in cards), *(character.id for character in cast)}),
        *_of_messages(after, cards, cast),
        *(words for scene in scenes for words in _of_scene(after, scene)),
        *(words for clock in _gone(before.clocks, after.clocks) for words in _of_clock(before, clock)),
    ]


def deleted(before: Story[Any], after: Story[Any]) -> str:
    """The names of whatever was in one story, and isn't in the other."""
    cast: list[CastMember] = _gone(before.cast, after.cast)
    names = [card.heading for card in _gone(before.notes, after.notes)] + [one.name for one in cast]
    names += (scene.title for scene in _gone(before.scenes, after.scenes))
    names += (clock.title for clock in _gone(before.clocks, after.clocks))
    return _some(dict.fromkeys(names))


def _gone(before: Mapping[str, T], after: Mapping[str, T]) -> list[T]:
    return [thing for id, thing in before.items() if id not in after]


def _some(names: Iterable[str]) -> str:
    quoted = [f"“{unlinked(name)}”" for name in names]
    return listed([*quoted[:_MOST_NAMED], f"{len(quoted) - _MOST_NAMED} more"] if quoted[_MOST_NAMED:] else quoted)


def _of_characters(before: Story[Any], after: Story[Any], gone: Sequence[CastMember]) -> Iterator[str]:
    if gone:
        yield f"This deletes the {'sheets' if gone[1:] else 'sheet'} of {_some(one.name for one in gone)}."
    if cards := [card.title for one in gone if (card := card_of(before, one))]:
        yield f"The desk keeps the {'cards' if cards[1:] else 'card'} {_some(cards)}."
    ids = {one.id for one in gone}
    if any(met.character in ids for met in after.notebook.people.values()):
        yield "Players keep what they have learned."


def _of_links(before: Story[Any], after: Story[Any], cards: Sequence[Note], cast: Sequence[CastMember]) -> list[str]:
    """A link to someone who has a card leads to the card, whatever becomes of their sheet."""
    cardless = {link_key(one.name) for one in cast} - by_title(before).keys()
    ids, keys = {card.id for card in cards}, {title_key(card) for card in cards} | cardless
    headings: list[tuple[Note | Scene, str]] = [(card, card.heading) for card in after.notes.values()]
    headings += [(scene, scene.title) for scene in after.scenes.values()]
    broken: dict[str, dict[str, str]] = {}
    for item, heading in headings:
        for key in sorted(links_from(item) & keys):
            if key in cardless or ((target := linked_from(before, item, key)) and target.id in ids):
                where = "to another card of the same title" if key in by_title(after) else _without_a_card(after, key)
                broken.setdefault(where, {})[item.id] = heading
    for id, heading, words in _still_to_come(after):
        for key in sorted(keys.intersection(linked(words)) - by_title(after).keys()):
            broken.setdefault(_without_a_card(after, key), {})[id] = heading
    return [f"Links from {_some(sources.values())} will lead {where}." for where, sources in broken.items()]


def _of_cards(after: Story[Any], gone: Sequence[Note]) -> Iterator[str]:
    ids = {card.id for card in gone}
    if scenes := [scene.title for scene in after.scenes.values() if ids.intersection(scene.cards)]:
        subject = "Its cards" if gone[1:] else "It"
        yield f"{subject} will be missing from the {'scenes' if scenes[1:] else 'scene'} {_some(scenes)}."
    if npcs := [npc.name for card in gone if (npc := npc_of(after, card)) and not card_of(after, npc)]:
        yield f"{_some(npcs)} will stay in the cast, with no card."


def _without_a_card(story: Story[Any], key: str) -> str:
    link = IN_A_SENTENCE.search(f"[[{key}]]")
    name, kind = subject_of(story, link, SCREEN, ()) if link else (None, None)
    if name and kind == "person":
        return f"to no card, but players will still read “{name}” there"
    is_in_cast = any(link_key(member.name) == key for member in story.cast.values())
    return "to no card, but will name that person once players have met them" if is_in_cast else "nowhere"


def _is_posed_as(prepared: Question, posed: Question) -> bool:
    """Posing turns links into the names that players know, but leaves the consequences as they were written."""
    ours, theirs = ([branch.consequence for branch in one.options] for one in (prepared, posed))
    return prepared.text == posed.text or ("[[" in prepared.text and ours == theirs)


def _still_to_come(story: Story[Any]) -> Iterator[tuple[str, str, str]]:
    """The id, heading and words of each clock and choice that has something left to tell.

    A choice goes by its heading, so that one which is both prepared and posed is named once.
    """
    for clock in story.clocks.values():
        yield clock.id, clock.title, "\n".join((clock.title, *clock.words[clock.filled :]))
    prepared = [question for scene in story.scenes.values() for question in scene.choices]
    for choice in story.choices.values():
        branches = choice.options if choice.chosen is None else (choice.options[choice.chosen],)
        if not choice.came_of_it:
            text = next((one.text for one in prepared if _is_posed_as(one, choice)), choice.text)
            heading = clipped(unlinked(text), 60)
            yield heading, heading, "\n".join(branch.consequence for branch in branches)
    # One that has been asked is asked again if its scene is started again.
    for question in prepared:
        words = (words for branch in question.options for words in (branch.text, branch.consequence))
        heading = clipped(unlinked(question.text), 60)
        yield heading, heading, "\n".join((question.text, *words))


def _of_readers(table: Table, story: Story[Any], gone: Sequence[Note]) -> Iterator[str]:
    holders = {seat for seat, held in story.notebook.cards.items() if any(card.id in held for card in gone)}
    if names := ["Everyone"] if SCREEN in holders else [seat.name for seat in table.players if seat.id in holders]:
        yield f"{listed(names)} will keep what they were told."


def _of_part(before: Story[Any], after: Story[Any], card: Note) -> Iterator[str]:
    mystery = fellows(card, before.notes.values())
    if not (left := [other for other in mystery if other.id in after.notes]):
        return
    if card is mystery[0]:
        yield f"Its mystery can’t be played without it, which leaves {counted(len(left), 'card')} with none."
        return
    naming = [other.title for other in left if renamed(other, Renaming(card.kind, card.title, "")) != other]
    need = f", where {_some(naming)} will still name it" if naming else ""
    yield f"It will be missing from the mystery “{mystery[0].title}”{need}."


def _of_people(before: Story[Any], after: Story[Any], gone: set[str]) -> Iterator[str]:
    fates: dict[bool, list[str]] = {}
    for tie in after.ties.values():
        ends = (tie.source, tie.target)
        source, target = (name_at_desk(before, end) for end in ends)
        if source and target and gone.intersection(ends):
            stays = all(name_at_desk(after, end) for end in ends)
            fates.setdefault(stays, []).append(f"{source} · {tie.words} · {target}")
    for stays, ties in fates.items():
        fate = "stay, as a player has heard of that person. A secret tie stays secret" if stays else "go too"
        yield f"The {'ties' if ties[1:] else 'tie'} {_some(ties)} will {fate}."


def _of_messages(story: Story[Any], cards: Sequence[Note], cast: Sequence[CastMember]) -> Iterator[str]:
    ids, npcs = {*(card.id for card in cards), *(one.id for one in cast)}, [one.name for one in cast if one.is_npc]

    def is_theirs(thread: Thread) -> bool:
        """An NPC's thread may go by the id of their card, or of an unknown sender."""
        names = (*(read(end.name, GM) for end in thread.parties), *thread.behind.values())
        by_name = (name == npc or name.startswith(behind_unknown(npc, "")) for name in names for npc in npcs)
        return any(end.id in ids for end in thread.parties) or any(by_name)

    if any(map(is_theirs, story.threads.values())):
        yield "Private messages to and from them will stay."


def _of_scene(story: Story[Any], scene: Scene) -> Iterator[str]:
    title = unlinked(scene.title)

    def instead(branch: Branch, due: int = 0) -> str:
        session, option = due or branch.session, clipped(unlinked(branch.text), 60)
        when = f"session {session}" if session else "the session after it is picked"
        return f"The consequence of “{option}” will come back in {when}, and not in “{title}”."

    if scene.id == story.running:
        yield f"“{title}” is being played. Its notes and cards will leave your stage, and its people will stay."
    questions = (question for other in story.scenes.values() for question in other.choices)
    prepared = (one for one in questions if not any(_is_posed_as(one, posed) for posed in story.choices.values()))
    undecided = (*prepared, *(choice for choice in story.choices.values() if choice.chosen is None))
    branches = [(branch, 0) for question in undecided for branch in question.options]
    for choice in story.choices.values():
        if choice.chosen is not None and not choice.came_back:
            branches.append((choice.options[choice.chosen], choice.due))
    # A choice that has been made is last, and stands for the prepared one that it came from.
    waiting = (pair for pair in branches if pair[0].scene == scene.id and pair[0].consequence)
    yield from {(branch.text, branch.consequence): instead(branch, due) for branch, due in waiting}.values()


def _of_clock(story: Story[Any], clock: Clock) -> Iterator[str]:
    if clock.shown:
        yield f"The clock “{gms_title(clock)}” will disappear for the players too."
    if (episode := story.casebook.playing) and episode.progress.clock == clock.id:
        yield "The episode’s time will still run out, with no clock to show it."
    untold = sum(cue.clock == clock.id for cue in story.cues.values())
    if waiting := untold + sum(map(bool, clock.words[clock.filled :])):
        yield f"“{gms_title(clock)}” has untold words for {counted(waiting, 'segment')}. They will be deleted too."
