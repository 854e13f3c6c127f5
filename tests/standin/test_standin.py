"""The stand-in works with the real discord.py, and its limits bite."""

import asyncio
import io
import signal

import aiohttp
import discord
import pytest
from discord import app_commands
from discord.http import Route

from tests.standin import BotProcess, Limits, StandIn
from tests.standin.channels import Thread
from tests.standin.launch import redirections


class Client(discord.AutoShardedClient):
    """Hands each interaction to the test, which answers it."""

    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True, guild_messages=True))
        self.heard = asyncio.Queue()

    async def setup_hook(self):
        player = {"name": "player", "description": "Who", "type": 6}
        card = {"name": "card", "description": "Which", "type": 3, "autocomplete": True}
        give = {"name": "give", "description": "Give", "type": 1, "options": [player, card]}
        command = {"name": "cards", "description": "Cards", "options": [give]}
        await self.http.bulk_upsert_global_commands(self.application_id, [command])

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skip the 5 s pause between logins."""

    async def on_interaction(self, interaction):
        self.heard.put_nowait(interaction)

    async def hear(self):
        return await asyncio.wait_for(self.heard.get(), 2)


@pytest.fixture
async def standin(monkeypatch):
    async with StandIn(shard_count=2, limits=Limits(channel_rate=None)) as standin:
        for redirection in redirections(standin.url):
            monkeypatch.setattr(*redirection)
        yield standin


@pytest.fixture
def channel(standin):
    return standin.add_guild(shard=1).add_channel()


@pytest.fixture
def asha(channel):
    return channel.guild.add_person("Asha", locale="hi", manage_guild=True)


@pytest.fixture
async def client(standin, channel):
    async with Client() as client:
        running = asyncio.create_task(client.start(standin.token))
        await standin.until(lambda: len(standin.gateway.connected) == 2)
        yield client
    await running


@pytest.fixture
def outlet(client, channel):
    return client.get_partial_messageable(channel.id)


def view_of(*items):
    view = discord.ui.View()
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def picture(size):
    return discord.File(io.BytesIO(b"\r\n" * (size // 2)), "table.png")


async def error_code(request):
    with pytest.raises(discord.HTTPException) as caught:
        await request
    return caught.value.code


def breach_codes(standin):
    return [breach.code for breach in standin.breaches]


@pytest.mark.posix("sends SIGTERM")
async def test_a_launched_bot_answers_commands_and_clicks():
    async with StandIn(latency=0.05) as standin:
        guild = standin.add_guild()
        channel, asha = guild.add_channel(), guild.add_person("Asha")
        async with BotProcess(standin, "tests.standin.bare_bot") as bot:
            message = await asha.run("ping", channel).reply()
            tap = await asha.click(message, "Again")
            assert (tap.message.content, tap.message.edits) == ("Pong", 1)
            assert tap.latency >= 0.05
            assert bot.rss() > 10 * 2**20
            assert await bot.terminate() == -signal.SIGTERM
    assert "has connected to Gateway" in bot.output
    assert (standin.syncs, standin.gateway.identifies, standin.breaches) == (1, 1, [])


def test_the_launcher_refuses_other_hosts():
    with pytest.raises(ValueError, match=r"not http://example\.invalid"):
        redirections("http://example.invalid")


async def test_a_wrong_token_cannot_log_in(standin):
    async with Client() as client:
        with pytest.raises(discord.LoginFailure):
            await client.login("wrong")


async def test_a_command_carries_its_options_and_its_sender(client, channel, asha):
    asha.run("cards give", channel, player=asha, card="7H")
    heard = await client.hear()
    options = heard.data["options"][0]["options"]
    parsed = app_commands.Namespace(heard, heard.data["resolved"], options)
    assert (parsed.player.name, parsed.card) == ("Asha", "7H")
    assert (heard.guild.shard_id, heard.locale) == (1, discord.Locale.hindi)
    assert heard.permissions.manage_guild
    assert heard.channel.permissions_for(heard.guild.me).attach_files


async def test_a_private_deferral_is_filled_in_by_the_first_follow_up(client, channel, asha):
    command = asha.run("cards give", channel)
    heard = await client.hear()
    await heard.response.defer(ephemeral=True)
    select = discord.ui.Select(options=[discord.SelectOption(label="7H")])
    await heard.followup.send("Your hand", file=picture(100), view=view_of(select))
    hand = await command.reply()
    assert (channel.messages, channel.seen_by(asha)) == ([], [hand])
    assert hand.attachments[0]["size"] == 100

    pick = asha.select(hand, "7H")
    await (await client.hear()).response.edit_message(attachments=[picture(40)], view=None)
    assert await pick.reply() is hand
    assert (hand.content, hand.controls) == ("Your hand", [])
    assert [attachment["size"] for attachment in hand.attachments] == [40]

    await heard.delete_original_response()
    assert channel.seen_by(asha) == []


async def test_responses_are_single_and_timely(standin, client, asha):
    asha.run("cards give", asha.dm)
    heard = await client.hear()
    twin = discord.InteractionResponse(heard)
    await heard.response.send_message("One", file=picture(10))
    assert asha.dm.messages[0].attachments[0]["size"] == 10
    assert await error_code(twin.send_message("Two")) == 40060
    standin.limits.token_life = 0
    assert await error_code(heard.followup.send("Three")) == 50027

    standin.limits.first_response = 0.01
    with pytest.raises(TimeoutError):
        await asha.run("cards give", asha.dm)
    assert await error_code((await client.hear()).response.send_message("Late")) == 10062
    assert breach_codes(standin) == [40060, 50027, 10062]


async def test_a_link_button_has_an_address_and_no_custom_id(client, outlet, channel):
    await outlet.send("Go", view=view_of(discord.ui.Button(label="Open", url="https://a.test/#b")))
    [message] = channel.messages
    assert (message.links, message.controls) == ({"Open": "https://a.test/#b"}, [])

    route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel.id)
    for fields in (
        {"style": 5},
        {"style": 5, "url": "a.test"},
        {"style": 5, "url": "https://a.test/" + "b" * 500},
        {"style": 5, "url": "https://a.test/", "custom_id": "open"},
        {"style": 1, "url": "https://a.test/", "custom_id": "open"},
        {"style": 1},
    ):
        row = {"type": 1, "components": [{"type": 2, "label": "Open", **fields}]}
        assert await error_code(client.http.request(route, json={"components": [row]})) == 50035


async def test_oversize_payloads_are_breaches(standin, client, outlet, channel, asha):
    twins = [discord.ui.Button(label=label, custom_id="same") for label in "AB"]
    assert await error_code(outlet.send(view=view_of(*twins))) == 50035
    assert await error_code(outlet.send(embed=discord.Embed(title="x" * 257))) == 50035
    sent = await outlet.send("Fits")
    assert await error_code(sent.edit(content="x" * 2001)) == 50035
    assert [message.content for message in channel.messages] == ["Fits"]

    typing = asha.autocomplete("cards give", channel, card="7")
    heard = await client.hear()
    choices = [app_commands.Choice(name="7H", value="7H")] * 26
    assert await error_code(heard.response.autocomplete(choices)) == 50035
    await heard.response.autocomplete(choices[:25])
    assert len((await typing).choices) == 25
    assert breach_codes(standin) == [50035] * 4


async def test_what_people_close_or_delete_is_no_breach(standin, client, outlet, channel, asha):
    asha.accepts_dms = False
    dm = await client.create_dm(discord.Object(asha.id))
    assert await error_code(dm.send("Your hand")) == 50007
    sent = await outlet.send("Table")
    channel.messages[0].delete()
    assert (await client.wait_for("raw_message_delete", timeout=2)).message_id == sent.id
    assert await error_code(sent.edit(content="Moved")) == 10008
    channel.delete()
    assert await error_code(outlet.send("Table")) == 10003
    assert standin.breaches == []


async def test_headers_pace_a_channel_but_not_the_global_limit(standin, outlet):
    standin.limits.channel_rate = (2, 0.2)
    for _ in range(3):
        await outlet.send("Paced")
    assert standin.requests[-1].time - standin.requests[-3].time >= 0.2
    assert standin.breaches == []

    standin.limits = Limits(global_rate=(1, 0.3), channel_rate=None)
    await asyncio.gather(outlet.send("One"), outlet.send("Two"))
    assert breach_codes(standin) == [429]


async def test_threads_have_a_window_of_minutes_and_dms_one_that_no_header_tells_of(
    standin, client, channel, asha
):
    standin.limits.dm_rate = (1, 60)
    await client.http.start_private_message(asha.id)
    assert await error_code(client.http.start_private_message(asha.id)) == 40003

    opening = {"name": "Table", "type": 11, "auto_archive_duration": 60}
    url = f"{standin.url}/api/v10/channels/{channel.id}/threads"
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {standin.token}"}) as session:
        standin.limits.global_rate = None
        replies = [await session.post(url, json=opening) for _ in range(51)]
    assert [reply.status for reply in replies] == [200] * 50 + [429]
    assert replies[0].headers["X-RateLimit-Remaining"] == "49"
    assert float(replies[0].headers["X-RateLimit-Reset-After"]) == pytest.approx(300, abs=1)
    assert breach_codes(standin) == [40003, 429]


async def test_a_tokens_edits_and_follow_ups_share_one_limit(standin, client, channel, asha):
    standin.limits.token_rate = (2, 0.2)
    asha.run("cards give", channel)
    heard = await client.hear()
    await heard.response.send_message("One")
    await heard.edit_original_response(content="Two")
    await heard.followup.send("Three")
    await heard.edit_original_response(content="Four")
    assert standin.requests[-1].time - standin.requests[-3].time >= 0.2
    assert standin.breaches == []


async def test_a_thread_has_its_own_permission_and_can_be_closed(client, channel):
    thread = Thread(channel, "Table", 60)
    outlet = client.get_partial_messageable(thread.id)
    channel.change_permissions(send_messages=False, attach_files=False)
    sent = await outlet.send("Table")
    assert await error_code(sent.edit(attachments=[picture(10)])) == 50013

    thread.change(archived=True)
    assert await error_code(sent.edit(content="Moved")) == 50083
    await outlet.send("Table")
    assert not thread.archived
    thread.change(locked=True)
    assert await error_code(sent.edit(content="Moved")) == 160005
    assert await error_code(outlet.send("Table")) == 160005

    thread.change(locked=False)
    channel.change_permissions(send_messages=True, send_messages_in_threads=False)
    assert await error_code(outlet.send("Table")) == 50013


async def test_faults_strike_and_a_nonce_makes_the_retry_safe(standin, outlet, channel):
    standin.faults.drop("POST /channels/*", times=1, after=True)
    standin.faults.fail(503, "POST /channels/*", times=1)
    standin.faults.throttle(0.01, "POST /channels/*", times=1)
    with pytest.raises(aiohttp.ClientConnectionError):
        await outlet.send("Your turn", nonce="turn-1")
    assert len(channel.messages) == 1
    with pytest.raises(discord.DiscordServerError):
        await outlet.send("Your turn", nonce="turn-1")
    sent = await outlet.send("Your turn", nonce="turn-1")
    assert [message.id for message in channel.messages] == [sent.id]
    assert [request.status for request in standin.requests[-4:]] == [None, 503, 429, 200]
    assert standin.breaches == []


@pytest.mark.parametrize("outage", ["reconnect", "drop"])
async def test_a_resume_replays_what_was_missed(standin, client, channel, asha, outage):
    asha.run("cards give", channel)
    await client.hear()
    getattr(standin.gateway, outage)()
    missed = asha.run("cards give", channel)
    assert (await client.hear()).id == missed.id
    await standin.until(lambda: standin.gateway.resumes == 2)
    assert standin.gateway.identifies == 2
