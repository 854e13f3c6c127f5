"""The real process under all of the stand-in's limits, those that last minutes included."""

import asyncio

import pytest

from tests.process.entrants import Entrants
from tests.process.host import TIMEOUT, eventually
from tests.process.witness import Witnesses
from tests.standin import Limits, StandIn
from tests.standin.player import By, text_of

OPENING_A_DM = "POST /users/@me/channels"
DELAYED = "isn't letting me start new DMs"


@pytest.fixture
async def discord():
    async with StandIn(limits=Limits(first_response=TIMEOUT)) as discord:
        yield discord


@pytest.fixture
async def bot(host):
    async with host.satti("run", SATTI_REQUEST_RATE=50) as bot:
        yield bot
    assert " ERROR " not in bot.output


def asked(discord, route):
    return [each for each in discord.requests if f"{each.method} {each.route}" == route]


async def until_seated(club, people):
    async def seated():
        called = (n for t in club.channel.threads for each in t.messages for n in each.notified)
        assert len(list(called)) == people

    await eventually(seated)


def notices(channel):
    everywhere = (each for place in (channel, *channel.threads) for each in place.messages)
    return [each for each in everywhere if "DM" in each.content]


async def test_a_round_of_eight_tables_is_seated_at_once(discord, host, bot):
    club = await Entrants.sit_down(host, "satti", people=16, seats=2)
    await until_seated(club, 16)
    assert discord.breaches == []


async def test_new_table_opens_a_thread_until_the_window_has_none_left(discord, host, bot):
    discord.limits.thread_rate = (3, 300)
    party = await Witnesses.sit_down(host, "satti", people=2)
    answers = []
    for number in range(4):
        person = party.channel.guild.add_person(f"Host {number}")
        offer = await person.run("satti new", party.channel).reply(TIMEOUT)
        answers.append(text_of(await person.click(offer, "New table").reply(TIMEOUT)))

    for thread, answer in zip(party.channel.threads, answers[:3], strict=True):
        assert f"<#{thread.id}>" in answer
    assert "won't let me open a thread" in answers[3]
    assert discord.breaches == []


async def test_tables_beyond_the_window_wait_for_the_next_and_the_rest_play(discord, host, bot):
    discord.limits.thread_rate = (2, 300)
    club = await Entrants.sit_down(host, "satti", people=6, seats=2)
    await until_seated(club, 4)
    await club.channel.until(lambda: "waiting for a thread" in text_of(club.messages[0]), TIMEOUT)

    # A start forgets the window, and Discord has to say so once.
    await bot.kill()
    bot.start()
    await bot.ready()
    sitters = club.find_tables()[0]
    await sitters.open_panels()
    await sitters.play(2, By.PANEL)

    async def refused_once():
        opened = asked(discord, "POST /channels/{channel_id}/threads")
        assert [each.status for each in opened] == [200, 200, 429]

    await eventually(refused_once)
    await club.run("end")
    assert len(club.channel.threads) == 2


async def in_the_break(discord, host):
    """After a round of two tables, which has used up the window."""
    discord.limits.thread_rate = (2, 300)
    club = await Entrants.sit_down(host, "satti", people=4, seats=2)
    await until_seated(club, 4)
    moderator = club.channel.guild.add_person("Moderator", manage_messages=True)
    for thread in club.channel.threads:
        question = await moderator.run("satti end", thread).reply(TIMEOUT)
        await moderator.click(question, "End match").reply(TIMEOUT)
    await club.channel.until(lambda: "next round starts" in text_of(club.messages[0]), TIMEOUT)
    for person in club.people:
        await club.run("join", person)
    return club


async def test_a_round_that_gets_no_new_threads_takes_over_the_last_rounds(discord, host, bot):
    club = await in_the_break(discord, host)
    await club.run("start")
    await until_seated(club, 8)
    names = [thread.name for thread in club.channel.threads]
    assert names == ["Round 2 · Table 1", "Round 2 · Table 2"]
    assert discord.breaches == []


async def test_one_that_is_deleted_just_then_holds_up_only_its_own_table(discord, host, bot):
    club = await in_the_break(discord, host)
    discord.faults.refuse(10003, f"PATCH /channels/{club.channel.threads[0].id}")
    await club.run("start")
    await until_seated(club, 6)
    await club.channel.until(lambda: "waiting for a thread" in text_of(club.messages[0]), TIMEOUT)


async def test_emojis_go_up_in_one_run_as_far_as_their_window_allows(discord, host):
    discord.emojis.clear()
    async with host.satti("run", SATTI_REQUEST_RATE=50) as bot:
        await discord.until(lambda: len(discord.emojis) == 50, TIMEOUT)
        assert await bot.terminate() == 0
    assert "Cards are text" not in bot.output
    assert discord.breaches == []


async def test_first_dms_are_opened_one_by_one_and_play_does_not_wait(discord, host, bot):
    club = await Entrants.sit_down(host, "satti", people=20)
    await until_seated(club, 20)
    sitters = club.find_tables()[-1]
    await sitters.open_panels()
    await sitters.play(1, By.PANEL)

    async def two_have_their_hands():
        assert 2 <= sum(bool(person.dm.messages) for person in club.people) < 20

    await eventually(two_have_their_hands)
    assert (notices(club.channel), discord.breaches) == ([], [])


@pytest.mark.parametrize(
    "refuse",
    [
        lambda faults: faults.refuse(40003, OPENING_A_DM),
        lambda faults: faults.throttle(600, OPENING_A_DM, code=40003),
        lambda faults: faults.refuse(20026, OPENING_A_DM),
    ],
    ids=["too fast", "as a 429", "quarantined"],
)
async def test_one_refusal_stops_first_dms_with_one_notice(discord, host, bot, refuse):
    refusal = refuse(discord.faults)
    club = await Entrants.sit_down(host, "satti", people=20)
    await until_seated(club, 20)
    await club.channel.until(lambda: notices(club.channel), TIMEOUT)
    await asyncio.sleep(2.5)  # past the next one's turn

    assert refusal.hits == 1
    [notice] = notices(club.channel)
    assert (notice.channel, DELAYED in notice.content) == (club.channel, True)
