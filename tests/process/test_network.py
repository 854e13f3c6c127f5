"""Discord in trouble: moves are still taken, and the screens catch up afterwards."""

import asyncio
import os
import signal
import time

import pytest

from cogs.delivery.transport.throttle import REPLY_WITHIN
from tests.process.host import TIMEOUT, eventually
from tests.process.witness import Witnesses
from tests.standin.player import By


async def without_its_token(party):
    """Posted anew, the table is edited by the bot itself."""
    await party.people[0].run("table", party.channel).reply()
    await party.check()


async def test_screens_catch_up_after_errors_limits_delays_and_dropped_connections(
    discord, parties
):
    faults, struck = discord.faults, []
    for party in parties:
        await party.check()
        await without_its_token(party)
        table = f"PATCH /channels/{party.channel.id}/*"
        one, two, three = (f"PATCH /channels/{person.dm.id}/*" for person in party.people)
        struck += [
            faults.throttle(0.1, table, times=1),
            faults.slow(0.3, table, times=1),
            faults.fail(503, table, times=1),
            faults.fail(500, one, times=1),
            faults.drop(two, times=1),
            faults.fail(503, three, times=1, after=True),
        ]
        await party.open_panels()

    async def every_fault_has_struck():
        await asyncio.gather(*(party.play(1, By.PANEL) for party in parties))
        assert all(fault.hits for fault in struck)

    await eventually(every_fault_has_struck)
    for party in parties:
        await party.check()
    assert discord.breaches == []


async def test_a_move_whose_answer_is_lost_stands_and_is_shown(discord, parties):
    for party in parties:
        before, turn = await party.check(), await party.turn()
        lost = discord.faults.drop("POST /interactions/*", times=1)
        turn.person.click(turn.screen, turn.screen.controls[0]["custom_id"])
        await turn.screen.changed(TIMEOUT)

        after = await party.check()
        assert lost.hits
        assert len(after.match.log[0].moves) == len(before.match.log[0].moves) + 1


async def test_a_request_that_gets_no_reply_freezes_nobodys_hand(discord, host, bot):
    party = await Witnesses.sit_down(host, "satti", people=2)
    await party.play(4)
    fault = discord.faults.slow(2 * REPLY_WITHIN + 5, "POST /interactions/*", times=1, after=True)

    for _ in range(4):
        assert (await party.move(within=REPLY_WITHIN + 10)).confirmed

    assert fault.hits == 1
    await party.check()


async def test_a_permanent_refusal_is_not_retried(discord, parties):
    for party in parties:
        await party.check()
        shy = party.people[0]
        await without_its_token(party)
        shy.accepts_dms = False
        closed = discord.faults.refuse(50007, f"* /channels/{shy.dm.id}/*")
        await party.open_panels()
        while (shy, "1.2") not in party.confirmed:
            await party.play(1, By.PANEL)
        await party.check()
        assert closed.hits == 1

        locked_out = discord.faults.refuse(50013, f"* /channels/{party.channel.id}/*")
        await party.play(1, By.PANEL)
        panel = party.panels[shy]
        await party.channel.until(lambda panel=panel: "Paused" in str(panel.embeds), TIMEOUT)
        await party.open_panels()
        assert locked_out.hits == 1


async def test_a_move_made_during_a_reconnection_is_taken_once(discord, parties):
    for party, cut in zip(parties, (discord.gateway.reconnect, discord.gateway.drop), strict=True):
        await party.turn()
        cut()
        await party.play(2)
        await party.check()
    assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 2)


async def test_a_gateway_outage_costs_nobody_a_turn(discord, host, parties):
    before = [await party.check() for party in parties]
    heartbeat = await host.fetch("SELECT alive_at FROM shards")

    async def has_noticed():
        assert await host.fetch("SELECT alive_at FROM shards") != heartbeat

    with discord.gateway.outage():
        await eventually(has_noticed)
        await host.execute(  # as if it had lasted an hour
            "UPDATE shards SET alive_at = alive_at - 3600",
            "UPDATE matches SET turn_began = turn_began - 3600, version = version + 1",
        )

    async def clocks_run_again():
        assert (await host.fetch("SELECT alive_at FROM shards")) > heartbeat

    await eventually(clocks_run_again)
    for party, table in zip(parties, before, strict=True):
        after = await party.check()
        assert after.match == table.match
        assert after.turn_ends_at > table.turn_ends_at


async def test_a_turn_does_not_run_out_while_the_gateway_is_silent(discord, host, bot):
    party = await Witnesses.sit_down(host, "satti")
    before, deadline = await party.check(), time.time() + 4
    await host.execute(f"UPDATE matches SET turn_began = {deadline - 120}, version = version + 1")
    await party.people[0].run("hand", party.channel).reply(TIMEOUT)

    discord.gateway.go_silent()

    async def has_run_out():
        table = await party.table()
        assert table.match != before.match
        return table

    # It does in the end, on a link that answers: after the 5 s of asking, and the time left.
    after = await eventually(has_run_out)
    assert after.clock.turn_began > deadline + 5 + 2
    assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)
    assert bot.output.count("the gateway has gone silent") == 1


@pytest.mark.posix("sends SIGSTOP")
async def test_the_time_for_which_the_process_was_frozen_is_given_back(host, bot, parties):
    sql, frozen_for = "SELECT due_at FROM deadlines WHERE name = 'lapse' ORDER BY match_id", 5.5
    for party in parties:
        await party.check()
    before = await host.fetch(sql)

    os.kill(bot.pid, signal.SIGSTOP)
    await asyncio.sleep(frozen_for)
    os.kill(bot.pid, signal.SIGCONT)

    async def given_back():
        moved = [now - was for (was,), (now,) in zip(before, await host.fetch(sql), strict=True)]
        assert min(moved) >= frozen_for

    await eventually(given_back)
