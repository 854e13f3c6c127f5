"""A game night on simcord: the real bot and a real SQLite file, seen as players see them."""

import re
import sqlite3
from contextlib import closing, contextmanager
from random import Random
from unittest.mock import AsyncMock, patch

import discord
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.enums import OverwriteType
from simcord.results import to_discord_message

from bot.client import SattiBot
from bot.config import Settings
from bot.games.game import Level
from bot.tables import play
from bot.tables.roster import Person
from bot.tables.views import view_on_turn
from tests.decks import StackedRandom
from tests.plain import plain

CARD = r"(?:(?:10|[2-9AJQK])[♠♥♣♦]|🃏)"
CALL = re.compile(r"<@|.* called for players")
THREAD_CREATED = discord.MessageType.thread_created.value


def make_bot(database, rng, **settings):
    quick = {"satti_pace": 0, "satti_user_rate": 0, "satti_request_rate": 0, "satti_backups": 0}
    return SattiBot(Settings.model_construct(satti_database=str(database), **quick | settings), rng)


def message_of(shown):
    """From an interaction's result, its answer. From a message, the message itself."""
    if hasattr(shown, "followups"):
        shown = (shown.followups or [shown.response])[-1]
    return getattr(shown, "message", shown)


def text(shown):
    message = message_of(shown)
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return plain("\n".join(filter(None, parts)))


def controls(shown):
    return [control for row in message_of(shown).components for control in row.children]


def buttons(shown, *, enabled=True):
    found = (control for control in controls(shown) if isinstance(control, discord.Button))
    return [button.label for button in found if button.disabled is not enabled]


def menu(shown, placeholder):
    menus = (control for control in controls(shown) if isinstance(control, discord.SelectMenu))
    return next((each for each in menus if re.search(placeholder, each.placeholder)), None)


def moves_offered(shown):
    return [label for label in buttons(shown) if re.fullmatch(f"{CARD}|Pass", label)]


def hand_in(shown):
    return re.findall(CARD, text(shown).split("**Your hand**\n")[1].split("\n\n")[0])


def refused(result):
    """The text of an answer that must be private."""
    assert message_of(result).flags.ephemeral
    return text(result)


def rest_of_the_deal(table, now):
    """People make the first legal move, except in the rummy, where that would never score."""
    assert table.awaited, "the table is stuck"
    game, rng = table.setup.game, Random(0)
    while table.turn is not None:
        view = view_on_turn(table)
        simple = table.awaited and game.name == "satti"
        move = game.legal(view)[0] if simple else game.computers[Level.STEADY](view, rng)
        if table.awaited:
            table = play.person_moves(table, now, Person(table.awaited, ""), move)
        else:
            table = play.make_move(table, now, move)
    return table


