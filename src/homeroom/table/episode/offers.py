"""What a player may do in an episode. Commands are checked against these options, so each rule is here once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, get_args

from homeroom.table.core.act import Act, why_no_rolling
from homeroom.table.core.casebook import Level
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.spelling import loosely, matching
from homeroom.table.core.state import Seat, State, Table
from homeroom.table.core.story import S, Story
from homeroom.table.episode.hooks import EpisodeRules, Hosted, game_of, hooks, rules_of
from homeroom.table.episode.known_words import as_asked
from homeroom.table.episode.leads import clue_to_show, lead_to, open_leads, topic_label
from homeroom.table.episode.party import MOVES_A_STOP, characters_of, party
from homeroom.table.episode.progress import is_untried, now
from homeroom.table.episode.rollers import Rollers
from homeroom.table.files import toml
from homeroom.table.story.case.case import Person, cards_of, mysteries
from homeroom.table.story.case.parts import NIGHT, QUESTIONS, SECRET, MysteryPart
from homeroom.table.story.people.characters import names_in_play
from homeroom.table.views.prompts import Blocked, ChoiceInput, Option, choices, option

NEW, STARTER, SCENES = "new", "starter", "scenes"
"""What can be played, besides a mystery on the desk, which goes by its card's id."""

Regrets = list[tuple[Any, Sequence[Option]]]


def _choice(name: str, label: str, values: Iterable[str], default: str | None = None) -> ChoiceInput:
    return ChoiceInput(name=name, label=label, default=default, choices=choices((value, value) for value in values))


def kept_out(rules: EpisodeRules[Any], state: State[Any]) -> dict[str, str | None]:
    """Each line and veil, with the topic that it is understood as. A veil is kept out as a line is."""
    topics = rules.topics(state.story.casebook.stock) if state.table.boundaries else ()
    return {boundary.text: matching(boundary.text, topics) for boundary in state.table.boundaries}


@cache
def _starters_card(starter: Path) -> dict[str, Any]:
    cards = toml.parse(starter.read_text("utf-8")).get("cards", [])
    return next((card for card in cards if "who" in card.get("part", {})), {})


def adventures(game: Hosted, state: State[Any]) -> dict[str, str]:
    """Their titles. What the host has brought comes first."""
    story, ticked = state.story, set(kept_out(rules_of(game), state).values())
    played = {past.title for past in story.casebook.past}
    heads = [(card.id, card.title, card.part) for card in mysteries(story.notes.values())]
    found = {SCENES: "The prepared scenes"} if not heads and any(not s.played for s in story.scenes.values()) else {}
    starter = _starters_card(game.starter) if game.starter else {}
    if starter and loosely(starter["title"]) not in {loosely(title) for _, title, _ in heads}:
        heads.append((STARTER, starter["title"], starter["part"]))
    cards = story.notes.values()
    drafts = {head.id for head in mysteries(cards) if game.problems_with(story, cards_of(head, cards))}
    for key, title, part in heads:
        if key == STARTER:
            found[NEW] = "A new mystery"
        is_kept_out = any(matching(topic, filter(None, ticked)) for topic in MysteryPart.model_validate(part).topics)
        if title not in played and key not in drafts and not is_kept_out:
            found[key] = title
    return found | {NEW: "A new mystery"}


def plans(game: Hosted, state: State[Any], seat: Seat) -> list[Option]:
    """What this seat can propose for the whole party."""
    story, book = state.story, state.story.casebook
    if not book.playing:
        return [_beginning(game, state, seat)] if state.table.has_no_gm and characters_of(story, seat.id) else []
    if book.in_a_fight:
        return [option("Run for it", "run_away")]
    _, case, progress = here = now(story)
    if progress.phase == "opening" or (progress.phase == "stop" and case.is_only_scenes):
        return [option("Take the case" if progress.phase == "opening" else "Go on", "go_on", main=True)]
    if progress.phase != "stop":
        return []
    asked = [_choice(key, as_asked(case, key), case.mystery.riddle(key).names) for key in QUESTIONS]
    accuse = option("Make the accusation", "accuse", *asked, main=here.time_is_up)
    return [accuse] if here.time_is_up else [*_trips(story), *_breaks(state, seat), accuse]


