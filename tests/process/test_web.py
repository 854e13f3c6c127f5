"""SATTI_WEB: the table in a browser, served by the real process in each way that the docs give."""

import re
import socket
from contextlib import aclosing, suppress
from pathlib import Path

import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from bot.config import Settings
from bot.games.registry import GAMES
from bot.tables.clock import REMINDER_AFTER
from tests.process import trials
from tests.process.caddy import running_caddy
from tests.process.host import TIMEOUT, eventually
from tests.process.page_witness import PageWitnesses
from tests.process.witness import Witnesses
from tests.standin.page import Page
from tests.standin.player import By, text_of

ROOT = Path(__file__).parents[2]
HOSTING = (ROOT / "docs/hosting.md").read_text("utf-8")
SHORT = {"satti": {"deals": 1}, "satamataks": {"target": 50}}

needs_proc = pytest.mark.skipif(not Path("/proc/self").exists(), reason="reads Linux's /proc")


def listening_ports(bot):
    files = set()
    for each in Path(f"/proc/{bot.pid}/fd").iterdir():
        with suppress(OSError):  # it has just been closed
            files.add(str(each.readlink()))
    tables = Path(f"/proc/{bot.pid}/net").glob("tcp*")
    rows = (line.split() for table in tables for line in table.read_text().splitlines()[1:])
    ours = (row for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in files)
    return [int(row[1].rpartition(":")[2], 16) for row in ours]


def written_to(path):
    """What the hosting page has its reader write to a file."""
    return re.search(rf"{re.escape(path)} <<END\n(.*?)^END$", HOSTING, re.S | re.M)[1]


def assert_clean(discord, *bots, secrets=()):
    log = "".join(bot.output for bot in bots)
    assert not [each for each in (" ERROR ", "Traceback", *secrets) if each in log], log[-3000:]
    assert discord.breaches == []


@needs_proc
async def test_without_the_setting_no_port_opens_and_no_link_is_offered(host, bot):
    party = await Witnesses.sit_down(host, "satti")
    await party.check()
    assert listening_ports(bot) == []
    asha = party.people[0]
    assert "browser" not in str([party.channel.seen_by(asha), asha.dm.messages])


@needs_proc
@pytest.mark.own_interpreter
async def test_with_it_one_port_opens_and_there_is_room_for_thousands_of_sockets(host):
    resource = pytest.importorskip("resource")
    _soft, hard = ours = resource.getrlimit(resource.RLIMIT_NOFILE)
    bot = host.satti("run", **host.web_settings())
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, hard))
    try:
        async with bot:
            assert [f"http://127.0.0.1:{port}" for port in listening_ports(bot)] == host.sites
            assert resource.prlimit(bot.pid, resource.RLIMIT_NOFILE)[0] >= min(hard, 10_000)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, ours)


async def test_a_port_that_is_taken_is_reported_and_stops_the_start(host):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, said = await host.command("run", SATTI_WEB=f"127.0.0.1:{taken.getsockname()[1]}")
    assert status == 2
    assert "SATTI_WEB: cannot listen there" in said.splitlines()[-1]
    assert "Traceback" not in said


@pytest.mark.parametrize("game", GAMES)
async def test_a_match_between_page_and_chat_outlives_a_kill_on_the_same_cookie(
    discord, host, game
):
    async with host.satti("run", **host.web_settings()) as bot:
        party = await PageWitnesses.sit_down(host, game, people=2, **SHORT[game])
        page = party.pages[party.people[-1]]
        async with aclosing(party):
            await party.play(4)
            await trials.kill_during_play(bot, [party], 0.03)
            await trials.restart_and_check(bot, [party])
            await party.play(1000)
            assert (await party.check()).ending
    assert page.connections == 2
    assert {person for person, _stamp in party.confirmed} == set(party.people)
    assert_clean(discord, bot, secrets=(page.link.fragment, page.cookie.value))


@pytest.mark.posix("sends SIGTERM")
async def test_sigterm_with_pages_open_exits_0_and_they_come_back(discord, host):
    async with host.satti("run", **host.web_settings()) as bot:
        party = await PageWitnesses.sit_down(host, "satti", pages=2)
        async with aclosing(party):
            await party.play(3)
            assert await bot.terminate() == 0
            await trials.restart_and_check(bot, [party])
            await party.play(3)
    assert_clean(discord, bot)


