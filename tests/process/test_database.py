"""A database that is locked, full, damaged, or shared with another process."""

import asyncio
import os
import re
import signal
import sys
from pathlib import Path

import pytest

from bot.games.registry import GAMES
from tests.process.host import TIMEOUT, eventually
from tests.process.witness import Witnesses
from tests.standin.interactions import THINK
from tests.standin.player import By, text_of


async def each_is_refused(parties):
    moves = await asyncio.gather(*(party.move(By.TYPING) for party in parties))
    for move in moves:
        refusal = await move.interaction.reply()
        assert "wasn't saved" in refusal.content
        assert refusal.owner is move.turn.person
    return moves


async def each_carries_on(parties, tables):
    for party, table in zip(parties, tables, strict=True):
        assert await party.table() == table
        await party.play(2)
        await party.check()


async def test_a_locked_database_refuses_a_move_privately_until_it_is_free(host, parties):
    tables = [await party.check() for party in parties]
    async with host.looking() as database, database.transaction():
        moves = await each_is_refused(parties)
    # Waiting for the lock would have missed Discord's deadline, so the bot said it was thinking.
    assert {move.interaction.response_type for move in moves} == {THINK}
    await each_carries_on(parties, tables)


@pytest.mark.skipif(sys.platform != "linux", reason="limits a process as only Linux can")
async def test_a_full_disk_refuses_a_move_privately_until_there_is_room(host, bot, parties):
    import resource

    tables = [await party.check() for party in parties]
    # Room for part of a page, so that the write is torn.
    room = Path(f"{host.database}-wal").stat().st_size + 1000  # noqa: ASYNC240
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, usual[1]))
    await each_is_refused(parties)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)
    await each_carries_on(parties, tables)


async def test_an_unreadable_match_parks_that_table_only(host):
    async with host.satti("run") as bot:
        damaged, sound = [[await Witnesses.sit_down(host, game) for game in GAMES] for _ in "ab"]
        for party in damaged:
            await party.play(1)
    await host.execute("UPDATE moves SET move = 'nonsense'")

    async with bot:
        for party in damaged:
            answer = await party.people[0].run("hand", party.channel).reply(TIMEOUT)
            assert "set aside" in answer.content
        for party in sound:
            await party.play(2)
            await party.check()
    assert "is parked: BadRecord at deal=1 move=1" in bot.output


@pytest.mark.posix("sends SIGTERM")
async def test_a_second_process_on_one_file_waits_and_takes_over(discord, host, bot, parties):
    """As in a deploy."""
    successor = host.satti("run")
    successor.start()
    try:

        async def is_waiting():
            assert "Another process is running on" in successor.output

        await eventually(is_waiting)
        for party in parties:
            await party.play(2)
        assert discord.gateway.identifies == 1

        assert await bot.terminate() == 0
        await successor.ready()
        for party in parties:
            await party.play(2)
            await party.check()
    finally:
        await successor.kill()
    assert discord.breaches == []


@pytest.mark.posix("sends SIGTERM")
async def test_two_that_overlap_on_postgres_double_no_move(discord, host, postgres):
    """As in a deploy, where both hear every command and tap."""
    host.database = postgres.new_database()
    async with host.satti("run") as bot:
        parties = [await Witnesses.sit_down(host, game) for game in GAMES]
        async with host.satti("run") as successor:
            for party in parties:
                await party.play(4)
                for _ in range(3):
                    before = await party.check()
                    await party.open_panels()
                    await party.move(By.TYPING)
                    after = await party.check()
                    assert len(after.match.log[0].moves) == len(before.match.log[0].moves) + 1
            assert await bot.terminate() == 0
            for party in parties:
                await party.play(2)
                await party.check()
    assert {breach.why for breach in discord.breaches} == {"a second response"}
    assert " ERROR " not in successor.output


