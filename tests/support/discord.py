"""The real bot on simcord's Discord, and members who know it only by what it shows them."""

import asyncio
import json
from functools import partial

import simcord
from simcord.backend.serializers import message_payload
from simcord.interactions import base_payload

from homeroom.discord.bot import ROUND_SECONDS, Bot
from homeroom.host.discord_links import issue_code

BUTTON, MENU = 2, 3
TOOLS = ("Refresh", "Sheet", "Notebook", "Log", "Pause")


def controls(message, kind):
    return [one for row in message.components for one in row.to_dict()["components"] if one["type"] == kind]


def labels(message):
    return [button["label"] for button in controls(message, BUTTON)]


class Club:
    """A server with one channel, which is linked to the table unless told otherwise."""

    def __init__(self, table, linked=True):
        self.table, self._linked, self.reports = table, linked, []
        self._runner, self._jobs = asyncio.Runner(), asyncio.Queue()

    def run(self, job):
        """All in one task, since simcord keeps its state in the task's context."""
        loop = self._runner.get_loop()
        self._jobs.put_nowait((job, done := loop.create_future()))
        return loop.run_until_complete(done)

    async def _do_jobs(self):
        while True:
            job, done = await self._jobs.get()
            try:
                done.set_result(await job)
            except Exception as error:
                done.set_exception(error)

    def __enter__(self):
        self._worker = self._runner.get_loop().create_task(self._do_jobs())
        self._running = simcord.run(self._bot(), settle_timeout=60)
        self.env = self.run(self._running.__aenter__())
        self.server = self.call(self.env.create_guild, "The club")
        self.channel = self.call(self.server.create_text_channel, "play")
        self.owner = self.member("Owner")
        if self._linked:
            self.owner.slash("link", code=issue_code(self.table.host, self.table.live.id))
        return self

    def __exit__(self, *failure):
        with self._runner:
            self.run(self.env.bot.close())
            self.run(self._running.__aexit__(*failure))

    def _bot(self):
        return Bot(self.table.host, self.reports.append)

    def call(self, function, *args, **options):
        async def on_the_loop():
            return function(*args, **options)

        return self.run(on_the_loop())

    def member(self, name, server=None, channel=None, **options):
        user = self.call(self.env.create_user, name)
        return Member(self, user, self.call((server or self.server).add_member, user, **options), channel)

    def seated(self, name):
        member = self.member(name)
        member.press("Take a seat", self.posts()[0])
        return member

    def settle(self):
        self.run(self.env.settle())

    def wait(self, seconds=ROUND_SECONDS):
        self.run(self.env.advance_time(seconds))

    def stop(self):
        """The table comes back from its database, and the bot is down until `start`."""
        self.settle()
        self.run(self.env.bot.close())
        self.table.restart()

    def start(self):
        self.run(self.env.restart_bot(self._bot()))

    def restart(self):
        self.stop()
        self.start()

    def posts(self, channel=None):
        """What everyone in the channel can see."""
        self.settle()
        return [message for message in (channel or self.channel).history() if not message.flags.ephemeral]

    def said(self):
        return "\n".join(message.content for message in self.posts())

    def everything_sent(self):
        self.settle()
        return json.dumps([request.json for request in self.env.http_requests], ensure_ascii=False)


