"""Which part of a view each panel of the page is drawn from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from homeroom.games.hibrid.model.foe import CALIBRES
from homeroom.games.hibrid.model.genre import VITALITY
from homeroom.games.hibrid.views.aspect_prompts import AspectPrompt
from homeroom.games.hibrid.views.character_moves import aspect_moves, declaring_moves, reroll_moves
from homeroom.games.hibrid.views.characters import Dossier, Figure, Sheet, lasting
from homeroom.games.hibrid.views.inputs import difficulty_input
from homeroom.games.hibrid.views.moves import staging_moves
from homeroom.games.hibrid.views.seat import DirectorView, StudentView, Turn
from homeroom.table.core.model import remembered, stamp
from homeroom.table.core.spelling import matching
from homeroom.table.story.plot.titles import link_key
from homeroom.table.views.characters import Named
from homeroom.table.views.desk import NoteView, people_cards
from homeroom.table.views.panels import Panel, Stage
from homeroom.table.views.prompts import ChoiceInput, InputChoice, Option
from homeroom.table.views.seat import View

_ROLLER = ("attempt", "attack", "first_aid", "use_aspect", "ask_opening", "declare_actions")
_ANGSTS = (*VITALITY.extras.angsts, *(premade.angst for premade in VITALITY.premades))
"""Those that the Substitute has scenes for, whatever the genre."""


def _play(view: View) -> StudentView | DirectorView:
    assert isinstance(view.play, StudentView | DirectorView)
    return view.play


def _sheets(view: View) -> tuple[Sheet, ...]:
    play = _play(view)
    return play.characters if isinstance(play, StudentView) else play.cast


def _by(field: str, moves: Iterable[Option]) -> dict[object, list[Option]]:
    """Grouped by one field of their commands."""
    groups: dict[object, list[Option]] = defaultdict(list)
    for move in moves:
        groups[move.command[field]].append(move)
    return {**groups}


def preview_basis(view: View) -> object:
    """Any change to a sheet can change a chance, or what a Jaunt takes back. So can what comes of a choice.

    While a Jaunt to a choice waits, any new entry may be one more that could unhappen.
    """
    is_going_back = any(option.kind == "reopen_choice" for prompt in view.prompts for option in prompt.options)
    return _play(view).rules, _sheets(view), view.notebook.choices, view.log if is_going_back else None


def entry_tools(view: View) -> dict[str, str]:
    """A button for each character whom this seat can send back to an entry."""
    entries = (prompt.entry for prompt in view.prompts if isinstance(prompt, AspectPrompt) and prompt.entry)
    sent = "This Jaunt is waiting for your answer." if view.me.is_gm else "This Jaunt has been sent to the Director."
    tools = {f"sent:{entry}": sent for entry in entries}
    users = _by("character", view.moves_of("use_aspect"))
    for sheet in _sheets(view):
        if sheet.id in users and sheet.gift and sheet.gift.effect == "rewind":
            tools[sheet.id] = f"Jaunt back to this, for {sheet.name}" if view.me.is_gm else "Jaunt back to this"
    # A choice's line looks like any other, so the entries that made one are named.
    made = (choice.entry for choice in view.notebook.choices if choice.chosen is not None)
    return tools and tools | {f"choice:{entry}": "" for entry in made}


def stage(view: View) -> Stage:
    """The dice are out while turns are being taken."""
    play = _play(view)
    voices = [sheet for sheet in _sheets(view) if not sheet.finished and sheet.is_npc == view.me.is_gm]
    figures: Sequence[Figure] = (
        play.figures if isinstance(play, StudentView) else [person for person in play.cast if person.place == "scene"]
    )
    named, draws = list(map(_named, voices)), (*_ROLLER, "end_turn", "unpin")
    order = _turns_shown(play) if isinstance(play, StudentView) else play.order
    in_turns, done = play.round is not None, [turn.id for turn in order if turn.done and not turn.out]
    acting = next((turn.id for turn in play.order if not turn.done), None)
    return Stage(figures, named, in_turns, has_dossiers=view.me.is_gm, draws=draws, have_acted=done, acting=acting)


@remembered
def _named(sheet: Sheet) -> Named:
    return Named(id=sheet.id, name=sheet.name)


def between_rolls(view: View) -> View:
    """Without the failed rolls that Ité could buy again."""
    play, sheets = _play(view), tuple(map(lasting, _sheets(view)))
    moves = tuple([move for move in view.moves if move.kind != "reroll"])
    return view.but(play=play.but(cast=sheets) if view.me.is_gm else play.but(characters=sheets), moves=moves)


def roll_panels(view: View) -> Iterator[Panel]:
    if isinstance(play := view.play, StudentView):
        for sheet in (sheet for sheet in play.characters if sheet.reroll):
            slot = f"second-chance-{sheet.id}"
            for reroll in _by("character", view.moves_of("reroll")).get(sheet.id, ()):
                context = {"character": sheet.id, "failed": sheet.reroll, "reroll": reroll}
                context["whose"] = f"{sheet.name}’s" if play.characters[1:] else "Your"
                yield Panel(slot, slot, "player/second_chance.html", context)


def panels(view: View) -> Iterator[Panel]:
    play = _play(view)
    yield from _players(view, play) if isinstance(play, StudentView) else _directors(view, play)
    if play.readings:
        context = {"readings": play.readings, "moves": _by("insight", view.moves_of("unpin")), "is_gm": view.me.is_gm}
        yield Panel("side", "pinned", "readings.html", context)


def _turns_shown(play: StudentView) -> Sequence[Turn]:
    """A foe who is being talked down only listens, and has no turn to show."""
    if play.standoff is None or play.standoff.rounds_left is not None:
        return play.order
    foes = {figure.id for figure in play.figures if figure.is_npc}
    return [turn for turn in play.order if turn.id not in foes]


def _asked_to_give_aid(view: View) -> set[object]:
    """The characters who have first aid among the ways to take their turn, and so need no card for it."""
    return {*_by("character", (way for prompt in view.prompts for way in prompt.options if way.kind == "first_aid"))}


def _players(view: View, play: StudentView) -> Iterator[Panel]:
    setting, mine = play.setting, {sheet.id for sheet in play.characters}
    vitals = {"characters": play.characters, "me": view.me, "rules": play.rules}
    yield Panel("status", "vitals", "player/vitals.html", vitals)
    if mine:
        yield Panel("dialogs", "stun-and-phys", "player/stun_and_phys.html", {"rules": play.rules})
    if play.round:
        turns = {"round": play.round, "order": _turns_shown(play), "moves": view.moves_of("end_turn")}
        yield Panel("stage", "turns", "player/turns.html", turns)
    if play.ready_made is not None:
        builder = {"me": view.me, "setting": setting, "ready_made": view.moves_of("build"), "lost": play.lost}
        yield Panel("stage", "builder", "player/builder.html", {**builder, "has_no_gm": view.has_no_gm})
    basis, moves = (play.rules, play.attempts_against, play.order), _by("character", view.moves_of(*_ROLLER))
    for sheet in play.characters:
        own = {"me": sheet, "moves": moves.get(sheet.id, [])}
        roller = {**own, "setting": setting, "alone": len(mine) == 1, "scene": stamp(view.scene)}
        roller["against"] = play.attempts_against
        if sheet.id in _asked_to_give_aid(view):
            roller["moves"] = [move for move in moves.get(sheet.id, ()) if move.kind != "first_aid"]
        if sheet.id in moves:
            yield Panel("stage", f"roller-{sheet.id}", "player/roller.html", roller, basis)
            yield Panel("dialogs", f"gifts-{sheet.id}", "player/gifts.html", own, basis)
        on_sheet = {"me": sheet, "setting": setting, "has_no_gm": view.has_no_gm}
        on_sheet["kinds"] = {move.kind for move in moves.get(sheet.id, ())} & {"use_aspect", "ask_opening"}
        on_sheet["has_own_angst"] = view.has_no_gm and bool(sheet.angst) and not matching(sheet.angst or "", _ANGSTS)
        yield Panel("side", f"sheet-{sheet.id}", "player/sheet.html", on_sheet)
    for figure in play.figures:
        if figure.id not in mine:
            ways = [_facing(sheet, figure, moves.get(sheet.id, [])) for sheet in play.characters if not sheet.out]
            context = {"person": figure, "ways": ways, "setting": setting}
            yield Panel(f"doing-{figure.id}", f"facing-{figure.id}", "player/facing.html", context)


class _Facing(NamedTuple):
    """What one of a player's characters can do to someone."""

    character: Named
    attack: Option | None
    aspect: str | None
    first_aid: Option | None


