"""A small mystery, and a game for it whose rolls and fights come out as a test says."""

from copy import deepcopy

import tomli_w

from homeroom.games import GAMES
from homeroom.substitute.bot import Substitute
from homeroom.table.episode.beats import choosing, ending
from homeroom.table.episode.players.moves import roll_settled
from homeroom.table.views.prompts import option
from tests.support.episodes import Evening

GAME = "sweet-valley-hell"
TITLE = "The Missing Horse"


def _card(topic, title, text, **part):
    return {"topic": topic, "title": title, "text": text, "part": part}


def _spots(*labels):
    return [{"label": label, "skill": "sosh", "nothing": f"Nothing at {label}."} for label in labels]


def _riddle(text, *options):
    return {
        "text": text,
        "options": list(options),
        "answer": options[0],
        "right": f"Right: {text}",
        "wrong": f"Wrong: {text}",
    }


_CARDS = [
    _card(
        "Threads",
        TITLE,
        "The horse is gone.",
        start="The gym",
        leads=["Peanut shells"],
        segments=5,
        who=_riddle("Who?", "Brent", "Coach", "Dot"),
        what=_riddle("What?", "A vamp", "A demon"),
        where=_riddle("Where?", "The attic", "The pool"),
        showdown="There he stands.",
        won="The horse is home.",
        lost="The horse stays lost.",
        escaped="Somebody rides off.",
    )
    | {"secret": "Brent wanted a friend."},
    _card("Places", "The gym", "It squeaks.", spots=_spots("Bleachers", "Office", "Lockers")),
    _card("Places", "The diner", "It sizzles.", spots=_spots("Jukebox", "Bins")),
    _card(
        "NPCs",
        "Brent",
        "Very tan.",
        at="The gym",
        account="The jukebox played all night.",
        broken_by=["No plug"],
        admits="I am not really tan.",
        unmoved="So?",
        shrug="Dunno.",
        leads=["No plug"],
    ),
    _card(
        "NPCs",
        "Coach",
        "Allergic to peanuts.",
        at="The gym",
        account="I was home.",
        admits="I knit.",
        wronged="Coach cries.",
    ),
    _card("NPCs", "Dot", "Runs the diner.", at="The diner", account="I was working.", reputation="Dot is a saint."),
    _card("NPCs", "Kimber", "A witness.", at="The diner", account="I saw nothing."),
    _card(
        "Clues", "Peanut shells", "A heap of them.", source="The gym", spot="Bleachers", rules_out={"who": ["Coach"]}
    ),
    _card("Clues", "No plug", "The jukebox has none.", source="The diner", spot="Jukebox"),
    _card(
        "Clues",
        "A ladder",
        "The thief climbed it.",
        source="The gym",
        spot="Office",
        needs=["Talk about Dot"],
        rules_out={"who": ["Dot"]},
        because="Dot fears heights.",
        leads=["Talk about Dot"],
    ),
    _card("Clues", "Talk about Dot", "She fears heights.", source="Coach", about="Dot"),
    _card("Clues", "No sulphur", "It smelled fine.", source="Brent", about="secret", rules_out={"what": ["A demon"]}),
    _card("Clues", "Dry straw", "Not a drop on it.", source="Coach", about="secret", rules_out={"where": ["The pool"]}),
    _card("Events", "A threat", "STOP LOOKING", at=1, sender="Unknown number"),
    _card(
        "Events",
        "A deal",
        "A reporter offers a key.",
        at=2,
        question="Take it?",
        options=[
            {
                "text": "Yes",
                "then": "It is warm.",
                "effects": ["edge"],
                "later": "She prints it.",
                "later_effects": ["price"],
                "after": "You were in the paper.",
            },
            {"text": "No", "then": "She shrugs."},
        ],
    ),
    _card("Events", "Walkers", "They shuffle in.", at=3, foes=[{"kind": "dead-walker"}]),
    _card("Events", "Gone", "Kimber fades.", at=4, removes=["Kimber"]),
    _card(
        "Events",
        "Dinner",
        "{Friend} passes {you} the peas.",
        friend="an aunt",
        relations=["sister"],
        question="Eat them?",
        options=[{"text": "Yes", "then": "{You} eats."}, {"text": "No"}],
    ),
]


def small_pack(changes=None, *, without=()):
    """`changes` has new fields of parts, by title."""
    cards = [deepcopy(card) for card in _CARDS if card["title"] not in without]
    for card in cards:
        card["part"] |= (changes or {}).get(card["title"], {})
    return tomli_w.dumps({"game": GAME, "cards": cards})


class Scripted(Substitute):
    folder = GAMES[GAME].episodes.folder
    only_in_fights = frozenset({"exchange"})

    def __init__(self):
        self.wins, self.result, self.can_jaunt = True, None, False
        self.attempts, self.fights, self.rests = [], [], 0

    def skills(self, story):
        return ("Sosh", "Fight")

    def is_able(self, story, character):
        return True

    def roll(self, act, attempt):
        self.attempts.append(attempt)
        if self.wins is not None:
            roll_settled(act, attempt.character, won=self.wins)

    def is_rolling(self, story, character):
        return self.wins is None

    def call_off(self, act, character):
        self.attempts.append("called off")

    def second_chances(self, state, character, regret):
        jaunt = option("Jaunt", "use_power", character=character, power=regret)
        return [jaunt] if self.can_jaunt and regret == "accusation" else []

    def powers(self, state, character):
        if self.can_jaunt and choosing.can_take_back_choice(state.story):
            yield option("Jaunt", "use_power", character=character, power="choice")

    def use_power(self, act, move):
        (choosing.take_back_choice if move.power == "choice" else ending.take_back_accusation)(act)

    def rest(self, act):
        self.rests += 1

    def start_fight(self, act, fight):
        self.fights.append(fight)

    def fight_result(self, state):
        return self.result

    def end_fight(self, act, won, culprit):
        return not won


class SmallEvening(Evening):
    def __init__(self, monkeypatch, players=1, pack=None):
        monkeypatch.setattr(type(GAMES[GAME]), "episodes", rules := Scripted())
        super().__init__(GAME, players)
        self.rules, self.mark = rules, 0
        self.gm("load_pack", text=pack or small_pack())

    def start(self, **fields):
        (offer,) = self.view(self.seats[0]).moves_of("begin_episode")
        return self.begin(adventure=offer.input("adventure").default, **fields)

    def do(self, type, player=0, /, **fields):
        seat = self.seats[player]
        return self.send(seat, type, character=self.state.story.own_character(seat).id, **fields)

    def news(self):
        """All that the first player has read since this was last asked."""
        entries = [entry for entry in self.log(self.seats[0]) if entry.entry > self.mark]
        self.mark = entries[-1].entry if entries else self.mark
        return "\n".join(f"{line.label}: {line.text}" for entry in entries for line in entry.lines)

    def kinds(self, player=0):
        return {move.kind for move in self.view(self.seats[player]).moves}


RIGHT = {"who": "Brent", "what": "A vamp", "where": "The attic"}


def vote(evening, option, player=0):
    evening.send(evening.seats[player], "vote", choice=evening.progress.choice, option=option)


def to_the_deal(evening):
    evening.agree("go", place="The diner")
    evening.agree("go", place="The gym")
