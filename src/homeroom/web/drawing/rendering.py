"""Templates. A game's own come before the shared ones, so that it can fill in the parts left to it."""

import re
from collections.abc import Callable, Iterable, MutableMapping
from fractions import Fraction
from functools import cache, lru_cache, partial
from json import JSONEncoder
from pathlib import Path
from typing import Any

import segno
from jinja2 import Environment, FileSystemLoader, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup
from starlette.responses import HTMLResponse

from homeroom.table.core.link_text import unlinked
from homeroom.table.core.model import remembered
from homeroom.table.core.readers import SCREEN, joined
from homeroom.table.core.wording import (
    a_or_an,
    colon_after,
    counted,
    estimate,
    figure,
    listed,
    mid_sentence,
    percent,
    percents,
)
from homeroom.table.files.rulebook import ORIGINS
from homeroom.table.game import Game
from homeroom.table.story.people.seat_names import greeting
from homeroom.table.story.plot.cards import TOPICS
from homeroom.table.views.prompts import InputChoice, Option
from homeroom.web.drawing.backdrops import backdrop
from homeroom.web.drawing.markdown import as_html
from homeroom.web.drawing.scripts import imported_by


def _qr_code(link: str) -> Markup:
    code = segno.make(link, micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", title="The invite, as a QR code", svgclass="qr"))


def _paired(options: Iterable[object]) -> list[tuple[object, object]]:
    """Values and labels for a select: the id and name of things that have them, and else the option as both."""
    return [
        (option.value, option.label)
        if isinstance(option, InputChoice)
        else (getattr(option, "id", option), getattr(option, "name", option))
        for option in options
    ]


def _forms(options: Iterable[Option]) -> list[list[Option]]:
    """Options that need a form, with those that can share one put together."""
    forms: dict[object, list[Option]] = {}
    for place, option in enumerate(options):
        if option.inputs or option.preview:
            forms.setdefault(place if option.preview else repr((option.kind, option.inputs)), []).append(option)
    return list(forms.values())


class _Compiler(CodeGenerator):
    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        # With no `else`, Jinja makes an Undefined, and escaping one raises and catches an exception.
        for part in node.nodes:
            if isinstance(part, nodes.CondExpr) and part.expr2 is None:
                part.expr2 = nodes.Const("", environment=self.environment)
        super().visit_Output(node, frame)


class _Environment(Environment):
    code_generator_class = _Compiler

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja chains them, and walks the chain for every panel that it draws.
        return {**self.globals, **(d or {})}


class _Unindenting(FileSystemLoader):
    """Short messages aren't compressed, so a template's indentation would be sent with every panel."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_current = super().get_source(environment, template)
        return re.sub(r"(?m)^ +", "", source), path, is_current


@cache
def _environment(game: Game[Any] | None) -> Environment:
    folders = [*([game.folder / "templates"] if game else []), Path(__file__).parents[1] / "templates"]
    environment = _Environment(
        loader=_Unindenting(folders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
    )
    environment.filters.update(
        a_or_an=a_or_an,
        greeting=greeting,
        percent=percent,
        percents=percents,
        estimate=estimate,
        qr_code=_qr_code,
        colon_after=colon_after,
        counted=counted,
        listed=listed,
        mid_sentence=mid_sentence,
        joined=joined,
        paired=_paired,
        forms=_forms,
        markdown=as_html,
        unlinked=unlinked,
        # For macros that are called at every roll: by their plain arguments, or by the model that comes first.
        cached=lru_cache(maxsize=256, typed=True),
        remembered=remembered,
    )
    if game:
        environment.filters["backdrop"] = partial(backdrop, game)
    environment.filters["pairs"] = lambda choices: [(choice.value, choice.label) for choice in choices]
    # `json.dumps` would make an encoder for every button.
    environment.policies.update({"json.dumps_function": JSONEncoder(sort_keys=True).encode, "json.dumps_kwargs": {}})
    environment.filters["share"] = lambda chance: round(100 * float(Fraction(chance)), 2)
    environment.globals.update(
        game=game, ORIGINS=ORIGINS, TOPICS=TOPICS, SCREEN=SCREEN, figure=figure, imported_by=imported_by
    )
    return environment


@cache
def prompt_template(game: Game[Any], kind: str) -> str:
    """The game's own drawing of that kind of prompt, the table's, or else the one for any."""
    return str(_environment(game).select_template([f"prompts/{kind}.html", "prompts/any.html"]).name)


def render(template: str, game: Game[Any] | None, /, **context: object) -> Markup:
    return Markup(_environment(game).get_template(template).render(context))


def page(template: str, game: Game[Any] | None = None, /, status: int = 200, **context: object) -> HTMLResponse:
    return HTMLResponse(render(template, game, **context), status)
