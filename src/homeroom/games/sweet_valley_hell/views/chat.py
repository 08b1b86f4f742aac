"""Sweet Valley Hell in plain words, for a chat."""

from collections.abc import Iterator

from homeroom.games.sweet_valley_hell.model.sizes import SIZES
from homeroom.games.sweet_valley_hell.odds.chances import Chances
from homeroom.games.sweet_valley_hell.rules.cast.building import Budget, cost, suggested_build
from homeroom.games.sweet_valley_hell.views.characters import Figure
from homeroom.games.sweet_valley_hell.views.seat import PlayerView
from homeroom.table.core.commands import Preview
from homeroom.table.core.wording import counted, percent, percents
from homeroom.table.views.chat import Chat
from homeroom.table.views.prompts import ChoiceInput, Option, TextInput, choices, option
from homeroom.table.views.seat import View


def _play(view: View) -> PlayerView:
    assert isinstance(view.play, PlayerView)
    return view.play


def _tracks(figure: Figure) -> list[str]:
    tracks = (("Body", figure.body), ("Mind", figure.mind))
    return [f"{name} {meter.current}/{meter.maximum}" for name, meter in tracks if meter]


class ValleyChat(Chat):
    def vitals(self, view: View) -> Iterator[str]:
        for sheet in _play(view).characters:
            purse = [counted(sheet.purse.pops, "Pop"), f"${sheet.purse.money}"]
            yield " · ".join([sheet.name, *_tracks(sheet), *purse, *sheet.afflictions])

    def findings(self, view: View) -> Iterator[str]:
        own = {sheet.id for sheet in _play(view).characters}
        yield from (reminder for sheet in _play(view).characters for reminder in sheet.reminders)
        for figure in _play(view).figures:
            nature = [figure.nature] if figure.nature else []
            known = [*nature, *_tracks(figure), *(power.name for power in figure.powers), *figure.weaknesses]
            if known and figure.id not in own:
                yield " · ".join([figure.name, *known])

    def builder(self, view: View) -> Option | None:
        if _play(view).ready_made is None:
            return None
        dice = choices((size, f"d{size}, for {counted(cost(size), 'point')}") for size in SIZES)
        fight, sosh = suggested_build(int(_play(view).rules["build_points"]), None)
        return option(
            "Build your own character",
            "build",
            TextInput(name="name", label="Name", default=view.me.name),
            ChoiceInput(name="fight", label="Fight", default=fight, choices=dice),
            ChoiceInput(name="sosh", label="Sosh", default=sosh, choices=dice),
            TextInput(name="looks", label="Looks", default=""),
            preview=True,
        )

    def about(self, option: Option) -> str:
        return "Fight {fight}, Sosh {sosh}. {looks}".format(**option.command) if "sosh" in option.command else ""

    def preview(self, shown: Preview) -> Iterator[str]:
        if isinstance(shown, Budget):
            yield f"That is {shown.spent} points, and there are {shown.points} to spend."
        elif isinstance(shown, Chances):
            if shown.pool:
                yield f"{shown.pool} against {shown.against}" if shown.against else shown.pool
            whole = percents(filter(None, (shown.win, shown.tie, shown.lose)))
            parts = [f"{name} {share}" for name, share in zip(("win", "tie", "lose"), whole, strict=False)]
            chances = {"Entrance": shown.entrance}
            chances |= {f"win against a {die}": win for die, win in (shown.win_by_die or {}).items()}
            yield " · ".join(parts + [f"{name} {percent(chance)}" for name, chance in chances.items() if chance])
            yield shown.note
