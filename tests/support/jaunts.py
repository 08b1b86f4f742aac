"""Going back to the choice of the `night` fixture."""


def jaunt(table, night, *unhappen):
    use = table.use(night.zoe, entry=night.made.number)
    return table.insist("approve_jaunt", use=use, unhappen=[entry.number for entry in unhappen])


def start(table, title, **fields):
    return table.gm("start_scene", scene=table.gm("prepare_scene", title=title, **fields).created[0])


def account(table, character):
    chapters = table.live.recap(table.seat(character), table.state.story.session).account
    return [(chapter.title, chapter.text) for chapter in chapters]
