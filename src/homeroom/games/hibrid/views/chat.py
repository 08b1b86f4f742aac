"""HiBRiD in plain words, for a chat."""

from collections.abc import Iterator

from homeroom.games.hibrid.odds.chances import Chance, Cost
from homeroom.games.hibrid.odds.previews import Workings
from homeroom.games.hibrid.views.seat import StudentView
from homeroom.table.core.commands import Preview
from homeroom.table.core.wording import counted, percent
from homeroom.table.views.chat import Chat
from homeroom.table.views.prompts import ChoiceInput, InputChoice, NumberInput, Option, TextInput, choices, option
from homeroom.table.views.seat import View


def _play(view: View) -> StudentView:
    assert isinstance(view.play, StudentView)
    return view.play


def _cost(shown: Cost) -> Iterator[str]:
    yield f"Each use costs {shown.cost}."
    if shown.knockout and shown.knockout != "0":
        yield f"{percent(shown.knockout)} chance that the cost knocks you out{', bleeding' if shown.bleeds else ''}."


class HibridChat(Chat):
    def vitals(self, view: View) -> Iterator[str]:
        play = _play(view)
        for sheet in play.characters:
            tracks = (("STUN", sheet.stun), ("PHYS", sheet.phys))
            ite = [f"Ité {sheet.ite}"] if play.rules.ite == "on" else []
            owed = [f"{sheet.negative_ite} owed"] if sheet.negative_ite else []
            meters = [f"{name} {meter.current}/{meter.maximum}" for name, meter in tracks]
            yield " · ".join([sheet.name, *meters, *ite, *owed])
        if play.round is not None:
            yield f"Round {play.round}. Still to go: {', '.join(turn.name for turn in play.order if not turn.done)}"

    def findings(self, view: View) -> Iterator[str]:
        own = {sheet.id for sheet in _play(view).characters}
        for figure in _play(view).figures:
            numbers = [f"{name} {number:+}" for name, number in (figure.modifiers or figure.seen_rolling).items()]
            known = [*filter(None, (figure.aspect, figure.angst)), *numbers]
            if known and figure.id not in own:
                yield " · ".join([figure.name, *known])

    def builder(self, view: View) -> Option | None:
        if _play(view).ready_made is None:
            return None
        setting = _play(view).setting
        even, spare = divmod(setting.attribute_points, len(setting.attributes))
        attributes = (
            NumberInput(
                name=f"attributes.{name}", label=name, default=even + (at < spare), max=setting.attribute_points
            )
            for at, name in enumerate(setting.attributes)
        )
        ranks = choices((rank, f"rank {rank:+}") for rank in dict.fromkeys(setting.ranks))
        skills = (
            ChoiceInput(name=f"ranks.{name}", label=name, default=rank, choices=ranks)
            for name, rank in zip(setting.skills, setting.ranks, strict=False)
        )
        aspects = (InputChoice(value=name, label=f"{name}. {one.summary}") for name, one in setting.aspects.items())
        texts = ["looks", "home", "family"]
        if any(skill.field_of_knowledge for skill in setting.skills.values()):
            texts.append("field_of_knowledge")
        return option(
            "Build your own character",
            "build",
            TextInput(name="name", label="Name", default=view.me.name),
            TextInput(name="angst", label=f"Your {setting.words.angst}"),
            ChoiceInput(name="aspect", label="Aspect", choices=tuple(aspects)),
            *attributes,
            *skills,
            *(TextInput(name=name, label=name.replace("_", " ").capitalize(), default="") for name in texts),
            NumberInput(name="height", label="Height, cm", default=setting.height, min=1, max=999, seldom=True),
            NumberInput(name="mass", label="Mass, kg", default=setting.mass, min=1, max=999, seldom=True),
            preview=True,
        )

    def about(self, option: Option) -> str:
        return "{aspect}. {looks}".format(**option.command) if "ranks" in option.command else ""

    def preview(self, shown: Preview) -> Iterator[str]:
        if isinstance(shown, Chance):
            yield from (shown.doing, shown.terms, f"{percent(shown.success)} chance" if shown.success else "")
            if shown.knockout and shown.knockout != "0":
                yield f"If it lands, a knockout is {percent(shown.knockout)} likely."
            yield shown.note
        elif isinstance(shown, Cost):
            yield from _cost(shown)
        elif isinstance(shown, Workings):
            yield f"{counted(abs(shown.points_left), 'point')} {'too many' if shown.points_left < 0 else 'left'}."
            yield " · ".join(f"{name} {value}" for name, value in shown.stats.items())
            yield from _cost(shown.rolled_cost) if shown.rolled_cost else ()
            yield from shown.problems

    def instead(self, option: Option, shown: Preview) -> Option | None:
        if not (isinstance(shown, Cost) and shown.past_actions and option.input("text")):
            return None
        past = choices((one.entry, f"{one.when}: {one.what}" if one.when else one.what) for one in shown.past_actions)
        which = ChoiceInput(name="entry", label="Which action", choices=past)
        others = (field for field in option.inputs if field.name != "text")
        return option.but(label="Go back to an action", inputs=(which, *others))