def _facing(sheet: Sheet, figure: Figure, moves: Sequence[Option]) -> _Facing:
    attack = next((move for move in moves if move.kind == "attack" and move.command.get("target") == figure.id), None)
    is_aimed = any(move.kind == "use_aspect" and move.input("target") for move in moves)
    aid = next((move for move in moves if move.kind == "first_aid" and _can_aim(move, figure)), None)
    return _Facing(_named(sheet), attack, sheet.aspect if is_aimed else None, aid)


def _can_aim(move: Option, figure: Figure) -> bool:
    targets = move.input("target")
    return isinstance(targets, ChoiceInput) and any(choice.value == figure.id for choice in targets.choices)


def _card(view: View, dossier: Dossier) -> NoteView | None:
    return people_cards(view.desk).get(link_key(dossier.name)) if view.desk and dossier.is_npc else None


def _directors(view: View, play: DirectorView) -> Iterator[Panel]:
    setting = play.setting
    session = {"session": play.session, "in_session": play.in_session, "round": play.round, "setting": setting}
    yield Panel("status", "session", "director/session.html", session)
    turns = {
        "round": play.round,
        "order": play.order,
        "bleeding": [dossier.name for dossier in play.cast if dossier.bleeding],
        "owed": sum(max(dossier.unspent_negative_ite, 0) for dossier in play.cast),
        "complications": [
            (dossier.name, twist)
            for twist in play.complications
            for dossier in play.cast
            if dossier.id == twist.character
        ],
        "difficulty": play.difficulty,
        "has_cast": bool(play.cast),
        "moves": view.moves_of("roll_order", "end_turns", "end_turn", "next_round", "give_turn", "call_for_roll"),
        "telling": _by("complication", view.moves_of("tell_complication")),
    }
    yield Panel("stage", "turns", "director/turns.html", turns)
    moves, others = _by("character", view.moves_of("attack", "surprise", "leave")), []
    names = {dossier.id: dossier.name for dossier in play.cast if not dossier.is_npc}
    for dossier in play.cast:
        if dossier.is_npc and dossier.place == "scene":
            context = {"person": dossier, "moves": moves.get(dossier.id, []), "setting": setting, "names": names}
            context["hides"] = card.hides if (card := _card(view, dossier)) else ""
            yield Panel(f"doing-{dossier.id}", f"npc-{dossier.id}", "director/playing.html", context)
        else:
            others.append(dossier)
    yield Panel("extras", "new-faces", "director/extras.html", {"adding": view.moves_of("add_npc")})
    menu = {"moves": view.moves_of("next_round", "rest"), "has_cast": bool(play.cast)}
    yield Panel("menu", "directors-menu", "director/menu.html", menu)
    yield Panel("menu", "last-in-menu", "stage/last_in_menu.html", {"moves": view.moves_of("end_session")})
    cast = {"players": view.players, "online": view.desk.online if view.desk else (), "rules": play.rules}
    yield Panel("side", "cast", "cast_list.html", {**cast, "cast": tuple(others)})
    heroes = (dossier for dossier in others if not dossier.is_npc and not dossier.finished)
    if not play.round and any(hero.stun and hero.stun.current < hero.stun.maximum for hero in heroes):
        yield Panel("side", "resting", "stage/resting.html", {"moves": view.moves_of("rest")})


