"""People who play an episode in Chromium, by what is on their screens."""

import re

from playwright.sync_api import expect

from homeroom.games import GAMES
from homeroom.table.episode.hooks import Order
from tests.support.tables import HOST_KEY

TALL_PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def play_now(room, title, device=TALL_PHONE):
    host = room.person(device)
    host.page.goto(f"{room.server.url}/host/{HOST_KEY}")
    host.tap(re.compile(f"^Play now.*{title}"))
    host.sees("Tonight: a mystery")
    room.table = host.page.url.rpartition("/")[2]
    return host


def take_a_character(person):
    person.page.locator("#builder button.two-lines").first.click()
    person.sees("Ready when you are")


def pick_a_new_mystery(person):
    """There may be no other."""
    for written in person.page.locator("#begin-form [type=radio][value=new]").all():
        written.check()


def start(person, seed):
    """The last vote to start. Returns the answers."""
    person.room.server.load_dice(seed)
    pick_a_new_mystery(person)
    person.tap(re.compile("^Start the|^Agree"))
    expect(person.page.locator(".riddles")).to_be_visible()
    view = person.view
    kept_out = frozenset(boundary["text"] for boundary in view["boundaries"])
    head = GAMES[view["game"]].episodes.write(Order(seed, kept_out=kept_out))[0].as_note("head")
    return {question: head.part[question]["answer"] for question in ("who", "what", "where")}


def tap_and_wait(person, button):
    """Until what came of it has been painted."""
    button.click()
    person.room.tapped.add(person.page)
    catch_up(person)


def catch_up(person):
    person.page.locator(f"#told-{person.view['log'][-1]['entry']}").wait_for(state="attached")


def read_on(person):
    catch_up(person)
    while person.button("Next").is_visible():
        person.tap("Next")


def answer_prompts(person, most=10):
    """Rolls, choices and second chances, until none waits. Returns whether there were any."""
    read_on(person)
    answers = person.page.locator(".prompt.mine:not(.vote)").locator(
        ".primary, .leading, .path, [data-send*=let_stand]"
    )
    if not most or not answers.filter(visible=True).count():
        return False
    tap_and_wait(person, answers.filter(visible=True).first)
    answer_prompts(person, most - 1)
    return True


def accuse(person, answers):
    """In the form, which is open."""
    for question, answer in answers.items():
        person.page.locator(f'#accusation [name={question}][value="{answer}"]').check()
    tap_and_wait(person, person.button("Accuse!"))


def fight(person, turns=2):
    """A few turns, and then a run for it if that wasn't enough."""
    for _ in range(turns):
        blow = person.page.locator("#slot-stage").get_by_role("radio", name=re.compile("^Fight")).first
        if not answer_prompts(person, most=3) and blow.is_visible():
            blow.check()
            tap_and_wait(person, person.button("Roll").first)
    read_on(person)
    if person.view["episode"]["status"] == "playing":
        person.tap("Run for it")
        tap_and_wait(person, person.button("Run!"))
        read_on(person)
