"""Which part of a view each panel of the page is drawn from."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from homeroom.games.sweet_valley_hell.model.catalog import CATALOG
from homeroom.games.sweet_valley_hell.model.money import NOTHING
from homeroom.games.sweet_valley_hell.model.sizes import SIZES
from homeroom.games.sweet_valley_hell.rules.cast.building import cost
from homeroom.games.sweet_valley_hell.rules.exchange.starting import ALREADY_WAITING
from homeroom.games.sweet_valley_hell.rules.powers.possession import Possession
from homeroom.games.sweet_valley_hell.views.best_skill import best_skill
from homeroom.games.sweet_valley_hell.views.characters import AnyFigure, Dossier, Figure, Sheet
from homeroom.games.sweet_valley_hell.views.moves import power_moves
from homeroom.games.sweet_valley_hell.views.running import ending_moves
from homeroom.games.sweet_valley_hell.views.seat import PlayerView, PrincipalView
from homeroom.table.core.model import remembered, stamp
from homeroom.table.core.readers import GM
from homeroom.table.views.characters import Named
from homeroom.table.views.panels import Panel, Stage
from homeroom.table.views.prompts import ChoiceInput, InputChoice, NumberInput, Option
from homeroom.table.views.seat import View

_COSTS = {die: cost(die) for die in SIZES[:5]}
_POWERS = ("shift", "bite", "apocalypse")
_ASKING_FOR_DICE = ("lay_out", "answer", "faces")


class _Target(NamedTuple):
    id: str
    name: str
    down: bool


class _Choice(NamedTuple):
    id: str
    name: str
    is_npc: bool
    place: str


def stage(view: View) -> Stage:
    play = view.play
    assert isinstance(play, PlayerView | PrincipalView)
    is_asked = any(prompt.kind in _ASKING_FOR_DICE and prompt.mine for prompt in view.prompts)
    if isinstance(play, PlayerView):
        voices, draws = [_named(sheet) for sheet in play.characters], ("exchange", "finish", "leave_host", *_POWERS)
        ready = min(play.characters, key=lambda sheet: (sheet.down, sheet.went), default=None)
        up_next, went = ready.id if ready else None, [one.id for one in play.figures if one.went and play.in_fight]
        return Stage(play.figures, voices, play.in_fight, is_asked, draws=draws, up_next=up_next, have_acted=went)
    npcs = [dossier for dossier in play.cast if dossier.is_npc]
    here = [npc for npc in npcs if npc.place == "scene"]
    voices = [_named(npc) for npc in (*here, *(npc for npc in npcs if npc.place != "scene")) if not npc.finished]
    return Stage(here, voices, play.fight_is_on, is_asked, has_dossiers=True)


@remembered
def _named(sheet: Sheet) -> Named:
    return Named(id=sheet.id, name=sheet.name)


def panels(view: View) -> Iterator[Panel]:
    play = view.play
    assert isinstance(play, PlayerView | PrincipalView)
    return _players(view, play) if isinstance(play, PlayerView) else _principals(view, play)


def preview_basis(view: View) -> object:
    """A change to any sheet in an exchange can change its chances."""
    play = view.play
    assert isinstance(play, PlayerView | PrincipalView)
    return play.rules, play.characters if isinstance(play, PlayerView) else play.cast


def between_rolls(view: View) -> View:
    """Without anyone's Body on their own sheet, or which of the players' characters have had a turn."""
    play = view.play
    assert isinstance(play, PlayerView | PrincipalView)
    if isinstance(play, PlayerView):
        characters, figures = tuple(map(_lasting, play.characters)), tuple(map(_lasting, play.figures))
        return view.but(play=play.but(figures=figures, characters=characters))
    cast = [_lasting(dossier) if dossier.place == "scene" else dossier for dossier in play.cast]
    return view.but(play=play.but(cast=tuple(cast)))


@remembered
def _lasting(figure: AnyFigure) -> AnyFigure:
    body = None if isinstance(figure, Sheet) else figure.body
    return figure.but(body=body, went=figure.went and figure.is_npc)


def roll_panels(view: View) -> Iterator[Panel]:
    play = view.play
    assert isinstance(play, PlayerView | PrincipalView)
    return _players_numbers(view, play) if isinstance(play, PlayerView) else _principals_numbers(view, play)


def _players_numbers(view: View, play: PlayerView) -> Iterator[Panel]:
    yield Panel(
        "status", "vitals", "player/vitals.html", {"characters": [*map(_vitals, play.characters)], "me": view.me}
    )
    mine = {sheet.id for sheet in play.characters}
    for figure in play.figures:
        if figure.id not in mine:
            yield from _standing(figure, play.in_fight)


@remembered
def _vitals(sheet: Sheet) -> dict[str, object]:
    return {"name": sheet.name, "purse": sheet.purse, "body": sheet.body, "mind": sheet.mind}


@remembered
def _standing(figure: Figure, in_fight: bool) -> list[Panel]:
    """Under its face, and in the gang's list."""
    marks = _marks(figure, in_fight)
    found = [Panel(f"under-{figure.id}", f"marks-{figure.id}", "player/marks.html", {"marks": marks})] if marks else []
    if figure.went and not figure.is_npc:
        found.append(Panel(f"turn-{figure.id}", f"went-{figure.id}", "went.html", {}))
    return found


