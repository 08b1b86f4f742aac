"""Which part of a view each panel of the page is drawn from."""

from collections.abc import Iterator
from typing import NamedTuple

from homeroom.games.sweet_valley_hell.model.catalog import CATALOG
from homeroom.games.sweet_valley_hell.model.sizes import SIZES
from homeroom.games.sweet_valley_hell.rules.cast.building import cost
from homeroom.games.sweet_valley_hell.rules.powers.possession import Possession
from homeroom.games.sweet_valley_hell.views.characters import Dossier, Sheet
from homeroom.games.sweet_valley_hell.views.seat import PlayerView, PrincipalView
from homeroom.table.core.model import remembered, stamp
from homeroom.table.core.state import GM
from homeroom.table.views.characters import Named
from homeroom.table.views.panels import Panel
from homeroom.table.views.seat import View

_COSTS = {die: cost(die) for die in SIZES[:5]}


class _Target(NamedTuple):
    id: str
    name: str
    down: bool


class _Choice(NamedTuple):
    id: str
    name: str
    is_npc: bool
    place: str


def panels(view: View) -> Iterator[Panel]:
    play = view.play
    assert isinstance(play, PlayerView | PrincipalView)
    for offer in play.offers:
        yield Panel("prompts", f"offer-{offer.id}", "offer.html", {"offer": offer})
    # A change to any sheet in an exchange can change its chances.
    sheets = play.characters if isinstance(play, PlayerView) else play.cast
    for waiting in play.waiting:
        context = {"exchange": waiting, "is_gm": view.me.is_gm}
        yield Panel("prompts", f"exchange-{waiting.id}", "waiting.html", context, (play.rules, sheets))
    yield from _players(view, play) if isinstance(play, PlayerView) else _principals(view, play)


@remembered
def _lasting(one: Sheet) -> Sheet:
    """Without what changes at every roll, for the panels that don't show it."""
    return one.but(body=None, went=False)


def _players(view: View, play: PlayerView) -> Iterator[Panel]:
    vitals = {"characters": [one.but(went=False) for one in play.characters], "me": view.me}
    yield Panel("status", "vitals", "player/vitals.html", vitals)
    for request in play.requests:
        yield Panel("prompts", f"request-{request.id}", "player/request.html", {"asked": request})
    if play.ready_made is not None:
        context = {"me": view.me, "points": play.rules["build_points"], "ready_made": play.ready_made, "costs": _COSTS}
        yield Panel("stage", "builder", "player/builder.html", context)
    for character in play.characters:
        me, others = _lasting(character), [figure for figure in play.figures if figure.id != character.id]
        targets = [_Target(one.id, one.name, one.down) for one in others]
        roller = {
            "me": me,
            "foes": [one for one in others if one.is_npc],
            "friends": [target for target, one in zip(targets, others, strict=True) if not one.is_npc],
            "moves": play.moves[me.id],
            "why_not": play.why_no_rolling,
            "alone": len(play.characters) == 1,
        }
        yield Panel("stage", f"roller-{me.id}", "player/roller.html", roller, play.rules)
        yield Panel("side", f"sheet-{me.id}", "player/sheet.html", {"me": me, "others": targets})
    mine = {character.id for character in play.characters}
    party = tuple(figure for figure in play.figures if not figure.is_npc and figure.id not in mine)
    yield Panel("side", "party", "player/party.html", {"party": party})
    yield Panel("side", "table-rules", "player/house_rules.html", {"rules": play.rules})


def _principals(view: View, play: PrincipalView) -> Iterator[Panel]:
    players = view.players
    session = {"session": play.session, "in_session": play.in_session}
    yield Panel("status", "session", "principal/session.html", {**session, "purse": play.purses[GM]})
    if play.in_session and play.baddies_are_down:
        yield Panel("prompts", "next-step", "principal/next_step.html", {**session, "players": players})
    scene = tuple(one for one in play.cast if one.is_npc and one.place == "scene")
    yield Panel("stage", "foes", "principal/foes.html", {"foes": scene, "omens": play.omens})
    foes = tuple(one.id for one in scene if one.is_foe and not one.down)
    yield Panel("stage", "pace", "principal/pace.html", {**session, "fight": play.fight_is_on, "standing": foes})
    able = [
        _Choice(one.id, one.name + " (backstage)" * (one.place != "scene"), one.is_npc, one.place)
        for one in play.cast
        if not one.finished
    ]
    yield Panel(
        "stage",
        "exchange",
        "principal/exchange.html",
        {"cast": able, "scene": stamp(view.scene)},
        (play.rules, [*map(_lasting, play.cast)]),
    )
    yield Panel(
        "side",
        "cast",
        "cast_list.html",
        {
            "players": players,
            "online": view.desk.online if view.desk else (),
            "rules": play.rules,
            "cast": [one for one in play.cast if not (one.is_npc and one.place == "scene")],
        },
    )
    yield Panel("side", "aims", "principal/aims.html", {"aims": CATALOG.aims})


def dialogs(view: View) -> Iterator[Panel]:
    if not isinstance(play := view.play, PrincipalView):
        return

    def names(cast: list[Dossier]) -> tuple[Named, ...]:
        return tuple(Named(id=one.id, name=one.name) for one in cast)

    players = view.players
    kinds, people = play.edition.kinds | play.homebrew.kinds, play.edition.people | play.homebrew.people
    able = [one for one in play.cast if not one.finished]
    loose = names([one for one in able if one.is_npc and one.kind and one.headcount == 1])
    contexts: dict[str, dict[str, object]] = {
        "monsters": {"kinds": kinds, "own": tuple(play.homebrew.kinds)},
        "people": {
            "people": people,
            "own": tuple(play.homebrew.people),
            "taken": {one.name for one in play.cast if one.is_npc},
        },
        "homebrew": {"powers": play.edition.powers},
        "mob": {"monsters": loose},
        "obstacle": {"cast": names(sorted(able, key=lambda one: one.is_npc))},
        "redirect": {"cast": names(able)},
        "build": {"points": play.rules["build_points"], "costs": _COSTS},
        "purses": {"seats": view.seats, "purses": play.purses},
        "house_rules": {"rules": play.rules, "real_dice": play.real_dice},
    }
    for name, context in contexts.items():
        yield Panel("dialogs", name.replace("_", "-"), f"principal/{name}.html", context)
    basis = (play.cast, play.purses, play.rules)
    yield Panel("dialogs", "line-up", "principal/line_up.html", {"kinds": kinds, "people": people}, basis)
    everyone = {"others": names(able), "monsters": names([one for one in play.cast if one.kind])}
    possessors = names([one for one in able if Possession.key in one.power_keys])
    shared = {
        **everyone,
        "possessors": possessors,
        "players": players,
        "omens": play.omens,
        "powers": play.edition.powers,
    }
    for one in play.cast:
        context = {**shared, "one": one, "kind": kinds.get(one.kind or "")}
        yield Panel("dialogs", f"about-{one.id}", "principal/dossier.html", context)