class Member:
    def __init__(self, club, user, actor, channel=None):
        self.club, self.user, self.actor, self.channel = club, user, actor, channel or club.channel
        self.screen = None
        """The last message that the bot gave them in answer."""
        self.replies = []
        self.seen = []
        """All that it has ever shown them in answer, controls included."""

    @property
    def seat(self):
        table = self.club.table
        holder = table.host.discord.member(table.live.id, self.user.id).holder
        return table.live.seat_of(holder).id

    @property
    def text(self):
        return "\n".join(message.content for message in self.replies)

    def direct(self):
        self.club.settle()
        return self.club.call(lambda: self.user.dm_channel.history())

    def close_direct_messages(self):
        path = f"/channels/{self.club.call(lambda: self.user.dm_channel.id)}/messages"
        self.club.call(self.club.env.inject_error, "POST", path, status=403, code=50007, times=None)

    def _did(self, action):
        self.result = result = self.club.run(action)
        assert result.acknowledged
        if not result.modal:
            self.replies = [reply.message for reply in (result.response, *result.followups) if reply]
            self.screen = self.replies[-1] if self.replies else None
            self.seen += [(reply.content, [row.to_dict() for row in reply.components]) for reply in self.replies]
            assert all(reply.flags.ephemeral for reply in self.replies if reply.guild)
        return self

    def _at(self, message):
        return self.actor if message.guild else self.user

    def slash(self, name, /, **options):
        return self._did(self.actor.slash(self.channel, name, **options))

    def press(self, label, message=None):
        message = message or self.screen
        found = [one for one in controls(message, BUTTON) if one["label"].startswith(label)]
        assert found, f"no {label} among {labels(message)} under: {message.content}"
        return self._click(message, found[0])

    def _click(self, message, button):
        return self._did(self._at(message).click(message, custom_id=button["custom_id"]))

    def press_twice(self, label):
        """The second click is on its way before the first is answered. simcord's own members always wait."""
        (button,) = (one for one in controls(self.screen, BUTTON) if one["label"] == label)
        backend, message = self.club.env.backend, self.screen
        data = {"custom_id": button["custom_id"], "component_type": BUTTON}
        stored = message_payload(backend, backend.get_message(message.channel.id, message.id))

        def first_click():
            place = {"channel_id": message.channel.id, "guild_id": message.guild.id, "user_id": self.user.id}
            record, payload = base_payload(backend, type=3, data=data, **place)
            record.source_message_id = message.id
            backend.emit("INTERACTION_CREATE", payload | {"message": dict(stored)})

        async def both():
            first_click()
            return await self.actor.click(message, custom_id=button["custom_id"])

        return self._did(both())

    def select(self, menu, choice):
        return self._did(self._at(self.screen).select(self.screen, [choice["value"]], custom_id=menu["custom_id"]))

    def pick(self, label):
        """From whichever menu has it."""
        for menu in controls(self.screen, MENU):
            for choice in menu["options"]:
                if choice["label"].startswith(label):
                    return self.select(menu, choice)
        raise AssertionError(f"no {label} in {controls(self.screen, MENU)}")

    def take(self, label):
        """A move or an answer, whether it is a button or in a menu."""
        return self.press(label) if any(one.startswith(label) for one in labels(self.screen)) else self.pick(label)

    def do(self, label):
        """With its form as it comes."""
        self.take(label)
        return self.press("Do it") if "Do it" in labels(self.screen) else self

    def open_dialog(self):
        """Its boxes, by their labels."""
        return {part["label"]: part["component"] for part in self.press("Type…").result.modal["components"]}

    def submit(self, boxes, typed):
        values = {box["custom_id"]: typed.get(label, box.get("value") or "") for label, box in boxes.items()}
        assert typed.keys() <= boxes.keys()
        return self._did(self._at(self.screen).submit_modal(self.result, values))

    def type(self, typed):
        return self.submit(self.open_dialog(), typed)

    def fill_in(self, chance):
        """Whatever the form on their screen can't go without, picked at random."""
        for _ in range(12):
            if "Still to fill in" not in self.screen.content:
                return self
            needed = self.screen.content.rpartition("Still to fill in")[2].replace("\\", "")
            for menu in controls(self.screen, MENU):
                if menu["placeholder"].rstrip("…") in needed:
                    self.select(menu, chance.choice([one for one in menu["options"] if one["value"][0] not in ">-"]))
            if "Type…" in labels(self.screen):
                boxes = self.open_dialog()
                blank = [label for label in boxes if label.rstrip("…") in needed]
                self.submit(boxes, {one: "1" if boxes[one].get("placeholder") else "A wild guess" for one in blank})
            if "Still to fill in" in self.screen.content:
                self.press("More")
        raise AssertionError(f"this form can't be finished: {self.screen.content}")

    def offered(self):
        """The moves and answers on their panel: for each, its label and a way to take it."""
        buttons = [(one["label"], partial(self._click, self.screen, one)) for one in controls(self.screen, BUTTON)]
        choices = [
            (choice["label"], partial(self.select, menu, choice))
            for menu in controls(self.screen, MENU)
            if menu["custom_id"].startswith(("moves", "answers"))
            for choice in menu["options"]
            if choice["label"] != "More…"
        ]
        return [one for one in buttons if one[0] not in TOOLS] + choices

    def see_through(self, chance):
        """Finish whatever form or question is on their screen."""
        if "Do it" in labels(self.screen):
            self.fill_in(chance).press("Do it")
        while "Yes, go ahead" in labels(self.screen):
            self.press("Yes, go ahead")
        assert "Refresh" in labels(self.screen), self.text
        return self