def _principals_numbers(view: View, play: PrincipalView) -> Iterator[Panel]:
    scene = [dossier for dossier in play.cast if dossier.place == "scene"]
    for dossier in scene:
        yield from _numbers(dossier)
    if not play.fight_is_on and any(_is_hurt(dossier) for dossier in scene if not dossier.is_npc):
        yield Panel("side", "resting", "stage/resting.html", {"moves": view.moves_of("rest")})


@remembered
def _numbers(dossier: Dossier) -> list[Panel]:
    """On its card or its row, and under a foe's face."""
    id, tracks = dossier.id, {"character": {"body": dossier.body, "mind": dossier.mind}}
    found = [Panel(f"numbers-{id}", f"hit-points-{id}", "principal/hit_points.html", tracks)]
    if dossier.is_npc:
        found.append(Panel(f"under-{id}", f"tracks-{id}", "principal/tracks.html", tracks))
    elif dossier.went:
        found.append(Panel(f"turn-{id}", f"went-{id}", "went.html", {}))
    return found


def _made_by(character: str, moves: Iterable[Option]) -> list[Option]:
    return [move for move in moves if move.command.get("character") == character]


def _by_target(moves: Iterable[Option]) -> dict[object, list[Option]]:
    grouped: dict[object, list[Option]] = {}
    for move in moves:
        grouped.setdefault(move.command["target"], []).append(move)
    return grouped


def _players(view: View, play: PlayerView) -> Iterator[Panel]:
    if play.ready_made is not None:
        teens = {teen.name: teen for teen in play.ready_made}
        ready_made = [(teens[str(move.command["name"])], move) for move in view.moves_of("build")]
        context = {"me": view.me, "points": play.rules["build_points"], "ready_made": ready_made, "costs": _COSTS}
        yield Panel(
            "stage", "builder", "player/builder.html", {**context, "lost": play.lost, "has_no_gm": view.has_no_gm}
        )
    for me in play.characters:
        yield Panel("stage", f"roller-{me.id}", "player/roller.html", _roller(view, play, me), play.rules)
        hosts = {host.id for host in me.hosts}
        powers = _made_by(me.id, view.moves_of(*_POWERS))
        powers += [move for move in view.moves_of("leave_host") if move.command["host"] in hosts]
        on_sheet = {"me": me, "moves": powers, "has_no_gm": view.has_no_gm}
        yield Panel("side", f"sheet-{me.id}", "player/sheet.html", on_sheet)
    mine = {sheet.id for sheet in play.characters}
    party = tuple(figure for figure in play.figures if not figure.is_npc and figure.id not in mine)
    yield Panel("side", "party", "player/party.html", {"party": party})
    sitting = "episode" if view.has_no_gm else "session"
    yield Panel("side", "table-rules", "player/house_rules.html", {"rules": play.rules, "sitting": sitting})


