"""A whole club night, through the real process."""

import asyncio

from bot.competitions.tournaments.points import standings
from bot.competitions.tournaments.tournament import BREAK, Finish
from tests.process.entrants import Entrants
from tests.process.host import TIMEOUT
from tests.standin.player import text_of


def sizes(tournament):
    return [len(sitting.entrants) for sitting in tournament.rounds[-1].sittings]


async def test_fourteen_people_with_a_latecomer_a_leaver_and_a_restart(discord, host, bot):
    club = await Entrants.sit_down(host, "satti", people=14, deals=1)
    assert sizes(await club.check()) == [4, 4, 3, 3]
    latecomer = await club.enter("Latecomer")
    await club.play_round()

    # Killed at the round's last card, and down until the break is over.
    await bot.kill()
    await host.execute(f"UPDATE tournaments SET active_at = active_at - {BREAK}")
    bot.start()
    await bot.ready()
    if len((await club.check()).rounds) == 1:
        # The last result came in only after the restart, so the break has just begun.
        await club.run("start")
    await club.channel.until(lambda: len(club.channel.threads) == 8, TIMEOUT)
    assert sizes(await club.check()) == [4, 4, 4, 3]

    sitters = club.find_tables()[-1]
    leaver = next(each for each in sitters.people if each not in (latecomer, club.people[0]))
    sitters.people.remove(leaver)
    await club.run("leave", leaver)
    async with asyncio.timeout(4 * TIMEOUT):
        await club.keep_trying()

    tournament = await club.check()
    lines = {line.entrant.user: line for line in standings(tournament)}
    assert tournament.ending is Finish.PLAYED
    assert lines[leaver.id].by_round[1:] == (0, None)
    assert [points is None for points in lines[latecomer.id].by_round] == [True, False, False]
    assert sum(line.points for line in lines.values()) == 6 * (14 + 15 + 14)
    assert "the title!" in text_of(club.messages[0])
    assert len(club.channel.threads) == len(club.tables)
    assert discord.breaches == []


async def test_a_kill_just_as_a_thread_is_opened_leaves_no_second_one(discord, host, bot):
    unheard = discord.faults.slow(TIMEOUT, "POST /channels/*/threads", after=True)
    club = await Entrants.sit_down(host, "satamataks", people=4, seats=2)
    await club.channel.until(lambda: unheard.hits, TIMEOUT)
    await bot.kill()
    discord.faults.clear()

    bot.start()
    await bot.ready()

    await club.check()
    assert len(club.channel.threads) == 2


async def test_a_round_whose_threads_fail_to_open_is_played_in_the_last_rounds(discord, host, bot):
    club = await Entrants.sit_down(host, "satti", people=4, seats=2, rounds=2, deals=1)
    await club.check()
    discord.faults.drop("POST /channels/*/threads")
    async with asyncio.timeout(TIMEOUT):
        await club.keep_trying()

    assert (await club.check()).ending is Finish.PLAYED
    names = [thread.name for thread in club.channel.threads]
    assert names[-1] == "Round 2 · Table 2"
    assert len(names) == 2 < len(club.tables)