@remembered
def _choice(dossier: Dossier) -> InputChoice:
    return InputChoice(value=dossier.id, label=dossier.name)


@remembered
def _stand_in(dossier: Dossier) -> list[Option]:
    return [*reroll_moves(dossier), *declaring_moves(dossier), *staging_moves(dossier)]


def dialogs(view: View) -> Iterator[Panel]:
    """In these the Director acts for anyone, backstage or on a phone, and can overrule what would block a move."""
    if not isinstance(play := view.play, DirectorView):
        return
    setting, players = play.setting, view.players
    alive = tuple(dossier for dossier in play.cast if not dossier.finished)
    people = tuple(map(_choice, alive))
    contexts: dict[str, dict[str, object]] = {
        "act": {"cast": alive},
        "order": {"order": play.order, "people": people},
        "npc": {"people": play.people},
        "call": {
            "difficulty": play.difficulty,
            "moves": view.moves_of("call_for_roll", "set_difficulty", "judge_each"),
        },
        "ledger": {
            "owing": [dossier for dossier in play.cast if dossier.unspent_negative_ite > 0],
            "spending": _by("character", view.moves_of("complicate")),
        },
        "line_up": {"calibres": tuple(CALIBRES)},
        "build": {"ready_made": play.ready_made},
        "house_rules": {"rules": play.rules, "has_cast": bool(play.cast)},
    }
    yield Panel("arrivals", "npc-adders", "director/arrivals.html", {"adding": view.moves_of("add_npc")})
    bases = {"act": (play.rules, play.difficulty), "line_up": (play.cast, play.rules)}
    for name, context in contexts.items():
        template = f"director/{name}.html"
        yield Panel("dialogs", name.replace("_", "-"), template, {**context, "setting": setting}, bases.get(name))
    difficulty = difficulty_input(setting)
    seats = {"players": players, "owners": {dossier.seat for dossier in play.cast if not dossier.finished}}
    for dossier in play.cast:
        about = {"person": dossier, "setting": setting, "moves": _stand_in(dossier)}
        sheet = {**about, **seats, "difficulty": difficulty, "card": _card(view, dossier)}
        yield Panel("dialogs", f"about-{dossier.id}", "director/dossier.html", sheet)
        if dossier.gift:
            # Its moves list the whole cast, so they are made only for the dialog that is drawn.
            aspect = {**about, "people": people, "aspect_moves": aspect_moves}
            yield Panel("dialogs", f"aspect-{dossier.id}", "director/aspect.html", aspect)