def _marks(figure: Figure, in_fight: bool) -> list[str]:
    """What goes under a face."""
    marks = {
        f"{figure.headcount} of them": figure.headcount > 1,
        str(figure.nature): figure.nature not in (None, "Human") and str(figure.nature) not in figure.name,
        f"{figure.form} form": figure.form != "human",
        "had a turn": figure.went and in_fight and not figure.is_npc,
    }
    return [mark for mark, applies in marks.items() if applies]


def _looks_harmless(figure: Figure) -> bool:
    """By what anyone can see, so that a monster in disguise passes too."""
    is_odd = figure.kind or figure.headcount > 1 or figure.form != "human"
    return figure.condition == "fine" and not (figure.has_fought or is_odd)


def _roller(view: View, play: PlayerView, me: Sheet) -> dict[str, object]:
    exchanges = sorted(_made_by(me.id, view.moves_of("exchange")), key=lambda move: str(move.command["skill"]))
    others = [figure for figure in play.figures if figure.id != me.id]
    foes, by_target = [figure for figure in others if figure.is_npc], _by_target(exchanges)
    bystanders = [foe.id for foe in foes if play.in_fight and _looks_harmless(foe)]
    return {
        "me": me,
        "foes": sorted(foes, key=lambda foe: (foe.id in bystanders, foe.down)),
        "bystanders": bystanders,
        "best": {foe.id: best_skill(me, foe, by_target.get(foe.id, ())) for foe in foes},
        "friends": [_Target(figure.id, figure.name, figure.down) for figure in others if not figure.is_npc],
        "exchanges": by_target,
        "finishers": _by_target(_made_by(me.id, view.moves_of("finish"))),
        "most": {name: _most(exchanges, name) for name in ("pops", "money")},
        "why_not": play.why_no_rolling,
        # A move that is only held up for now can stay picked, so that it needn't be picked again.
        "for_now": (play.why_no_rolling, ALREADY_WAITING),
        "alone": len(play.characters) == 1,
        "in_fight": play.in_fight,
    }


def _most(moves: Iterable[Option], name: str) -> int:
    """One pair of steppers serves all of a character's exchanges."""
    return max((field.max for move in moves if isinstance(field := move.input(name), NumberInput)), default=0)


def _principals(view: View, play: PrincipalView) -> Iterator[Panel]:
    session = {"session": play.session, "in_session": play.in_session}
    yield Panel("status", "session", "principal/session.html", {**session, "purse": play.purses[GM]})
    scene = [dossier for dossier in play.cast if dossier.place == "scene"]
    on_cards: dict[object, list[Option]] = {}
    for move in view.moves_of("lay_out", "hold_foe", "retreat", "finish", "set_fate", "move"):
        on_cards.setdefault(_subject(move), []).append(move)
    for foe in (dossier for dossier in scene if dossier.is_npc):
        context = {"foe": foe, "moves": on_cards.get(foe.id, [])}
        yield Panel(f"under-{foe.id}", f"raises-{foe.id}", "principal/raises.html", context)
        yield Panel(f"doing-{foe.id}", f"foe-{foe.id}", "principal/foe.html", context)
    yield Panel(
        "menu", "pace", "principal/menu.html", {"moves": view.moves_of("all_retreat", "players_retreat", "rest")}
    )
    omens = [(move, play.omens[omen]) for omen, move in zip(play.omens, view.moves_of("lift_omen"), strict=True)]
    yield Panel("stage", "omens", "principal/omens.html", {"omens": omens})
    listed = [_listed(dossier) for dossier in play.cast]
    exchange = {
        "cast": [_choice(dossier, _is_played(view, dossier)) for dossier in listed if not dossier.finished],
        "scene": stamp(view.scene),
        "real_dice": play.real_dice,
    }
    basis = (play.rules, listed, play.purses)
    yield Panel("stage", "exchange", "principal/exchange.html", exchange, basis)
    yield Panel("ending", "end-fight", "principal/ending.html", {"moves": view.moves_of("end_fight")})
    cast = {
        "players": view.players,
        "online": view.desk.online if view.desk else (),
        "rules": play.rules,
        "cast": [dossier for dossier in listed if not (dossier.is_npc and dossier.place == "scene")],
    }
    yield Panel("side", "cast", "cast_list.html", cast)
    yield Panel("tools", "aims", "principal/aims.html", {"aims": CATALOG.aims})


