"""A form as a message with menus and odds, and as a dialog for what is typed."""

from collections.abc import Iterator, Mapping

from homeroom.discord.forms import LEFT_OUT, Draft, Form
from homeroom.discord.inputs import bounds, choices_of, key_of, pages_of
from homeroom.discord.messages import Box, Button, Dialog, Menu, Message, Route, choice, menu, stale
from homeroom.discord.panel import prompt_text
from homeroom.discord.text import bold, one_line, stacked
from homeroom.table.core.commands import Preview
from homeroom.table.core.model import stamp
from homeroom.table.core.refusal import Refusal
from homeroom.table.core.wording import clipped, listed
from homeroom.table.views.prompts import ChoiceInput, Input, NumberInput, TextInput

_SHORT_LABEL, _LONGEST_ECHO = 30, 300


def _route(form: Form, verb: str, *details: object) -> Route:
    return form.player.route(verb, form.id, *details)


def _menu(form: Form, field: Input, page: int | None) -> Menu:
    is_set, value = field.name in form.draft.values, form.draft.values.get(field.name)
    # A menu shows its choice in place of its hint, so the choice has to say what it is for.
    named = (
        f"{field.label.rstrip(':?')}: " if not isinstance(field, ChoiceInput) or len(field.label) < _SHORT_LABEL else ""
    )
    choices = [
        choice(key_of(known), named + label, chosen=is_set and known == value)
        for known, label in choices_of(field) or ()
    ]
    if field.optional or not choices:
        choices.insert(0, choice(LEFT_OUT, f"{named}none"))
    return menu(field.label, _route(form, "set", form.draft.option.inputs.index(field)), choices, page)


def _filled_in(form: Form) -> Iterator[str]:
    for field in form.draft.option.inputs:
        value = form.draft.values.get(field.name)
        if value not in (None, "") and not (field.seldom and value == field.default):
            label = next((label for known, label in choices_of(field) or () if known == value), None)
            words = label or clipped(str(value), _LONGEST_ECHO)
            yield f"{one_line(field.label.rstrip(':?'))}: {bold(words)}"


def _text(form: Form, shown: Preview | Refusal | None) -> str:
    option, chat = form.draft.option, form.player.chat
    odds = chat.preview(shown) if isinstance(shown, Preview) else ()
    problems = [*form.problems, *([shown.message] if isinstance(shown, Refusal) else [])]
    missing = listed(f"“{field.label}”" for field in form.missing)
    return stacked(
        prompt_text(form.prompt) if form.prompt else "",
        f"### {one_line(option.label)}",
        one_line(chat.about(option)),
        *_filled_in(form),
        *(f"> {one_line(line)}" for line in odds if line),
        *(f"⚠️ {one_line(problem)}" for problem in dict.fromkeys(problems)),
        f"-# Still to fill in: {one_line(missing)}" if form.missing else "",
    )


def drawn(form: Form, turned: Mapping[int, int] | None = None) -> Message:
    """`turned` is the page that a long menu has been turned to, by its input's place."""
    option, pages, shown = form.draft.option, pages_of(form.draft.option.inputs), form.preview()
    at = form.draft.page % len(pages)
    picked = [field for field in pages[at] if choices_of(field) is not None]
    menus = [_menu(form, field, (turned or {}).get(option.inputs.index(field))) for field in picked]
    buttons = [Button(label="Do it", route=_route(form, "send"), main=True, disabled=bool(form.missing))]
    if typed := [field for field in pages[at] if field not in picked]:
        is_needed = any(field in form.missing for field in typed)
        buttons.append(Button(label="Type…", route=_route(form, "type", at), main=is_needed))
    if pages[1:]:
        buttons.append(Button(label=f"More ({at + 1}/{len(pages)})", route=_route(form, "page", at + 1)))
    if isinstance(shown, Preview) and (other := form.player.chat.instead(option, shown)):
        buttons.append(Button(label=other.label, route=_route(form, "instead")))
    buttons.append(Button(label="Back", route=form.player.route("panel")))
    return Message(text=_text(form, shown), rows=(*menus, tuple(buttons)))


def asking(form: Form, question: Refusal) -> Message:
    assert question.confirm
    buttons = (
        Button(label="Yes, go ahead", route=_route(form, "yes", stamp(question.confirm)), main=True),
        Button(label="No", route=form.player.route("panel")),
    )
    text = stacked(bold(question.message), *(f"- {one_line(item)}" for item in question.items))
    return Message(text=text, rows=(buttons,))


def dialog(draft: Draft, route: Route) -> Dialog:
    """For the inputs that are typed, on the page that the route ends with."""
    pages = pages_of(draft.option.inputs)
    boxes = tuple(
        Box(
            id=str(draft.option.inputs.index(field)),
            label=field.label,
            text=str(draft.values.get(field.name, "")),
            hint=bounds(field).capitalize() if isinstance(field, NumberInput) else "",
            is_long=isinstance(field, TextInput),
        )
        for field in pages[int(route.details[-1]) % len(pages)]
        if choices_of(field) is None
    )
    if not boxes:
        raise stale()
    return Dialog(title=draft.option.label, route=route._replace(verb="typed", details=route.details[:1]), boxes=boxes)
