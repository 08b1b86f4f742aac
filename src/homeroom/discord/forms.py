"""An option's inputs as menus and dialogs, with its odds. What has been filled in is stored, to outlast a restart."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from pydantic import JsonValue

from homeroom.discord.messages import (
    MOST_BOXES,
    MOST_CHOICES,
    MOST_ROWS,
    Box,
    Button,
    Dialog,
    Menu,
    Message,
    Route,
    choice,
    menu,
    stale,
)
from homeroom.discord.panel import offers, prompt_text
from homeroom.discord.players import Player
from homeroom.discord.text import bold, one_line, stacked
from homeroom.store.discord_rows import MemberRow
from homeroom.table.core.commands import Preview
from homeroom.table.core.model import Model, stamp
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.wording import clipped, listed
from homeroom.table.views.prompts import ChoiceInput, FlagInput, Input, NumberInput, Option, Prompt, TextInput

_LEFT_OUT, _ANONYMOUS = "-", "~"
_SHORT_LABEL, _LONGEST_ECHO = 30, 300


def _choices(one: Input) -> list[tuple[JsonValue, str]] | None:
    """Values and their labels, or None for an input that has to be typed."""
    match one:
        case ChoiceInput():
            return [(pick.value, pick.label) for pick in one.choices]
        case FlagInput():
            return [(False, "no"), (True, "yes")]
        case NumberInput() if len(numbers := range(one.min, one.max + 1, one.step)) < MOST_CHOICES:
            return [(number, str(number)) for number in numbers]
    return None


def _key(value: JsonValue) -> str:
    return stamp(json.dumps(value))


def _fits(one: Input, value: JsonValue) -> bool:
    if isinstance(one, NumberInput):
        return isinstance(value, int) and value in range(one.min, one.max + 1, one.step)
    return isinstance(one, TextInput) or any(value == known for known, _ in _choices(one) or ())


def _bounds(one: NumberInput) -> str:
    return f"a whole number from {one.min} to {one.max}" + (f", in steps of {one.step}" if one.step > 1 else "")


def _pages(inputs: Sequence[Input]) -> list[list[Input]]:
    """Each has a row for every menu, and one dialog for all that is typed. What is seldom wanted comes apart, last."""
    found: list[list[Input]] = []
    for group in ([one for one in inputs if not one.seldom], [one for one in inputs if one.seldom]):
        picked = [one for one in group if _choices(one) is not None]
        typed = [one for one in group if _choices(one) is None]
        while picked or typed:
            found.append(picked[: MOST_ROWS - 1] + typed[:MOST_BOXES])
            picked, typed = picked[MOST_ROWS - 1 :], typed[MOST_BOXES:]
    return found or [[]]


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
    return {one.name: one.default for one in option.inputs if one.default is not None}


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
        lost = [one for one in option.inputs if one.name in draft.values and not _fits(one, draft.values[one.name])]
        form = cls(player, id, draft.but(option=option), offer.prompt)
        for one in lost:
            form = form._setting(one, one.default)
        return replace(form, problems=[f"“{one.label}” has changed meanwhile. Check it." for one in lost])

    def but(self, **changes: object) -> "Form":
        return replace(self, draft=self.draft.but(**changes))

    def _setting(self, one: Input, value: JsonValue) -> "Form":
        """Whatever was agreed to was agreed for other values."""
        others = {name: kept for name, kept in self.draft.values.items() if name != one.name}
        return self.but(values=others if value is None else others | {one.name: value}, confirm=())

    def picking(self, place: int, key: str) -> "Form":
        one = self.draft.option.inputs[place]
        if key == _LEFT_OUT:
            return self._setting(one, None)
        for value, _ in _choices(one) or ():
            if _key(value) == key:
                return self._setting(one, value)
        return replace(self, problems=[f"That is no longer a choice for “{one.label}”."])

    def typing(self, typed: Mapping[str, str]) -> "Form":
        form, problems = self, list(self.problems)
        for place, text in typed.items():
            one, text = self.draft.option.inputs[int(place)], text.strip()
            if not text:
                form = form._setting(one, "" if one.default == "" else None)
            elif not isinstance(one, NumberInput):
                form = form._setting(one, text)
            elif (number := _number(text)) is not None and _fits(one, number):
                form = form._setting(one, number)
            else:
                problems.append(f"“{one.label}” takes {_bounds(one)}, not “{clipped(text, 30)}”.")
        return replace(form, problems=problems)

    def another_way(self) -> "Form":
        shown = self._preview()
        if not (isinstance(shown, Preview) and (option := self.player.chat.instead(self.draft.option, shown))):
            raise stale()
        draft = Draft(key=self.draft.key, option=option, is_another_way=True, values=_defaults(option))
        return replace(self, draft=draft)

    @property
    def missing(self) -> list[Input]:
        return [one for one in self.draft.option.inputs if not one.optional and one.name not in self.draft.values]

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

    def _preview(self) -> Preview | Refusal | None:
        if not self.draft.option.preview:
            return None
        try:
            return self.player.table.preview(self.player.member.holder, self.player.command(self.id, self.fields))
        except Refusal as refusal:
            return None if self.missing else refusal

    def _route(self, verb: str, *details: object) -> Route:
        return self.player.route(verb, self.id, *details)

    def _menu(self, one: Input, page: int | None) -> Menu:
        is_set, value = one.name in self.draft.values, self.draft.values.get(one.name)
        # A menu shows its choice in place of its hint, so the choice has to say what it is for.
        named = (
            f"{one.label.rstrip(':?')}: " if not isinstance(one, ChoiceInput) or len(one.label) < _SHORT_LABEL else ""
        )
        choices = [
            choice(_key(known), named + label, chosen=is_set and known == value) for known, label in _choices(one) or ()
        ]
        if one.optional or not choices:
            choices.insert(0, choice(_LEFT_OUT, f"{named}none"))
        return menu(one.label, self._route("set", self.draft.option.inputs.index(one)), choices, page)

    def _filled_in(self) -> Iterator[str]:
        for one in self.draft.option.inputs:
            value = self.draft.values.get(one.name)
            if value not in (None, "") and not (one.seldom and value == one.default):
                label = next((label for known, label in _choices(one) or () if known == value), None)
                words = label or clipped(str(value), _LONGEST_ECHO)
                yield f"{one_line(one.label.rstrip(':?'))}: {bold(words)}"

    def _text(self, shown: Preview | Refusal | None) -> str:
        option, chat = self.draft.option, self.player.chat
        odds = chat.preview(shown) if isinstance(shown, Preview) else ()
        problems = [*self.problems, *([shown.message] if isinstance(shown, Refusal) else [])]
        missing = listed(f"“{one.label}”" for one in self.missing)
        return stacked(
            prompt_text(self.prompt) if self.prompt else "",
            f"### {one_line(option.label)}",
            one_line(chat.about(option)),
            *self._filled_in(),
            *(f"> {one_line(line)}" for line in odds if line),
            *(f"⚠️ {one_line(problem)}" for problem in dict.fromkeys(problems)),
            f"-# Still to fill in: {one_line(missing)}" if self.missing else "",
        )

    def drawn(self, turned: Mapping[int, int] | None = None) -> Message:
        """`turned` is the page that a long menu has been turned to, by its input's place."""
        option, pages, shown = self.draft.option, _pages(self.draft.option.inputs), self._preview()
        at = self.draft.page % len(pages)
        picked = [one for one in pages[at] if _choices(one) is not None]
        menus = [self._menu(one, (turned or {}).get(option.inputs.index(one))) for one in picked]
        buttons = [Button(label="Do it", route=self._route("send"), main=True, disabled=bool(self.missing))]
        if typed := [one for one in pages[at] if one not in picked]:
            is_needed = any(one in self.missing for one in typed)
            buttons.append(Button(label="Type…", route=self._route("type", at), main=is_needed))
        if pages[1:]:
            buttons.append(Button(label=f"More ({at + 1}/{len(pages)})", route=self._route("page", at + 1)))
        if isinstance(shown, Preview) and (other := self.player.chat.instead(option, shown)):
            buttons.append(Button(label=other.label, route=self._route("instead")))
        buttons.append(Button(label="Back", route=self.player.route("panel")))
        return Message(text=self._text(shown), rows=(*menus, tuple(buttons)))

    def asking(self, question: Refusal) -> Message:
        assert question.confirm
        buttons = (
            Button(label="Yes, go ahead", route=self._route("yes", stamp(question.confirm)), main=True),
            Button(label="No", route=self.player.route("panel")),
        )
        text = stacked(bold(question.message), *(f"- {one_line(item)}" for item in question.items))
        return Message(text=text, rows=(buttons,))


def _number(text: str) -> int | None:
    try:
        return int(text.replace("−", "-").removeprefix("$"))
    except ValueError:
        return None


def dialog(draft: Draft, route: Route) -> Dialog:
    """For the inputs that are typed, on the page that the route ends with."""
    pages = _pages(draft.option.inputs)
    boxes = tuple(
        Box(
            id=str(draft.option.inputs.index(one)),
            label=one.label,
            text=str(draft.values.get(one.name, "")),
            hint=_bounds(one).capitalize() if isinstance(one, NumberInput) else "",
            is_long=isinstance(one, TextInput),
        )
        for one in pages[int(route.details[-1]) % len(pages)]
        if _choices(one) is None
    )
    if not boxes:
        raise stale()
    return Dialog(title=draft.option.label, route=route._replace(verb="typed", details=route.details[:1]), boxes=boxes)
