"""However the process ends, a confirmed move is kept and the table carries on."""

import os
import signal
from contextlib import suppress
from pathlib import Path

import pytest

from tests.process import trials
from tests.process.host import TIMEOUT, eventually
from tests.process.solo_witness import SoloWitness
from tests.process.witness import Witnesses
from tests.standin.player import text_of

needs_proc = pytest.mark.skipif(not Path("/proc/self").exists(), reason="reads Linux's /proc")


async def test_kills_at_any_moment_lose_and_double_nothing(host, bot, parties):
    parties.append(await SoloWitness.sit_down(host, "satti"))
    for seconds in 0.05, 0.2:
        await trials.kill_during_play(bot, parties, seconds)
        await trials.restart_and_check(bot, parties)
    for party in parties:
        await party.play(2)
        await party.check()


async def test_a_match_that_ended_unseen_is_shown_and_scored_once_after_a_kill(discord, host, bot):
    party = await Witnesses.sit_down(host, "satti", deals=2)
    await party.check()
    # The table's last message is posted, for the second deal, but the bot never learns that it was.
    unheard = discord.faults.slow(TIMEOUT, f"POST /channels/{party.channel.id}/*", after=True)
    await party.play(1000)
    await party.channel.until(lambda: unheard.hits, TIMEOUT)
    await bot.kill()
    discord.faults.clear()

    bot.start()
    await bot.ready()

    async def nothing_is_left_to_show():
        assert await host.fetch("SELECT * FROM posts") == []

    await eventually(nothing_is_left_to_show)
    assert (await party.check()).ending


async def test_a_kill_just_as_a_table_or_tournament_is_posted_leaves_one_copy(discord, bot):
    guild = discord.add_guild()
    asha, bilal = guild.add_person("Asha"), guild.add_person("Bilal")
    channels = {kind: guild.add_channel() for kind in ("satti", "tournament")}
    # Discord posts each answer, but the bot never learns that it did.
    discord.faults.slow(TIMEOUT, "POST /interactions/*", after=True)
    posted = {
        kind: await asha.run(f"{kind} new", channel).reply(TIMEOUT)
        for kind, channel in channels.items()
    }
    await bot.kill()
    discord.faults.clear()

    bot.start()
    await bot.ready()

    for kind, channel in channels.items():
        bilal.click(posted[kind], "Join")
        await channel.until(
            lambda c=channel: any("Bilal" in text_of(each) for each in c.messages), TIMEOUT
        )
        assert channel.messages == [posted[kind]]


@pytest.mark.own_interpreter
@pytest.mark.posix("sends SIGTERM")
async def test_sigterm_during_play_exits_0_with_a_clean_log(bot, parties):
    async with trials.playing(parties):
        for party in parties:
            await party.channel.until(lambda party=party: party.confirmed, TIMEOUT)
        assert await bot.terminate() == 0
    assert bot.output.endswith("Closed\n")
    for party in parties:
        party.check_moves(await party.table())


@pytest.mark.posix("sends SIGTERM")
async def test_sigterm_while_starting_exits_0(discord, host):
    stalled = discord.faults.slow(TIMEOUT, "PUT /applications/*")
    bot = host.satti("run")
    bot.start()

    async def is_syncing():
        assert stalled.hits

    try:
        await eventually(is_syncing)
        assert await bot.terminate() == 0
    finally:
        await bot.kill()
    assert "Traceback" not in bot.output


@needs_proc
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGTERM, 0), (9, -9)])
@pytest.mark.own_interpreter
async def test_the_experts_workers_end_with_the_bot(host, bot, stop, status):
    party = await Witnesses.sit_down(host, "satti", people=1, computers=2)
    turn = await party.turn()
    await turn.person.run("hint", party.channel).reply(TIMEOUT)
    assert len(running_in_group(bot.pid)) > 1

    os.kill(bot.pid, stop)

    async def nothing_is_left():
        assert running_in_group(bot.pid) == []

    await eventually(nothing_is_left)
    assert await bot.wait() == status


def running_in_group(group):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has just ended
            state, _parent, its_group, *_ = stat.read_text().rpartition(")")[2].split()
            if int(its_group) == group and state != "Z":
                found.append(stat.parent.name)
    return found