def _beginning(game: Hosted, state: State[Any], seat: Seat) -> Option:
    offered, last = adventures(game, state), state.story.casebook.episode
    adventure, how_hard = next(iter(offered)), last.level if last else "normal"
    if (vote := state.story.casebook.plans.get(seat.id)) and vote.kind == "begin_episode":
        adventure, how_hard = vote.adventure if vote.adventure in offered else adventure, vote.level
    levels = choices((level, level.title()) for level in get_args(Level))
    return option(
        "Start the next episode" if last else "Start the episode",
        "begin_episode",
        ChoiceInput(name="adventure", label="Which", default=adventure, choices=choices(offered.items())),
        ChoiceInput(name="level", label="How hard", default=how_hard, choices=levels),
        main=True,
    )


def trip_label(story: Story[Any], place: str) -> str:
    progress = now(story).progress
    if place != progress.place:
        return f"Go: {place}"
    return f"Stay longer, for more moves ({'your free trip' if progress.free_trips else '1 tick'})"


def _trips(story: Story[Any]) -> Iterator[Option]:
    _, case, progress = now(story)
    pointed_to = {case.place_of(clue) for clue in open_leads(story)}
    for place in case.places:
        if place not in progress.lost or any(person.title not in progress.lost for person in case.people_at(place)):
            stay = option(trip_label(story, place), "go", main=place in pointed_to, place=place)
            yield stay.unless("You still have moves here." if place == progress.place and progress.moves > 0 else None)


def can_hang_out(story: Story[Any]) -> bool:
    _, case, progress = here = now(story)
    has_scenes = any(event.part.at is None and title not in progress.happened for title, event in case.events.items())
    return has_scenes and not here.time_is_up


def _breaks(state: State[Any], seat: Seat) -> Iterator[Option]:
    story, case, members = state.story, now(state.story).case, party(state)
    for character in characters_of(story, seat.id)[:1] if can_hang_out(story) else ():
        if others := [member for member in members if member.id != character.id]:
            names = choices((member.id, member.name) for member in (character, *others))
            whose = ChoiceInput(name="character", label="Whose scene is it?", default=character.id, choices=names)
            yield option("Hang out", "hang_out", whose)
        else:
            yield option("Hang out", "hang_out", character=character.id)
    aims = [("all", "All three questions"), *((key, as_asked(case, key)) for key in QUESTIONS)]
    aim = ChoiceInput(name="question", label="About", default="all", choices=choices(aims))
    yield option("Ask for a hint", "ask_hint", aim)


def why_no_move(state: State[Any], character: str) -> str | None:
    """For a move that takes one of the stop's."""
    _, case, progress = now(state.story)
    if progress.moves <= 0 and not case.is_only_scenes:
        return "There are no moves left at this stop."
    if len(members := party(state)) > MOVES_A_STOP and character in progress.moved:
        return "In a party this big it is one move each." if {m.id for m in members} - {*progress.moved} else None
    return None


def people_here(story: Story[Any]) -> list[Person]:
    _, case, progress = now(story)
    return [person for person in case.people_at(progress.place) if person.title not in progress.lost]


def spots_by_lead(story: Story[Any], labels: Iterable[str]) -> dict[str, str]:
    """Spots of this stop, each with its words in a list. Those that a lead points to are first, and say so."""
    led = {clue.part.spot for clue in open_leads(story) if clue.part.source == now(story).progress.place}
    ordered = sorted(labels, key=lambda label: label not in led)
    return {label: f"A lead: {label}" if label in led else label for label in ordered}


