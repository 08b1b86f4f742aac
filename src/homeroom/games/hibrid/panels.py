"""Which part of a view each panel of the page is drawn from."""

from collections.abc import Iterator

from homeroom.games.hibrid.model.foe import CALIBRES
from homeroom.games.hibrid.views.characters import Sheet
from homeroom.games.hibrid.views.seat import DirectorView, StudentView
from homeroom.table.core.model import stamp
from homeroom.table.views.characters import Named
from homeroom.table.views.panels import Panel
from homeroom.table.views.seat import View


def entry_tools(view: View) -> dict[str, str]:
    """A button for each character whom this seat can send back to an entry. The Director's have no phone to do it."""
    play = view.play
    assert isinstance(play, StudentView | DirectorView)
    sent = {f"sent:{use.entry}": "This Jaunt has been sent to the Director." for use in play.uses if use.entry}
    if isinstance(play, StudentView):
        return sent | {one.id: "Jaunt back to this" for one in play.characters if _can_rewind(one)}
    phones = {seat.id for seat in view.seats if seat.has_phone and not seat.away}
    theirs = (one for one in play.cast if one.place == "scene" and not phones & {one.seat, one.lent_to})
    return sent | {one.id: f"Jaunt back to this, for {one.name}" for one in theirs if _can_rewind(one)}


def _can_rewind(one: Sheet) -> bool:
    return one.gift is not None and one.gift.effect == "rewind" and not one.finished


def panels(view: View) -> Iterator[Panel]:
    play = view.play
    assert isinstance(play, StudentView | DirectorView)
    # Any change to a sheet can change a chance or what a Jaunt takes back.
    sheets = play.characters if isinstance(play, StudentView) else play.cast
    common = {"is_gm": view.me.is_gm, "setting": play.setting}
    basis = (play.rules, sheets)
    # One roll of the dice at a time: a Director who plays for several isn't buried in cards.
    later = [roll for roll in play.rolls if roll.mine and roll.stage == "rolling"][1:]
    for roll in (roll for roll in play.rolls if roll.mine and roll not in later):
        yield Panel("prompts", f"task-{roll.id}", "roll.html", {**common, "roll": roll}, basis)
    for use in play.uses:
        yield Panel("prompts", f"use-{use.id}", "use.html", {**common, "use": use}, basis)
    for question in play.questions:
        yield Panel(
            "prompts", f"question-{question.insight}", "question.html", {"question": question, "is_gm": view.me.is_gm}
        )
    for one in play.pinned:
        if one.questions_left and (one.mine or one.asking is None):
            yield Panel("prompts", f"ask-{one.id}", "ask.html", {"insight": one})
    if awaited := [roll for roll in play.rolls if not roll.mine or roll in later]:
        yield Panel("prompts", "awaited", "awaited.html", {**common, "rolls": awaited}, basis)
    yield from _players(view, play) if isinstance(play, StudentView) else _directors(view, play)
    if play.pinned:
        yield Panel("side", "pinned", "pinned.html", {"pinned": play.pinned, "is_gm": view.me.is_gm})


def _players(view: View, play: StudentView) -> Iterator[Panel]:
    setting, mine = play.setting, {one.id for one in play.characters}
    yield Panel(
        "status", "vitals", "player/vitals.html", {"characters": play.characters, "me": view.me, "rules": play.rules}
    )
    for opening in play.openings:
        yield Panel("prompts", f"opening-{opening.id}", "player/opening.html", {"opening": opening})
    if play.round:
        yield Panel("scene", "turns", "player/turns.html", {"round": play.round, "order": play.order, "mine": mine})
    if play.ready_made is not None:
        yield Panel(
            "stage",
            "builder",
            "player/builder.html",
            {"me": view.me, "setting": setting, "ready_made": play.ready_made},
        )
    basis = (play.rules, play.attempts_against, play.order)
    for one in play.characters:
        context = {
            "me": one,
            "figures": tuple(figure for figure in play.figures if figure.id != one.id),
            "setting": setting,
            "why_not": play.why_no_rolling or one.why_no_action,
            "alone": len(mine) == 1,
            "scene": stamp(view.scene),
        }
        yield Panel("stage", f"roller-{one.id}", "player/roller.html", context, basis)
        yield Panel("side", f"sheet-{one.id}", "player/sheet.html", {"me": one, "setting": setting})
    others = tuple(figure for figure in play.figures if figure.id not in mine)
    yield Panel(
        "side", "people", "player/people.html", {"figures": others, "rumours": play.rumours, "setting": setting}
    )


