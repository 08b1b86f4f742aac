"""A game that is one folder of rules, with no template or style of its own, is played from the pages."""


def test_dodgeball_is_played_from_the_pages(open_room):
    room = open_room("Dodgeball", more_games="tests.example_games")
    gm, ana, ben = room.gm, room.join("Ana"), room.join("Ben")
    gm.tap("Start session 1")
    ana.tap("Be Ace")
    ben.sees_no("Be Ace")
    ben.tap("Be Bo")
    ana.tap("More: How hard")
    ana.tap("Throw at Bo")
    ben.sees("Ace throws at Bo!")
    ben.page.reload()
    room.server.load_dice(5)
    ben.sees("Catch it")
    ben.tap("Catch it")
    gm.sees("Ace is out.")
    gm.use_tool("Undo", "Ace is out.")
    gm.tap("Go ahead", "#confirm")
    room.server.load_dice(2)
    ben.tap("Duck")
    ana.sees("Bo is hit.")
