"""Vitality is Bizaare in a test's words."""

from pathlib import Path

from tests.support.tables import GM, Table

NIGHT_SHIFT = (Path(__file__).parents[2] / "examples/night-shift.toml").read_text("utf-8")
RANKS = {"Pretentious Artist": 5, "Shy": 4, "Geek": 3, "Stoner": 2, "Cute Cool Popular": 1, "Jock": 0}
ZOE = {
    "aspect": "Temporal Jaunt",
    "angst": "Left",
    "attributes": {"STR": 1, "RSIL": 2, "WILL": 3, "PERC": 4},
    "ranks": RANKS,
}


class CoveTable(Table):
    game = "vitality-is-bizaare"

    def student(self, name, aspect="Jaunt", **attributes):
        """With 10 STUN and 10 PHYS unless told otherwise: the points left over go to PERC."""
        attributes["PERC"] = 10 - sum(attributes.values())
        built = self.send(
            self.join(name), "build", aspect=aspect, angst=f"{name}’s angst", attributes=attributes, ranks=RANKS
        )
        return built.created[0]

    def adult(self, name="Mr. Voss", **fields):
        """With every attribute at 0."""
        adult = self.gm("add_npc", kind="adult", name=name, **fields).created[0]
        self.set(adult, attributes=dict.fromkeys(self.state.story.genre.attributes, 0))
        return adult

    def rolling(self, *faces):
        self.dice.faces.extend(faces)
        return self

    def sheet(self, character):
        return next(one for one in self.play().cast if one.id == character)

    def stun(self, character):
        return self.sheet(character).stun.current

    def health(self, character):
        sheet = self.sheet(character)
        return sheet.stun.current, sheet.phys.current, sheet.condition

    def harm(self, character, damage):
        return self.gm("harm", character=character, damage=str(damage))

    def rounds(self, count):
        return [self.gm("next_round") for _ in range(count)][-1]

    def use(self, character, **fields):
        return self.by(character, "use_aspect", **fields).created[0]

    def waiting(self, seat=GM):
        (roll,) = self.rolls(seat)
        return roll.id.removeprefix("task-")

    def rolls(self, seat=GM):
        return [prompt for prompt in self.view(seat).prompts if prompt.id.startswith("task-")]

    def answer(self, prompt, kind, seat=GM, **fields):
        """Take an option of the one prompt of that kind."""
        (waiting,) = self.prompts(prompt, seat)
        command = waiting.option(kind).command
        return self.send(seat, command["type"], **command | fields)

    def moves(self, kind, seat=GM):
        return self.view(seat).moves_of(kind)

    def succeeded(self, seat=GM):
        return "Success" in self.told(seat)[0]
