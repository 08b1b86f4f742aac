"""Which part of a view each panel of the page is drawn from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from homeroom.games.hibrid.model.foe import CALIBRES
from homeroom.games.hibrid.views.aspect_prompts import AspectPrompt
from homeroom.games.hibrid.views.character_moves import aspect_moves, declaring_moves, reroll_moves
from homeroom.games.hibrid.views.characters import Dossier, Sheet
from homeroom.games.hibrid.views.inputs import difficulty_input
from homeroom.games.hibrid.views.moves import staging_moves
from homeroom.games.hibrid.views.seat import DirectorView, StudentView
from homeroom.table.core.model import remembered, stamp
from homeroom.table.views.panels import Panel
from homeroom.table.views.prompts import InputChoice, Option
from homeroom.table.views.seat import View

_ROLLER = ("attempt", "attack", "first_aid", "use_aspect", "reroll", "ask_opening", "declare_actions")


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
    """Any change to a sheet can change a chance, or what a Jaunt takes back."""
    return _play(view).rules, _sheets(view)


def entry_tools(view: View) -> dict[str, str]:
    """A button for each character whom this seat can send back to an entry."""
    entries = (prompt.entry for prompt in view.prompts if isinstance(prompt, AspectPrompt) and prompt.entry)
    tools = {f"sent:{entry}": "This Jaunt has been sent to the Director." for entry in entries}
    users = _by("character", view.moves_of("use_aspect"))
    for sheet in _sheets(view):
        if sheet.id in users and sheet.gift and sheet.gift.effect == "rewind":
            tools[sheet.id] = f"Jaunt back to this, for {sheet.name}" if view.me.is_gm else "Jaunt back to this"
    return tools


def panels(view: View) -> Iterator[Panel]:
    play = _play(view)
    yield from _players(view, play) if isinstance(play, StudentView) else _directors(view, play)
    if play.readings:
        context = {"readings": play.readings, "moves": _by("insight", view.moves_of("unpin")), "is_gm": view.me.is_gm}
        yield Panel("side", "pinned", "readings.html", context)


def _players(view: View, play: StudentView) -> Iterator[Panel]:
    setting, mine = play.setting, {sheet.id for sheet in play.characters}
    vitals = {"characters": play.characters, "me": view.me, "rules": play.rules}
    yield Panel("status", "vitals", "player/vitals.html", vitals)
    if play.round:
        turns = {"round": play.round, "order": play.order, "moves": view.moves_of("end_turn")}
        yield Panel("scene", "turns", "player/turns.html", turns)
    if play.ready_made is not None:
        builder = {"me": view.me, "setting": setting, "ready_made": view.moves_of("build")}
        yield Panel("stage", "builder", "player/builder.html", builder)
    basis, moves = (play.rules, play.attempts_against, play.order), _by("character", view.moves_of(*_ROLLER))
    for sheet in play.characters:
        roller = {
            "me": sheet,
            "moves": moves[sheet.id],
            "npcs": {figure.id for figure in play.figures if figure.is_npc},
            "conditions": {figure.id: figure.condition for figure in play.figures},
            "setting": setting,
            "alone": len(mine) == 1,
            "scene": stamp(view.scene),
        }
        yield Panel("stage", f"roller-{sheet.id}", "player/roller.html", roller, basis)
        yield Panel("side", f"sheet-{sheet.id}", "player/sheet.html", {"me": sheet, "setting": setting})
    others = tuple(figure for figure in play.figures if figure.id not in mine)
    people = {"figures": others, "rumours": play.rumours, "setting": setting}
    yield Panel("side", "people", "player/people.html", people)


def _directors(view: View, play: DirectorView) -> Iterator[Panel]:
    setting = play.setting
    session = {"session": play.session, "in_session": play.in_session, "round": play.round, "setting": setting}
    yield Panel("status", "session", "director/session.html", session)
    turns = {
        "round": play.round,
        "order": play.order,
        "bleeding": [dossier.name for dossier in play.cast if dossier.bleeding],
        "has_cast": bool(play.cast),
        "moves": view.moves_of("roll_order", "end_turns", "end_turn", "next_round", "give_turn"),
    }
    yield Panel("stage", "turns", "director/turns.html", turns)
    on_stage: list[Dossier] = []
    others: list[Dossier] = []
    for dossier in play.cast:
        (on_stage if dossier.is_npc and dossier.place == "scene" else others).append(dossier)
    staging = _by("character", view.moves_of("surprise", "leave"))
    npcs = {"npcs": [(npc, staging[npc.id]) for npc in on_stage], "adding": view.moves_of("add_npc")}
    yield Panel("stage", "npcs", "director/npcs.html", {**npcs, "setting": setting})
    ledger = {
        "owing": [dossier for dossier in play.cast if dossier.negative_ite],
        "complications": play.complications,
        "spending": _by("character", view.moves_of("complicate")),
        "telling": _by("complication", view.moves_of("tell_complication")),
    }
    yield Panel("stage", "ledger", "director/ledger.html", ledger)
    calling = {
        "difficulty": play.difficulty,
        "has_cast": bool(play.cast),
        "moves": view.moves_of("call_for_roll", "set_difficulty", "judge_each", "rest", "end_session"),
    }
    yield Panel("stage", "calling", "director/calling.html", calling)
    cast = {"players": view.players, "online": view.desk.online if view.desk else (), "rules": play.rules}
    yield Panel("side", "cast", "cast_list.html", {**cast, "cast": tuple(others)})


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
        "line_up": {"calibres": tuple(CALIBRES)},
        "build": {"ready_made": play.ready_made},
        "house_rules": {"rules": play.rules, "has_cast": bool(play.cast)},
    }
    bases = {"act": (play.rules, play.difficulty), "line_up": (play.cast, play.rules)}
    for name, context in contexts.items():
        template = f"director/{name}.html"
        yield Panel("dialogs", name.replace("_", "-"), template, {**context, "setting": setting}, bases.get(name))
    difficulty = difficulty_input(setting)
    for dossier in play.cast:
        about = {"person": dossier, "setting": setting, "moves": _stand_in(dossier)}
        sheet = {**about, "players": players, "difficulty": difficulty}
        yield Panel("dialogs", f"about-{dossier.id}", "director/dossier.html", sheet)
        if dossier.gift:
            # Its moves list the whole cast, so they are made only for the dialog that is drawn.
            aspect = {**about, "people": people, "aspect_moves": aspect_moves}
            yield Panel("dialogs", f"aspect-{dossier.id}", "director/aspect.html", aspect)
