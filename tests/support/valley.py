"""Sweet Valley Hell in a test's words."""

from tests.support.tables import GM, Table


class ValleyTable(Table):
    def __init__(self, folder, start=True):
        super().__init__(folder)
        if start:
            self.gm("start_session")

    def teen(self, name="Tiffany", fight="d6", sosh="d6"):
        return self.insist("build", seat=self.join(name), fight=fight, sosh=sosh).created[0]

    def monster(self, kind, variant=None, **fields):
        return self.gm("add_monster", kind=kind, variant=variant, **fields).created[-1]

    def exchange(self, skill, actor, target, faces, foe_faces, **spending):
        """`actor` starts it and rolls `faces`. If the target is a player's character, it answers, spending nothing."""
        if self[target].is_npc:
            self.dice.faces.extend([*faces, *foe_faces] if self[actor].is_npc else [*foe_faces, *faces])
            return self.by(actor, "exchange", target=target, skill=skill, **spending)
        waiting = self.by(actor, "exchange", target=target, skill=skill, **spending).created[0]
        self.dice.faces.extend([*faces, *foe_faces])
        return self.send(self.seat(target), "answer", exchange=waiting)

    def fight(self, actor, target, faces, foe_faces, **spending):
        return self.exchange("fight", actor, target, faces, foe_faces, **spending)

    def sosh(self, actor, target, faces, foe_faces, **spending):
        return self.exchange("sosh", actor, target, faces, foe_faces, **spending)

    def body(self, character):
        return self[character].body.current

    def mind(self, character):
        return self[character].mind.current

    def purse(self, owner):
        funds = self.state.story.spendable(owner if owner in self.state.table.seats else self.seat(owner))
        return funds.pops, funds.money

    def pool(self, character, target, skill="fight", **spending):
        """The character's pool and the one that it would meet."""
        seen = self.preview(
            self.seat(character), "exchange", character=character, target=target, skill=skill, **spending
        )
        return seen.pool, seen.against

    def figure(self, character, seen_by):
        return next((one for one in self.play(self.seat(seen_by)).figures if one.id == character), None)

    def dossier(self, character):
        return next(one for one in self.play().cast if one.id == character)

    def choose(self, seat=GM, yes=True, **fields):
        """Answer the one question that waits for that seat."""
        (offer,) = self.offers(seat)
        return self.send(seat, "choose", offer=offer.id, yes=yes, **fields)

    def offers(self, seat=GM):
        return self.prompts("offer", seat)

    def waiting(self, seat=GM):
        """The prompts of exchanges that haven't been rolled yet."""
        stages = ("lay_out", "answer", "faces", "hindered")
        return [prompt for prompt in self.view(seat).prompts if prompt.kind in stages]
