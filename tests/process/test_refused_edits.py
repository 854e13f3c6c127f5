"""Messages that Discord will no longer let the bot edit, on the real HTTP client."""

import pytest

from tests.plain import plain
from tests.process.entrants import Entrants
from tests.process.host import TIMEOUT, eventually
from tests.process.witness import Witnesses, check_panel
from tests.standin.channels import Thread
from tests.standin.player import By, Party, text_of


async def test_a_panel_that_cannot_be_edited_is_sent_anew(discord, host, bot):
    party = await Witnesses.sit_down(host, "satti", people=2)
    turn = await party.turn(By.PANEL)
    [other] = [person for person in party.people if person is not turn.person]
    await party.open_panels()
    [token] = [t for t, by in discord.interactions.items() if by.message is party.panels[other]]
    refusal = discord.faults.throttle(1, f"PATCH /webhooks/*/{token}/*", code=30046, times=1)

    async def follows():
        panels = [each for each in party.channel.seen_by(other) if each.owner and each.embeds]
        check_panel(await party.table(), other, panels[-1])
        party.panels[other] = panels[-1]

    await party.play(1, By.PANEL)
    await eventually(follows)
    assert refusal.hits == 1
    await party.play(2, By.PANEL)


@pytest.mark.parametrize("deferred", [False, True])
async def test_a_tap_on_such_a_panel_is_answered_beneath_it(discord, host, bot, deferred):
    guild = discord.add_guild()
    channel, asha = guild.add_channel(), guild.add_person("Asha")
    turn = await (await Party.alone(channel, "satti", asha)).turn(within=TIMEOUT)
    edit = "PATCH /webhooks/*" if deferred else "POST /interactions/*"
    discord.faults.throttle(1, edit, code=30046, times=1)

    async with host.looking() as database, database.transaction():
        tap = asha.click(turn.screen, turn.screen.controls[0]["custom_id"])
        if deferred:
            await tap  # the move waits for the database

    await channel.until(lambda: len(channel.seen_by(asha)) == 2, TIMEOUT)
    assert "Your turn" in text_of(channel.seen_by(asha)[-1])


@pytest.mark.parametrize("permission", ["attach_files", "embed_links"])
async def test_a_table_goes_on_without_a_permission_that_it_can_do_without(host, bot, permission):
    club = await Entrants.sit_down(host, "satti", people=2)
    await club.check()
    [sitters] = club.find_tables()
    club.channel.change_permissions(**{permission: False})

    await sitters.play(1, By.DM)
    [table] = sitters.channel.messages
    await sitters.channel.until(lambda: "played 7♥" in plain(text_of(table)), TIMEOUT)
    await club.run("pause")
    await club.channel.until(
        lambda: any("will finish" in text_of(each) for each in club.channel.messages), TIMEOUT
    )


async def sit_in_a_thread(host):
    guild = host.discord.add_guild()
    thread = Thread(guild.add_channel(), "Side table", 60)
    party = Witnesses(host, thread, [guild.add_person(name) for name in ("Asha", "Bilal")])
    for person, verb in zip(party.people * 2, ("new", "join", "start"), strict=False):
        await person.run(f"satti {verb}", thread).reply(TIMEOUT)
    await party.check()
    return party


async def test_an_archived_thread_is_reopened_with_one_live_table(host, bot):
    party = await sit_in_a_thread(host)
    party.channel.change(archived=True)
    await party.play(1, By.DM)
    await party.check()
    assert not party.channel.archived


@pytest.mark.parametrize("shut", ["locked", "archived and locked", "no sending"])
async def test_a_thread_that_is_shut_pauses_its_table_until_it_is_open(discord, host, bot, shut):
    party = await sit_in_a_thread(host)
    thread, asha = party.channel, party.people[0]
    if shut == "no sending":
        thread.parent.change_permissions(send_messages_in_threads=False)
    thread.change(archived=shut != "locked", locked="locked" in shut)

    async def paused():
        assert (await party.table()).clock.no_access

    await eventually(paused)
    thread.parent.change_permissions(send_messages_in_threads=True)
    thread.change(archived=False, locked=False)
    await asha.run("satti resume", thread).reply(TIMEOUT)
    await party.play(1, By.DM)
    await party.check()


async def test_a_late_autocomplete_is_not_logged(discord, host, bot):
    party = await Witnesses.sit_down(host, "satti", people=2)
    asha = party.people[0]
    late = discord.faults.refuse(10062, "POST /interactions/*", times=1)
    asha.autocomplete("play", party.channel, card="7")

    async def refused():
        assert late.hits

    await eventually(refused)
    await asha.autocomplete("play", party.channel, card="7")
    assert await bot.terminate() == 0
    assert str(asha.id) not in bot.output
