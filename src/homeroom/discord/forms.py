"""An option whose inputs are being filled in. It is stored after each step, to outlast a restart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pydantic import JsonValue

from homeroom.discord.inputs import bounds, choices_of, fits, key_of, typed_number
from homeroom.discord.messages import stale
from homeroom.discord.panel import offers
from homeroom.discord.players import Player
from homeroom.store.discord_rows import MemberRow
from homeroom.table.core.commands import Preview
from homeroom.table.core.model import Model
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.wording import clipped
from homeroom.table.views.prompts import Input, NumberInput, Option, Prompt

LEFT_OUT = "-"
_ANONYMOUS = "~"


class Draft(Model):
    key: str
    """Of the option that has to be still on offer."""
    option: Option
    is_another_way: bool = False
    """The option is one that the offered one's preview led to."""
    values: dict[str, JsonValue] = {}
    page: int = 0
    confirm: tuple[str, ...] = ()


def _is_anonymous(player: Player, option: Option) -> bool:
    anonymous = (kind for kind in player.table.game.commands if kind.anonymous)
    return any(kind.model_fields["type"].default == option.command["type"] for kind in anonymous)


def _keeper(player: Player, form: str) -> MemberRow:
    """The form of an anonymous command is stored as nobody's."""
    return replace(player.member, holder="") if form.startswith(_ANONYMOUS) else player.member


def stored(player: Player, form: str) -> Draft:
    if (body := player.host.discord.form(_keeper(player, form), form)) is None:
        raise stale()
    return Draft.model_validate_json(body)


def _defaults(option: Option) -> dict[str, JsonValue]:
    return {field.name: field.default for field in option.inputs if field.default is not None}


@dataclass(frozen=True)
class Form:
    player: Player
    id: str
    draft: Draft
    prompt: Prompt | None
    problems: Sequence[str] = ()

    @classmethod
    def begin(cls, player: Player, key: str, token: str) -> "Form":
        if (offer := offers(player).get(key)) is None:
            raise stale()
        id = (_ANONYMOUS if _is_anonymous(player, offer.option) else "") + key + token
        return cls(player, id, Draft(key=key, option=offer.option, values=_defaults(offer.option)), offer.prompt)

    @classmethod
    def resume(cls, player: Player, id: str) -> "Form":
        """With its option as it is now. A value that no longer fits is taken out, and named as a problem."""
        draft = stored(player, id)
        if (offer := offers(player).get(draft.key)) is None:
            raise stale()
        option = draft.option if draft.is_another_way else offer.option
        lost = [
            field for field in option.inputs if field.name in draft.values and not fits(field, draft.values[field.name])
        ]
        form = cls(player, id, draft.but(option=option), offer.prompt)
        for field in lost:
            form = form._setting(field, field.default)
        return replace(form, problems=[f"“{field.label}” has changed meanwhile. Check it." for field in lost])

    def but(self, **changes: object) -> "Form":
        return replace(self, draft=self.draft.but(**changes))

    def _setting(self, field: Input, value: JsonValue) -> "Form":
        """Whatever was agreed to was agreed for other values."""
        others = {name: kept for name, kept in self.draft.values.items() if name != field.name}
        return self.but(values=others if value is None else others | {field.name: value}, confirm=())

    def picking(self, place: int, key: str) -> "Form":
        field = self.draft.option.inputs[place]
        if key == LEFT_OUT:
            return self._setting(field, None)
        for value, _ in choices_of(field) or ():
            if key_of(value) == key:
                return self._setting(field, value)
        return replace(self, problems=[f"That is no longer a choice for “{field.label}”."])

    def typing(self, typed: Mapping[str, str]) -> "Form":
        form, problems = self, list(self.problems)
        for place, text in typed.items():
            field, text = self.draft.option.inputs[int(place)], text.strip()
            if not text:
                form = form._setting(field, "" if field.default == "" else None)
            elif not isinstance(field, NumberInput):
                form = form._setting(field, text)
            elif (number := typed_number(text)) is not None and fits(field, number):
                form = form._setting(field, number)
            else:
                problems.append(f"“{field.label}” takes {bounds(field)}, not “{clipped(text, 30)}”.")
        return replace(form, problems=problems)

    def another_way(self) -> "Form":
        shown = self.preview()
        if not (isinstance(shown, Preview) and (option := self.player.chat.instead(self.draft.option, shown))):
            raise stale()
        draft = Draft(key=self.draft.key, option=option, is_another_way=True, values=_defaults(option))
        return replace(self, draft=draft)

    @property
    def missing(self) -> list[Input]:
        return [
            field for field in self.draft.option.inputs if not field.optional and field.name not in self.draft.values
        ]

    @property
    def fields(self) -> dict[str, JsonValue]:
        confirm: dict[str, JsonValue] = {"confirm": list(self.draft.confirm)} if self.draft.confirm else {}
        return {**self.draft.option.command, **self.draft.values, **confirm}

    def keep(self) -> None:
        self.player.host.discord.keep_form(_keeper(self.player, self.id), self.id, self.draft.model_dump_json())

    def drop(self) -> None:
        rows, keeper = self.player.host.discord, _keeper(self.player, self.id)
        if rows.form(keeper, self.id):
            rows.drop_form(keeper, self.id)

    def preview(self) -> Preview | Refusal | None:
        if not self.draft.option.preview:
            return None
        try:
            return self.player.table.preview(self.player.member.holder, self.player.command(self.id, self.fields))
        except Refusal as refusal:
            return None if self.missing else refusal