async def test_a_process_serves_a_table_that_another_owns(discord, host, postgres):
    other, owner = host.two_processes(postgres.new_database(), web=True)
    seating = {"guild": discord.add_guild(shard=1), "people": 2, "sites": host.sites[:1]}
    async with other, owner:
        party = await PageWitnesses.sit_down(host, "satti", **seating)
        async with aclosing(party):
            bilal = party.people[-1]
            # In the channel, as a DM would arrive at the process that has the page.
            await party.play(6, By.PANEL)
            await party.check()
            assert ("seat=0:" in owner.output, "seat=1:" in owner.output) == (True, False)
            assert ("seat=0:" in other.output, "seat=1:" in other.output) == (False, True)

            page = party.pages[bilal]
            async with Page(bilal, through=host.sites[1]) as second_tab:
                second_tab.link, second_tab.cookie = page.link, page.cookie
                await second_tab.connect(TIMEOUT)
                assert second_tab.hand == page.hand
                await second_tab.sign_out()
            await page.until(lambda: "shut" in page.latest and not page.is_current, TIMEOUT)
            assert party.pages[party.watcher].is_current
    assert_clean(discord, other, owner)


async def test_the_owner_pings_nobody_who_is_on_another_processs_page(discord, host, postgres):
    other, owner = host.two_processes(postgres.new_database(), web=True)
    seating = {"guild": discord.add_guild(shard=1), "people": 2, "sites": host.sites[:1]}
    async with other, owner:
        party = await PageWitnesses.sit_down(host, "satti", **seating)
        async with aclosing(party):
            asha, bilal = party.people
            [dm] = bilal.dm.messages
            await bilal.dm.until(lambda: "in your browser" in text_of(dm), TIMEOUT)
            edits = dm.edits
            await party.play(4)
            while (await party.turn()).person is not bilal:
                await party.play(1)

            def pings():
                messages = *party.channel.messages, *bilal.dm.messages
                return [each for each in messages if bilal.id in each.notified]

            async def reminder_is_due():
                assert (await party.table()).clock.reminders == 1

            earlier = f"turn_began = turn_began - {REMINDER_AFTER}, version = version + 1"
            await host.execute(f"UPDATE matches SET {earlier}")
            await asha.run("hand", party.channel).reply(TIMEOUT)  # The owner reads it afresh.
            await eventually(reminder_is_due)
            await party.check()
            assert (pings(), bilal.dm.messages, dm.edits) == ([], [dm], edits)

            # It was held back only because he was on the page.
            await bilal.run("hand", party.channel).reply(TIMEOUT)
            await party.channel.until(pings, TIMEOUT)
    assert_clean(discord, other, owner)


async def test_behind_caddy_as_the_hosting_page_sets_it_up(discord, host, tmp_path_factory):
    port, private = unused_port(), f"127.0.0.1:{unused_port()}"
    public = f"https://localhost:{port}"

    def on_loopback(path):
        text = written_to(path).replace("127.0.0.1:8000", private)
        return text.replace("cards.example.org", f"localhost:{port}")

    (host.folder / "config.env").write_text(on_loopback("config.env"))
    caddy = running_caddy(
        on_loopback("/etc/caddy/Caddyfile"), port, tmp_path_factory.mktemp("caddy")
    )
    monitor = f"127.0.0.1:{unused_port()}"
    async with caddy as tls, host.satti("run", SATTI_HTTP=monitor) as bot:
        party = await PageWitnesses.sit_down(host, "satti", sites=[public], tls=tls)
        page = party.pages[party.people[-1]]
        async with aclosing(party):
            await party.play(3)
            await trials.kill_during_play(bot, [party], 0.03)
            await trials.restart_and_check(bot, [party])
            await party.play(3)
        async with aiohttp.ClientSession(public) as client:
            paths = page.link.path, "/metrics", "/healthz"
            assert [(await client.get(path, ssl=tls)).status for path in paths] == [200, 404, 404]
    assert str(page.link).startswith(f"{public}/table/")
    assert page.cookie.key.startswith("__Host-")
    assert (page.cookie["secure"], page.cookie["httponly"]) == (True, True)
    assert_clean(discord, bot)


async def test_on_a_procfile_host_as_the_hosting_page_sets_it_up(discord, host, postgres):
    address, command = re.search(r"^web: env SATTI_WEB=(\S+) (.+)", HOSTING, re.M).groups()
    assert (ROOT / "Procfile").read_text() == f"worker: {command}\n"
    public, port = re.search(r"config:set SATTI_WEB_URL=([^`]+)", HOSTING)[1], unused_port()
    address = address.replace("$PORT", str(port))
    assert Settings(satti_web=address, satti_web_url=public).web_address == ("0.0.0.0", port)

    host.database, private = postgres.new_database(), f"127.0.0.1:{port}"
    dyno = {"DYNO": "web.1", "PORT": port, "DATABASE_URL": host.database, "SATTI_DATABASE": ""}
    async with host.satti("run", SATTI_WEB=private, SATTI_WEB_URL=public, **dyno) as bot:
        # The host's router takes off the TLS, so the public name is only ever in a header.
        party = await PageWitnesses.sit_down(host, "satti", sites=[f"http://{private}"])
        async with aclosing(party):
            await party.play(6)
            await party.check()
    page = party.pages[party.people[-1]]
    assert (str(page.link.origin()), page.cookie["secure"]) == (public, True)
    assert_clean(discord, bot)