def _is_hurt(dossier: Dossier) -> bool:
    tracks = dossier.body, dossier.mind
    return not dossier.finished and any(track.current < track.maximum for track in tracks if track)


def _subject(move: Option) -> object:
    """The foe on whose card it belongs."""
    match move.command:
        case {"characters": [foe]} | {"target": foe} | {"character": foe}:
            return foe
    return None


@remembered
def _listed(dossier: Dossier) -> Dossier:
    """As the cast list has it. An NPC's purse is left out: it's the Principal's."""
    return dossier.but(purse=NOTHING) if dossier.is_npc else dossier


def _is_played(view: View, dossier: Dossier) -> bool:
    return dossier.is_npc or any(seat.id in (dossier.seat, dossier.lent_to) for seat in view.players)


@remembered
def _choice(dossier: Dossier, is_played: bool) -> _Choice:
    place = dossier.place if is_played else "backstage"
    name = dossier.name if place == "scene" else f"{dossier.name} (backstage)"
    return _Choice(dossier.id, name, dossier.is_npc, place)


def _choices(move: Option, name: str) -> tuple[InputChoice, ...]:
    return field.choices if isinstance(field := move.input(name), ChoiceInput) else ()


def dialogs(view: View) -> Iterator[Panel]:
    if not isinstance(play := view.play, PrincipalView):
        return

    def names(cast: list[Dossier]) -> tuple[Named, ...]:
        return tuple(map(_named, cast))

    players = view.players
    kinds, people = play.edition.kinds | play.homebrew.kinds, play.edition.people | play.homebrew.people
    able = [dossier for dossier in play.cast if not dossier.finished]
    loose = names([dossier for dossier in able if dossier.is_npc and dossier.kind and dossier.headcount == 1])
    free = [choice.value for move in view.moves_of("add_person") for choice in _choices(move, "person")]
    townsfolk = {"people": people, "own": tuple(play.homebrew.people), "free": free}
    yield Panel("arrivals", "foe-adders", "principal/arrivals.html", {})
    yield Panel("bestiary", "monsters", "principal/monsters.html", {"kinds": kinds, "own": tuple(play.homebrew.kinds)})
    yield Panel("townsfolk", "people", "principal/people.html", townsfolk)
    contexts: dict[str, dict[str, object]] = {
        "homebrew": {"powers": play.edition.powers},
        "mob": {"monsters": loose},
        "obstacle": {"cast": [_choice(one, _is_played(view, one)) for one in sorted(able, key=lambda one: one.is_npc)]},
        "redirect": {"cast": names(able)},
        "build": {"points": play.rules["build_points"], "costs": _COSTS},
        "purses": {"seats": view.seats, "purses": play.purses},
        "house_rules": {"rules": play.rules, "real_dice": play.real_dice},
    }
    for name, context in contexts.items():
        yield Panel("dialogs", name.replace("_", "-"), f"principal/{name}.html", context)
    basis = (play.cast, play.purses, play.rules)
    yield Panel("dialogs", "line-up", "principal/line_up.html", {"kinds": kinds, "people": people}, basis)
    everyone = {"others": names(able), "monsters": names([dossier for dossier in play.cast if dossier.kind])}
    possessors = names([dossier for dossier in able if Possession.key in dossier.power_keys])
    shared = {
        **everyone,
        "possessors": possessors,
        "players": players,
        "owners": {dossier.seat for dossier in play.cast if not dossier.finished},
        "omens": play.omens,
        "powers": play.edition.powers,
        # Someone backstage has no moves in the view, so a dossier works its own out when it is opened.
        "power_moves": power_moves,
        "ending_moves": ending_moves,
    }
    for dossier in play.cast:
        context = {**shared, "dossier": dossier, "kind": kinds.get(dossier.kind or "")}
        yield Panel("dialogs", f"about-{dossier.id}", "principal/dossier.html", context)
