"""Reading a recap in a test's words."""


def account(recap):
    return [(chapter.title, chapter.text) for chapter in recap.account]


def words(table, seat, session=1):
    return " ".join(" ".join(chapter.text for chapter in table.live.recap(seat, session).account).split())


def next_session(table):
    table.insist("end_session")
    table.gm("start_session")
