"""Importing this does, once, the work that each server forked from the process would otherwise do for itself."""

import gc
from importlib import import_module

from homeroom.games import GAMES
from homeroom.table.core.model import Model
from homeroom.web.drawing.rendering import _environment


def build(model):
    model.model_rebuild(raise_errors=False)
    for kind in model.__subclasses__():
        build(kind)


for module in ("tests.support.rigged_server", "tests.support.servers"):
    import_module(module)
for game in GAMES.values():
    assert game.command_reader
build(Model)
for game in GAMES.values():
    for name in _environment(game).list_templates():
        _environment(game).get_template(name)
gc.freeze()