@pytest.mark.posix("makes a link")
async def test_a_second_on_one_file_stops_if_the_first_goes_on(host, bot, online, monkeypatch):
    monkeypatch.setattr("bot.storage.maintenance.running.LOCK_TIMEOUT", 0.1)
    # Here the command runs in a thread, which cannot take signals.
    monkeypatch.setattr("asyncio.SelectorEventLoop.add_signal_handler", lambda *_: None)
    (host.folder / "link.db").symlink_to(host.database)
    for path in host.database, "link.db":
        status, output = await online("run", database=path)
        assert (status, f"already running on {path}" in output) == (2, True)
    assert host.discord.gateway.identifies == 1


async def test_a_dm_reaches_a_table_that_another_process_owns(discord, host, postgres):
    first, second = host.two_processes(postgres.new_database())
    async with first, second:
        for game in GAMES:
            guild = discord.add_guild(shard=1)
            party = await Witnesses.sit_down(host, game, guild=guild, people=2, computers=1)
            for _ in range(3):
                await party.play(2)
                table = await party.check()
            # DMs arrive on shard 0, and the table's own process plays its computer.
            assert f"table={table.id} deal=1 move=" in first.output
    assert "seat=1:" in second.output
    assert "seat=1:" not in first.output
    assert " ERROR " not in first.output + second.output
    assert discord.breaches == []


async def test_a_match_ended_by_dm_is_shown_by_an_owner_that_has_let_it_go(discord, host, postgres):
    first, second = host.two_processes(postgres.new_database())
    async with first:
        async with second:
            party = await Witnesses.sit_down(host, "satti", guild=discord.add_guild(shard=1))
            asha = party.people[0]
            # Paused, it has no deadline for which to be loaded.
            await asha.run("satti pause", party.channel).reply(TIMEOUT)
            await asha.dm.until(lambda: asha.dm.messages, TIMEOUT)
            more = await asha.click(asha.dm.messages[-1], "More").reply(TIMEOUT)
            asked = await asha.click(more, "End match").reply(TIMEOUT)
            await party.channel.until(lambda: "aused" in text_of(party.channel.messages[-1]))
        edits = party.channel.messages[-1].edits
        async with second:
            await party.channel.until(lambda: party.channel.messages[-1].edits > edits, TIMEOUT)
            await asha.click(asked, "End match").reply(TIMEOUT)
            await party.channel.until(
                lambda: "Match over" in text_of(party.channel.messages[-1]), TIMEOUT
            )
    assert " ERROR " not in first.output + second.output


@pytest.mark.posix("sends SIGSTOP")
async def test_a_dm_move_just_after_postgres_restarts_reaches_its_table(discord, host, postgres):
    first, second = host.two_processes(postgres.new_database())
    async with first, second:
        party = await Witnesses.sit_down(host, "satti", guild=discord.add_guild(shard=1))
        await party.check()
        # Held still, so that the move is sure to be announced before it listens again.
        os.kill(second.pid, signal.SIGSTOP)
        await asyncio.to_thread(postgres.stop)
        await asyncio.to_thread(postgres.start)
        await party.play(1)
        os.kill(second.pid, signal.SIGCONT)
        await party.check()
    assert "Traceback" not in first.output + second.output


async def test_two_processes_deal_one_daily_and_a_kill_changes_no_reply(discord, host, postgres):
    first, second = host.two_processes(postgres.new_database())
    guilds = [discord.add_guild(shard=shard) for shard in range(2)]
    seats = [(guild.add_person("Dev"), guild.add_channel()) for guild in guilds]

    async def play(person, channel, until):
        panel = await person.run("daily", channel, game="satamataks").reply(TIMEOUT)
        while until not in str(panel.embeds):
            button = next(each for each in panel.controls if "label" in each)
            panel = await person.click(panel, button["custom_id"]).reply(TIMEOUT)
        return re.findall(r"Deal \d: \S+", str(panel.embeds))

    async with first, second:
        await asyncio.gather(*(play(*seat, until="Deal 2 of 3") for seat in seats))
        for _ in range(1000):
            if "has its par" in first.output + second.output:
                break
            await asyncio.sleep(0.02)
        assert (first.output + second.output).count("has its par") == 1
        await second.kill()
        async with second:
            one, other = await asyncio.gather(*(play(*seat, until="board") for seat in seats))
    assert len(one) == 3
    assert one == other
    assert " ERROR " not in first.output + second.output