def why_busy(story: Story[Any]) -> str | None:
    if (move := now(story).progress.move) is None:
        return None
    mover = story.cast.get(move.character)
    return f"Another move is being settled: {mover.name}’s." if mover else "Another move is being settled."


def _hearing_label(story: Story[Any], name: str) -> str:
    """A lead to someone has no button until they have been heard, so this one says that it is the way there."""
    label = f"Ask {name} about the night"
    leads = {lead_to(story, clue) for clue in open_leads(story) if clue.part.source == name}
    return f"{label} (first step of your lead)" if leads and label not in leads else label


def stop_moves(rules: EpisodeRules[Any], state: State[Any], seat: Seat) -> Iterator[Option]:
    story = state.story
    if story.casebook.phase != "stop":
        return
    mine = characters_of(story, seat.id)
    busy = why_busy(story) or ("The game is paused." if state.table.paused else None)
    able = [character for character in mine if rules.is_able(story, character.id)]
    ready = [character for character in able if not why_no_move(state, character.id)]
    for actor in (able or mine)[:1]:
        down = None if able else f"{actor.name} is down."
        for person in people_here(story):
            if person.title not in now(story).progress.heard:
                fields = {"character": actor.id, "person": person.title, "about": NIGHT}
                label = _hearing_label(story, person.title)
                yield option(label, "ask_about", kind="hear", main=True, **fields).unless(busy or down)
        why_not = busy or down or (None if ready else why_no_move(state, actor.id))
        yield from (move.unless(why_not) for move in _costly_moves(story, Rollers(rules, state, ready or [actor])))
    for character in able:
        yield from (
            move if isinstance(move, Blocked) else move.unless(busy) for move in rules.powers(state, character.id)
        )


def _costly_moves(story: Story[Any], rollers: Rollers) -> Iterator[Option]:
    _, case, progress = now(story)
    leads = {(clue.part.source, clue.part.spot or clue.part.about) for clue in open_leads(story)}
    place = case.places.get(progress.place) if progress.place not in progress.lost else None
    for spot in place.part.spots if place else ():
        if is_untried(story, kind="look", person=progress.place, subject=spot.label):
            yield rollers.look(spot, is_lead=(progress.place, spot.label) in leads)
    for person in (person for person in people_here(story) if person.title in progress.heard):
        yield from _talk(story, person, rollers.actors[0].id)
        if person.title not in progress.opened and is_untried(story, kind="lean", person=person.title):
            yield rollers.lean(person, is_lead=(person.title, SECRET) in leads)
    yield rollers.try_something()


def _talk(story: Story[Any], person: Person, character: str) -> Iterator[Option]:
    _, case, progress = now(story)
    name = person.title
    everything = (*(other for other in case.people if other != name), "what", "where", *progress.found)
    topics = [topic for topic in everything if is_untried(story, kind="ask_about", person=name, subject=topic)]
    pointed_to = {clue.part.about: clue for clue in open_leads(story) if clue.part.source == name}
    for topic in (topic for topic in pointed_to if topic in topics):
        label = lead_to(story, pointed_to[topic])
        yield option(label, "ask_about", kind="follow", main=True, character=character, person=name, about=topic)
    if (secret := pointed_to.get(SECRET)) and (shown := clue_to_show(story, secret)):
        label = lead_to(story, secret)
        yield option(label, "show", kind="follow", main=True, character=character, person=name, clue=shown)
    if topics:
        about = ChoiceInput(name="about", label="About", choices=choices((t, topic_label(case, t)) for t in topics))
        yield option(f"Ask {name}", "ask_about", about, character=character, person=name)
    clues = [clue for clue in progress.found if is_untried(story, kind="show", person=name, subject=clue)]
    if clues and name not in progress.opened:
        yield option(f"Show {name} a clue", "show", _choice("clue", "Which", clues), character=character, person=name)


