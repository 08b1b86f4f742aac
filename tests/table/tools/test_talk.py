import pytest


def test_a_whisper_reaches_its_two_ends_and_the_gm(table):
    ana, ben, cy = map(table.join, ("Ana", "Ben", "Cy"))
    before = table.everything_sent_to(cy)
    table.send(ana, "say", text="Meet me at the pretzel stand", to=ben)
    assert [table.told(seat) for seat in (ana, ben, "gm")] == [["Meet me at the pretzel stand"]] * 3
    assert table.everything_sent_to(cy) == before


@pytest.mark.case("C14")
def test_a_free_roll_keeps_its_label_and_can_be_secret_or_typed_in(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    table.dice.faces.extend([4, 7])
    table.send(ana, "roll", dice="2d10 + 3 for the locker")
    table.send(ana, "roll", dice="d20", faces="17", secret=True)
    assert (table.told(ben), table.told(ana)) == (["Ana rolls 14 for the locker"], ["Ana rolls 17"])
    assert table.view().log[-1].lines[0].throws[0].typed
    assert table.refused(ana, "roll", dice="d0").code == "bad_dice"


def test_held_rolls_bind_players_and_not_the_gm(table):
    ana = table.join("Ana")
    table.gm("hold_rolls")
    assert table.refused(ana, "roll", dice="d6").message == "The Principal is holding all rolls for a moment."
    table.gm("roll", dice="d6", faces=[2])
    table.gm("hold_rolls", held=False)
    table.send(ana, "roll", dice="d6", faces=[3])
    assert table.told() == ["Ana rolls 3"]


def test_the_pause_card_names_nobody_even_in_the_database(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    entry = table.send(ana, "pause")
    row = table.store.entry(table.live.id, entry.number)
    assert (row.command, row.fingerprint, ana in row.body, "Ana" in row.body) == (None, None, False, False)
    assert table.view(ana).log[-1] == table.view(ben).log[-1] == table.view().log[-1]
    assert table.refused(ben, "roll", dice="d6").message == "The game is paused."
    assert table.refused("gm", "undo", entry=entry.number).code == "cannot_be_undone"
    table.gm("resume")
    assert not table.view(ana).paused


@pytest.mark.case("C2")
def test_a_note_edited_from_an_older_page_asks_before_it_replaces_the_newer_text(table):
    note = table.gm("write_note", text="First").created[0]
    seen = table.view().desk.notes[0].stamp
    table.gm("write_note", note=note, text="From the laptop", seen=seen)
    question = table.refused("gm", "write_note", note=note, text="From the tablet", seen=seen)
    assert question.items == ("From the laptop",)
    replaced = table.gm("write_note", note=note, text="From the tablet", seen=seen, confirm=[question.confirm])
    assert table.view().desk.notes[0].text == "From the tablet"
    table.undo(replaced)
    table.undo(table.gm("delete_note", note=note))
    assert table.view().desk.notes[0].text == "From the laptop"


@pytest.mark.case("C17")
@pytest.mark.parametrize(
    ("typed", "hearers"),
    [
        ("/w gm I took the key", ()),
        ("/W Principal I took the key", ()),
        ("/gm I took the key", ()),
        ("/whisper zoe I took the key", ("Zoë",)),
        ("/w Mary Jane I took the key", ("Mary Jane",)),
        ("/w mary: I took the key", ("Mary Jane",)),
        ("/w “Mary Jane” I took the key", ("Mary Jane",)),
        ("/w [Zoë, Mary Jane] I took the key", ("Zoë", "Mary Jane")),
    ],
)
def test_a_slash_whisper_reaches_only_those_it_names(table, typed, hearers):
    seats = {name: table.join(name) for name in ("Ana", "Zoë", "Mary Jane")}
    table.send(seats["Ana"], "say", text=typed)
    assert table.told() == ["I took the key"]
    assert {name for name, seat in seats.items() if "the key" in table.everything_sent_to(seat)} == {"Ana", *hearers}


@pytest.mark.case("C17")
@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("/wisper gm I took the key", "unknown_slash_word"),
        ("/ tell Ben I took the key", "unknown_slash_word"),
        ("/w Bne I took the key", "unknown_hearer"),
        ("/w Ben Lee took the key", "unclear_hearer"),
        ("/w gm", "nothing_said"),
        ("/w", "unknown_hearer"),
    ],
)
def test_a_slash_word_that_is_not_understood_sends_nothing(table, typed, code):
    ana, *_ = map(table.join, ("Ana", "Ben", "Ben Lee"))
    assert table.refused(ana, "say", text=typed).code == code


@pytest.mark.case("C17")
def test_slash_rolls_are_open_or_secret_and_a_double_slash_is_said_as_it_is(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    table.dice.faces.append(4)
    table.send(ana, "say", text="/r 1d6 + 1")
    table.dice.faces.append(2)
    table.send(ana, "say", text="/gmroll 1d6 to hide")
    assert (table.told(ben), table.told(ana), table.told()) == (["Ana rolls 5"], *[["Ana rolls 2 to hide"]] * 2)
    table.send(ana, "say", text="/me shrugs")
    assert table.told(ben) == ["Ana shrugs"]
    table.send(ana, "say", text="//w is for whispers")
    assert table.told(ben) == ["/w is for whispers"]


@pytest.mark.case("C18")
@pytest.mark.parametrize("words", ["Zoe", "daddy's", "KEY locker", "zoe\u0308 “key”"])
def test_search_takes_any_case_accents_and_quotes_in_any_order(table, words):
    table.gm("say", text="Zoë spent Daddy’s Money on a locker and a key")
    table.gm("say", text="Nothing of the kind")
    assert [entry.lines[0].text[:3] for entry in table.live.shown_log.page_after("gm", 0, 10, words)] == ["Zoë"]


@pytest.mark.case("C14")
def test_a_real_d10s_zero_is_its_ten(table):
    table.gm("roll", dice="2d10 + d100", faces="0 3 00")
    assert [die.face for die in table.view().log[-1].lines[0].throws[0].faces] == [10, 3, 100]
    assert table.refused("gm", "roll", dice="d8", faces="0").message == "A d8 can’t show 0."
