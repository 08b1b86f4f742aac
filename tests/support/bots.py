"""Bots that know no rule. They see a view as JSON, and pick from its `prompts` and `moves`."""

import json

from homeroom.table.core.refusal import Refusal


def offered(view):
    """Every option in a view, each with the prompt that it answers, if any."""
    answers = [(prompt, option) for prompt in view["prompts"] for option in prompt["options"]]
    return answers + [(None, move) for move in view["moves"]]


def any_value(field, chance):
    match field["kind"]:
        case "number":
            return chance.choice(
                [field["min"], field["max"], chance.randrange(field["min"], field["max"] + 1, field["step"])]
            )
        case "flag":
            return chance.random() < 0.3
        case "choice":
            return chance.choice(field["choices"])["value"]
    return chance.choice(["Green ink", "a {brace} & <b>", "Zoë’s key"])


def filled(option, chance, *, defaults):
    """Its command, with each input at its default or, where there is none or not `defaults`, anywhere in its bounds."""
    command, leaves_out = dict(option["command"]), chance.random() < 0.5
    for field in option["inputs"]:
        if field["default"] is not None and defaults:
            command[field["name"]] = field["default"]
        elif not (field["optional"] and leaves_out):
            command[field["name"]] = any_value(field, chance)
    return command


def said_yes(send, command):
    """Send it, and agree to its questions. Being asked to overrule a rule means that it shouldn't have been offered."""
    confirm = []
    while True:
        try:
            return send({**command, "confirm": confirm})
        except Refusal as refusal:
            if not refusal.confirm or refusal.overrules:
                raise AssertionError(f"{json.dumps(command)} was offered, and refused: {refusal.message}") from None
            confirm.append(refusal.confirm)


class Stagehand:
    """What bots can't do for themselves at one game's table. A game's tests may have their own, in `stagehand.py`."""

    unlisted = frozenset({"move", "set_fate"})
    """The game's commands that are never options, being prep or overrules."""

    def meddle(self, table, chance):
        """Called now and then, to send some prep or an overrule that opens options which play seldom reaches."""

    def with_other_secrets(self, story, seat):
        """The story as it might be, for all that the seat knows."""
        return story