def regrets(rules: EpisodeRules[Any], state: State[Any]) -> Regrets:
    """The characters whom the story waits for, each with their ways to take back what has just happened."""
    if not state.story.casebook.playing or (progress := now(state.story).progress).stands:
        return []
    members = [member for member in party(state) if member.id not in progress.let_stand_by]
    if progress.move and progress.move.won is False:
        found = [(member, rules.second_chances(state, member.id, "roll")) for member in members]
    elif progress.phase == "accused" and not progress.accused[1:] and not progress.move:
        found = [(member, rules.second_chances(state, member.id, "accusation")) for member in members]
    else:
        return []
    return [(member, options) for member, options in found if options]


def second_chances(rules: EpisodeRules[Any], state: State[Any], seat: Seat) -> list[Option]:
    return [way for member, ways in regrets(rules, state) if seat.id in member.players for way in ways]


def gathering_moves(game: Hosted, state: State[Any], seat: Seat) -> Iterator[Option]:
    table, story, rules = state.table, state.story, rules_of(game)
    ticked = set(kept_out(rules, state).values())
    if topics := [topic for topic in rules.topics(story.casebook.stock) if topic not in ticked]:
        keep_out = option("Keep a topic out", "add_boundary", _choice("text", "Which", topics), kind="keep_out")
        yield keep_out.but(command={**keep_out.command, "kind": "line"})
    if _is_alone(table, seat) and len(characters_of(story, seat.id)) == 1:
        taken = names_in_play(table, story) | {other.name.casefold() for other in table.seats.values()}
        names = (str(build.command["name"]) for build in game.ready_made(story))
        if free := [name for name in names if name.casefold() not in taken]:
            yield option("Bring a best friend", "bring_friend", _choice("name", "Who", free, free[0]))


def _is_alone(table: Table, seat: Seat) -> bool:
    return [other.id for other in table.present] == [seat.id]


def _is_put_off(game: Hosted, state: State[Any], command: object) -> bool:
    waits = game.episodes is not None and command in game.episodes.only_in_fights
    return waits and state.table.has_no_gm and not state.story.casebook.in_a_fight


def moves(game: Hosted, state: State[Any], seat: Seat, games_own: Iterable[Option]) -> Iterable[Option]:
    if seat.is_gm or not (state.table.has_no_gm or state.story.casebook.playing):
        return games_own
    found = [move for move in games_own if not _is_put_off(game, state, move.command["type"])]
    if seat.away or not seat.holder:
        return found
    if not state.story.casebook.playing:
        found += gathering_moves(game, state, seat)
    paused = why_no_rolling(state.table) if state.table.paused else None
    votes = (plan if isinstance(plan, Blocked) else plan.unless(paused) for plan in plans(game, state, seat))
    # Trying something else never runs out, so it comes after all that does.
    here = sorted(stop_moves(rules_of(game), state, seat), key=lambda move: move.kind == "try_something")
    return [*here, *found, *votes]


def check_not_put_off(act: Act[S], command: str) -> None:
    if act.seat.is_gm or not act.table.has_no_gm or not _is_put_off(game_of(act), act.state, command):
        return
    if all(way.command["type"] != command for way in second_chances(hooks(act), act.state, act.seat)):
        raise Refusal("not_now", "With no GM, that waits for a fight. Until then, use the moves of the stop.")


def check_offered(options: Iterable[Option], command: Mapping[str, object]) -> None:
    def fits(offer: Option) -> bool:
        picks = (field for field in offer.inputs if isinstance(field, ChoiceInput))
        in_bounds = all(command.get(field.name) in [pick.value for pick in field.choices] for field in picks)
        return in_bounds and all(command.get(name) == value for name, value in offer.command.items())

    matches = [offer for offer in options if fits(offer)]
    if not matches:
        raise Refusal("not_on_offer", "That isn’t one of your moves just now. Nothing can be tried twice unchanged.")
    if all(isinstance(offer, Blocked) for offer in matches):
        raise Refusal("not_now", vars(matches[0])["why_not"])