def _directors(view: View, play: DirectorView) -> Iterator[Panel]:
    setting, players = play.setting, view.players
    alive = tuple(one for one in play.cast if not one.finished)
    names = tuple(Named(id=one.id, name=one.name) for one in alive)
    session = {"session": play.session, "in_session": play.in_session}
    by_id = {one.id: one.name for one in play.cast}
    yield Panel("status", "session", "director/session.html", {**session, "round": play.round, "setting": setting})
    for one in (one for one in alive if one.dying):
        yield Panel("prompts", f"dying-{one.id}", "director/dying.html", {"character": one.id, "name": one.name})
    for opening in play.openings:
        context = {"opening": opening, "name": by_id[opening.character]}
        yield Panel("prompts", f"opening-{opening.id}", "director/opening.html", context)
    bleeding = tuple(one.name for one in alive if one.bleeding)
    ordered = {turn.id for turn in play.order}
    outside = [one.id for one in alive if play.round and one.place == "scene" and one.is_npc and one.id not in ordered]
    turns = {"round": play.round, "order": play.order, "names": names, "bleeding": bleeding, "outside": outside}
    yield Panel("stage", "turns", "director/turns.html", turns)
    scene = tuple(one for one in play.cast if one.is_npc and one.place == "scene")
    yield Panel("stage", "npcs", "director/npcs.html", {"npcs": scene, "setting": setting})
    owing = tuple(one for one in play.cast if one.negative_ite)
    yield Panel("stage", "ledger", "director/ledger.html", {"owing": owing, "complications": play.complications})
    calling = {
        "setting": setting,
        "difficulty": play.difficulty,
        "hidden": play.difficulty_hidden,
        **session,
    }
    yield Panel("stage", "calling", "director/calling.html", {**calling, "names": names})
    cast = {"players": players, "online": view.desk.online if view.desk else (), "rules": play.rules}
    yield Panel("side", "cast", "cast_list.html", {**cast, "cast": tuple(one for one in play.cast if one not in scene)})


def dialogs(view: View) -> Iterator[Panel]:
    if not isinstance(play := view.play, DirectorView):
        return
    setting, players = play.setting, view.players
    alive = tuple(one for one in play.cast if not one.finished)
    names = tuple(Named(id=one.id, name=one.name) for one in alive)
    contexts: dict[str, dict[str, object]] = {
        "act": {"cast": alive},
        "npc": {"people": play.people},
        "line_up": {"calibres": tuple(CALIBRES)},
        "build": {"ready_made": play.ready_made},
        "house_rules": {"rules": play.rules, "has_cast": bool(play.cast)},
    }
    bases = {"act": (play.rules, play.difficulty), "line_up": (play.cast, play.rules)}
    for name, context in contexts.items():
        template = f"director/{name}.html"
        yield Panel("dialogs", name.replace("_", "-"), template, {**context, "setting": setting}, bases.get(name))
    for one in play.cast:
        context = {"one": one, "setting": setting, "players": players, "others": names}
        yield Panel("dialogs", f"about-{one.id}", "director/dossier.html", context)
        if one.gift:
            yield Panel("dialogs", f"aspect-{one.id}", "director/aspect.html", {"one": one, "others": names})