class Night:
    def __init__(self, env, database, rng: StackedRandom):
        self.env = env
        self.database = database
        self.rng = rng
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.people = []
        self.sara, self.ali, self.khala, self.dev = map(
            self.person, ("Sara", "Ali", "Khala", "Dev")
        )
        self.watcher = self.person("Watcher")
        self.moderator = self.person("Moderator", manage_messages=True)
        self.admin = self.person("Admin", manage_guild=True)

    def person(self, name, **permissions):
        role = self.guild.create_role(name, permissions=discord.Permissions(**permissions))
        self.people.append(self.guild.add_member(self.env.create_user(name), roles=[role]))
        return self.people[-1]

    @property
    def parts(self):
        """What lies beneath the use cases, for a test that has to set a scene."""
        return self.env.bot._parts

    def thread(self):
        thread = self.env.backend.create_thread(self.channel.id, "side table", self.sara.id)
        return ChannelHandle(self.env, self.guild, thread)

    @property
    def threads(self):
        """Those that the bot has opened, oldest first."""
        return [
            ChannelHandle(self.env, self.guild, channel)
            for channel in self.env.backend.channels.values()
            if channel.is_thread and channel.owner_id == self.env.bot.user.id
        ]

    @contextmanager
    def inside(self, channel):
        outside, self.channel = self.channel, channel
        try:
            yield
        finally:
            self.channel = outside

    # What people do

    async def run(self, person, command, **options):
        return await person.slash(self.channel, command, **options)

    async def tap(self, person, label, shown=None):
        message = message_of(shown or self.table)
        return await (person if message.guild else person.user).click(message, label=label)

    async def tap_id(self, person, custom_id, shown=None):
        """As if the message's first button had this id, as one from another release might."""
        read = discord.Interaction._from_data

        def with_that_id(interaction, payload):
            read(interaction, payload | {"data": payload["data"] | {"custom_id": custom_id}})

        with patch.object(discord.Interaction, "_from_data", with_that_id):
            return await self.tap(person, buttons(shown or self.table)[0], shown)

    async def pick(self, person, placeholder, *values, shown=None):
        message = message_of(shown or self.table)
        custom_id = menu(message, placeholder).custom_id
        return await (person if message.guild else person.user).select(
            message, values, custom_id=custom_id
        )

    async def choose(self, person, placeholder, label, shown):
        """Pick the first line of a menu that begins with these words."""
        options = menu(shown, placeholder).options
        value = next(each.value for each in options if each.label.startswith(label))
        return await self.pick(person, placeholder, value, shown=shown)

    async def settings(self, person):
        return await self.tap(person, "Settings")

    async def lobby(self, host, *others, game="satti", **options):
        await self.run(host, f"{game} new", **options)
        for person in others:
            await self.run(person, f"{game} join")

    async def start(self, host, *others, game="satti", deck=None, **options):
        if deck:
            self.rng.decks.append(deck)
        await self.lobby(host, *others, game=game, **options)
        return await self.run(host, f"{game} start")

    async def move(self):
        """Whoever is on turn types the first thing that autocomplete offers."""
        person = self.on_turn
        if "Satamataks" in text(self.table):
            await self.run(person, "draw", source="stock")
            for command, option in (("meld", "cards"), ("layoff", "card"), ("discard", "card")):
                for choice in (await person.autocomplete(self.channel, command, option, ""))[:1]:
                    await self.run(person, command, **{option: choice["value"]})
        elif offered := await person.autocomplete(self.channel, "play", "card", ""):
            await self.run(person, "play", card=offered[0]["value"])
        else:
            await self.run(person, "pass")

    async def play_until(self, done):
        for _ in range(2000):
            if done():
                return
            await self.move()
        raise AssertionError("the table is stuck")

    async def finish_deal(self):
        table = self.table.id
        await self.play_until(lambda: self.table.id != table)

    async def finish_match(self):
        await self.play_until(lambda: "Match over" in text(self.table))

    async def skip_deal(self):
        """For a test about what comes after: all the rest of it in one change."""
        tables = self.parts.tables
        with self.env._bot_scope():
            table_id = await self.parts.stored.matches.latest_in(self.channel.id)
            await tables.change(table_id, rest_of_the_deal)
        await self.env.settle()

    async def skip_match(self):
        while self.sql(
            "SELECT 1 FROM matches WHERE channel_id = ? AND ending IS NULL", self.channel.id
        ):
            await self.skip_deal()

    async def end(self, person, game="satti"):
        return await self.tap(person, "End match", await self.run(person, f"{game} end"))

    async def stop(self, person):
        """Agree to Stop here, from the More menu."""
        question = await self.tap(person, "Stop here", await self.tap(person, "More"))
        return await self.tap(person, "Stop here", question)

    async def forget(self, person):
        return await self.tap(person, "Forget me", await self.run(person, "forgetme"))

    async def at_once(self, *actions):
        """Send several interactions before the bot has answered any."""
        with patch.object(self.env, "_settle_internal", AsyncMock()):
            results = [await action for action in actions]
        await self.env.settle()
        return results

    # What happens to the bot

    async def wait(self, seconds):
        # In steps, as the simulator gives each only five real seconds.
        for step in [3600] * (seconds // 3600) + [seconds % 3600]:
            await self.env.advance_time(step)

    async def restart(self, down_for=0, **settings):
        await self.env.bot.close()
        await self.env.advance_time(down_for)
        await self.env.restart_bot(make_bot(self.database, self.rng, **settings))

    @contextmanager
    def database_locked(self):
        with closing(sqlite3.connect(self.database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    def close_dms(self, person):
        path = f"/channels/{person.user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, times=None)

    def deny(self, person, **permissions):
        deny = discord.Permissions(**permissions).value
        overwrite = Overwrite(person.id, OverwriteType.MEMBER, allow=0, deny=deny)
        self.env.backend.set_overwrite(self.channel.id, overwrite)

    def deny_bot(self, **permissions):
        self.deny(self.env.bot.user, **permissions)

    def hide(self, channel, person):
        with self.inside(channel):
            self.deny(person, view_channel=True)

    async def close_thread(self, thread, *, locked=False):
        """simcord lets anything be done in a closed thread, so Discord's refusals are added."""
        path = f"/channels/{thread.id}/messages"
        self.env.inject_error("PATCH", f"{path}/*", status=400, code=50083)
        if locked:
            self.env.inject_error("POST", path, status=403, code=160005, times=None)
        closed = {"archived": True, "locked": locked}
        self.env.backend.edit_channel(thread.id, {}, thread_metadata=closed)
        await self.env.settle()

    # What can be seen

    def notified(self, kind="users"):
        """The users, or roles, that new messages have been allowed to notify."""
        sent = (r.json for r in self.requests() if r.method == "POST" and r.json)
        return sorted(
            int(n) for each in sent for n in each.get("allowed_mentions", {}).get(kind, ())
        )

    @property
    def public(self):
        """The bot's messages that everyone in the channel can see."""
        return list(self._public())[::-1]

    def _public(self):
        """Newest first. Converting only what is asked for keeps long matches quick."""
        backend = self.env.backend
        for stored in reversed(list(backend.messages.get(self.channel.id, {}).values())):
            ours = stored.author_id == backend.bot_user.id and stored.type != THREAD_CREATED
            if ours and stored.visible_to(None):
                yield to_discord_message(self.env, stored)

    @property
    def table(self):
        """The latest lobby, table or final message."""
        return next(message for message in self._public() if not CALL.match(message.content))

    @property
    def live_tables(self):
        return [message for message in self.public if {"Start", "More"} & set(buttons(message))]

    @property
    def results(self):
        return [
            message for message in self.public if text(message).lstrip("*").startswith("Result")
        ]

    @property
    def pings(self):
        return [message for message in self.public if "it's your turn" in message.content]

    @property
    def on_turn(self):
        name = re.search(r"👉 \*\*(.+)\*\* to play", text(self.table))[1]
        return next(person for person in self.people if person.name == name)

    @property
    def deadline(self):
        return int(re.search(r"<t:(\d+):\w>", text(self.table))[1])

    @property
    def now(self):
        return int(self.env.now().timestamp())

    def dms(self, person):
        return [
            message for message in person.user.dm_channel.history() if not message.flags.ephemeral
        ]

    def requests(self):
        """Those that count against Discord's limit."""
        return [
            r
            for r in self.env.http_requests
            if not r.path.startswith(("/interactions", "/webhooks"))
        ]

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(query, parameters).fetchall()

    @property
    def moves(self):
        return [
            move for (move,) in self.sql("SELECT move FROM moves ORDER BY match_id, deal, number")
        ]

    @property
    def everything_stored(self):
        tables = self.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
        return repr([self.sql(f"SELECT * FROM {table}") for (table,) in tables])
