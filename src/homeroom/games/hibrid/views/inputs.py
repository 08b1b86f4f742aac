"""The inputs that this game's options share, and how an option asks a rule whether it may be offered."""

from collections.abc import Callable, Iterable, Mapping
from typing import ParamSpec

from homeroom.games.hibrid.model.genre import Damage
from homeroom.games.hibrid.views.setting import Setting
from homeroom.table.core.model import remembered
from homeroom.table.core.refusal import Refusal
from homeroom.table.views.prompts import ChoiceInput, FlagInput, NumberInput, choices, real_dice

P = ParamSpec("P")

REAL_D20 = NumberInput(name="face", label="A real d20 showed", min=1, max=20, optional=True, seldom=True)
HIDDEN = FlagInput(name="hidden", label="Hide the number")


def why_refused(check: Callable[P, None], *args: P.args, **kwargs: P.kwargs) -> str | None:
    """What a command's own check would say."""
    try:
        check(*args, **kwargs)
    except Refusal as refusal:
        return refusal.message
    return None


def modifier_input(label: str, modifiers: Mapping[str, int], default: str | None = None) -> ChoiceInput:
    """With no default given, it is the best."""
    return ChoiceInput(
        name="using",
        label=label,
        default=default or max(reversed([*modifiers]), key=modifiers.__getitem__),
        choices=choices((name, f"{name} {number:+}") for name, number in modifiers.items()),
    )


def name_input(name: str, label: str, names: Iterable[str], default: str | None = None) -> ChoiceInput:
    """With no default, it can be left out."""
    pairs = choices((each, each) for each in names)
    return ChoiceInput(name=name, label=label, default=default, optional=default is None, choices=pairs)


@remembered
def difficulty_input(setting: Setting) -> ChoiceInput:
    """The genre's named difficulties. The commands take any other number too."""
    named = choices((number, name) for name, number in setting.difficulties.items())
    return ChoiceInput(name="difficulty", label="Difficulty", default=named[len(named) // 2].value, choices=named)


def damage_dice(name: str, damage: Damage | None) -> tuple[NumberInput, ...]:
    return real_dice(name, damage.pool, optional=True) if damage else ()
