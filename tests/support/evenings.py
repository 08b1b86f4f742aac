"""A short evening of each game. MARKER is in every secret that its first player must not see."""

import io
from functools import partial

from PIL import Image

from homeroom.host.files.images import cleaned
from homeroom.table.story.plot.pictures import AddPicture
from tests.support.cove import CoveTable
from tests.support.valley import ValleyTable


def photo(width, height):
    """As a phone held upright saves it: on its side, with a note to turn it. Once turned, its right half is red."""
    image, exif = Image.new("RGB", (width, height), "blue"), Image.Exif()
    image.paste("red", (0, 0, width, height // 2))
    exif.update({0x0112: 6, 0x010E: "MARKER where it was taken"})
    image.save(saved := io.BytesIO(), "JPEG", exif=exif)
    return saved.getvalue()


def add_picture(table, **fields):
    table.now += 1000
    command = AddPicture(id=str(next(table.command_ids)), digest="-", **fields)
    return table.live.upload("gm", command, lambda: cleaned(photo(40, 30))).created[0]


def _around_the_table(table, other, hidden):
    picture = partial(add_picture, table)
    table.gm("show_picture", picture=picture(title="The map"))
    table.gm("show_picture", picture=picture(title="MARKER letter"), seat=other)
    picture(character=hidden)
    table.gm(
        "start_scene",
        scene=table.gm("prepare_scene", title="The pier", read_aloud="Rain.", text="MARKER plan").created[0],
    )
    table.gm("prepare_scene", title="MARKER scene", read_aloud="MARKER words")
    table.gm("write_note", title="MARKER title", text="MARKER card")
    table.gm("keep_npc", character=hidden)
    table.send(other, "write_journal", text="MARKER diary")
    table.send(other, "add_boundary", kind="veil", text="Spiders")
    table.undo(table.undo(table.send(other, "say", to="gm", text="MARKER whisper")))
    table.undo(table.gm("say", text="Never mind"))
    return table


def valley_evening(folder):
    table = ValleyTable(folder)
    tiffany, chad, vamp = (
        table.teen(),
        table.teen("Chad"),
        table.monster("vamp", name="MARKER_vamp", alias="Pale guy", body=2),
    )
    table.gm("make_monster", name="MARKER kind", body=3, fight="d6")
    table.sosh(vamp, chad, [6, 6, 6], [1], money=200)
    table.choose(text="MARKER_command")
    table.gm("turn", character=chad, by=vamp)
    table.by(chad, "describe", field="home", text="MARKER home")
    for _ in range(2):
        table.fight(tiffany, vamp, [6], [1])
    table.gm("reveal", character=vamp, facets=["weakness"])
    table.gm("finish", target=vamp, method="beheading")
    table.gm("award_pops", seat=table.seat(tiffany), reason="style")
    return _around_the_table(table, table.seat(chad), table.gm("add_npc", name="MARKER npc", backstage=True).created[0])


def cove_evening(folder):
    table = CoveTable(folder)
    zoe, wren = table.student("Zoë", "Temporal Jaunt"), table.student("Wren", "Read Thoughts", RSIL=2)
    table.gm("start_session")
    voss = table.adult(secret="MARKER secret")
    table.by(voss, "reveal_secret", secret=table[voss].secrets[0].id, seat=table.seat(wren))
    table.gm("allow_aspect", use=table.use(wren, target=voss, text="MARKER question"), text="MARKER answer")
    blow = table.send(
        table.seat(wren),
        "oppose",
        task=table.by(voss, "attempt", using="STR", target=wren, damage="30", face=20).created[0],
        face=1,
    )
    table.rounds(3)
    table.insist("approve_jaunt", use=table.use(zoe, entry=blow.number), outcome="failure")
    table.gm("complicate", character=zoe, text="MARKER trouble")
    return _around_the_table(table, table.seat(wren), table.adult("MARKER npc", backstage=True))


EVENINGS = {"sweet-valley-hell": valley_evening, "vitality-is-bizaare": cove_evening}
