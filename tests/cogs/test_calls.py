"""Call players mentions a role and those who asked, seldom, and nothing else ever does."""

import pytest

from tests.night import buttons, message_of, refused, text


@pytest.fixture
async def role(night):
    role = night.guild.create_role("Cards", mentionable=True)
    await night.run(night.admin, "houserules server", ping_role=role)
    await night.lobby(night.sara)
    return role


async def notify_me(night, person):
    return await night.tap(person, "Notify me", await night.run(person, "help"))


@pytest.mark.parametrize("opening", ["satti new", "tournament new"])
async def test_it_is_offered_only_while_someone_wants_to_be_notified(night, opening):
    await night.run(night.sara, opening)
    await notify_me(night, night.sara)
    assert "Call players" not in buttons(night.table)

    answer = await notify_me(night, night.ali)
    assert "Notify me is on" in refused(answer)
    assert "Call players" in buttons(night.table)
    await night.tap(night.ali, "Turn off", answer)
    assert "Notify me is off" in text(answer)
    assert "Call players" not in buttons(night.table)


@pytest.mark.parametrize("opening", ["satti new", "tournament new"])
@pytest.mark.parametrize("with_a_role", [False, True])
async def test_it_notifies_those_who_asked_and_are_not_there_yet(night, opening, with_a_role):
    roles = [night.guild.create_role("Cards", mentionable=True)] if with_a_role else []
    for role in roles:
        await night.run(night.admin, "houserules server", ping_role=role)
    for person in night.ali, night.khala, night.dev, night.watcher, night.watcher:
        await notify_me(night, person)
    await night.run(night.sara, opening)
    await night.tap(night.ali, "Join")

    assert "2 people" in refused(await night.tap(night.sara, "Call players"))

    call, called = night.public[-1], [night.khala.id, night.dev.id]
    assert sorted(user.id for user in call.mentions) == night.notified() == called
    assert night.notified("roles") == [role.id for role in roles]
    await night.tap(night.dev, "Join", call)
    assert "Dev" in text(night.table)


async def test_it_mentions_the_role_once_and_offers_the_way_in(night, role):
    await night.at_once(*(night.tap(night.sara, "Call players") for _ in range(2)))
    call = night.public[-1]
    assert call.content == f"**Sara** called for players: Satti.\n<@&{role.id}>"
    await night.tap(night.ali, "Join", call)
    assert "`2` Ali" in text(night.table)
    assert "**Join** first" in refused(
        await night.tap(night.watcher, "Call players", night.public[0])
    )
    assert night.notified("roles") == [role.id]


async def test_a_name_cannot_mention_anything(night, role):
    joker = night.person(f"@everyone <@&{role.id}>"[:32])
    await night.run(joker, "satti join")
    await night.tap(joker, "Call players")
    assert night.public[-1].content.count("<@&") == 1
    assert not night.public[-1].mention_everyone


async def test_without_a_role_there_is_nobody_to_call_and_no_button(night, role):
    setting = await night.run(night.admin, "houserules server")
    assert "**\\@Cards**" in refused(setting)
    assert "Cards" in text(await night.run(night.admin, "houserules table"))
    assert "/houserules server" in refused(await night.tap(night.admin, "Call no role", setting))
    assert "Call players" not in buttons(night.table)
    assert "**Notify me**" in refused(await night.tap_id(night.sara, "call:1"))
    await night.run(night.admin, "houserules server", ping_role=role)
    assert "Call players" in buttons(night.table)


async def test_a_deleted_role_is_no_role(night, role):
    night.env.backend.delete_role(night.guild.id, role.id)
    await night.env.settle()
    assert "nobody to call" in refused(await night.tap(night.sara, "Call players"))
    await night.tap(night.ali, "Join")
    assert "Call players" not in buttons(night.table)


async def test_everyone_is_refused(night):
    answer = await night.run(night.admin, "houserules server", ping_role=night.guild.default_role)
    assert "never call everyone" in refused(answer)
    assert night.sql("SELECT * FROM calls") == []


async def test_a_role_that_cannot_be_mentioned_is_pointed_out(night):
    night.deny_bot(mention_everyone=True)
    role = night.guild.create_role("Quiet")
    answer = await night.run(night.admin, "houserules server", ping_role=role)
    assert "notifies nobody" in refused(answer)
    assert not message_of(answer).role_mentions


async def test_a_call_that_discord_refused_is_not_counted(night, role):
    night.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "didn't confirm" in refused(await night.tap(night.sara, "Call players"))
    assert "I have called" in refused(await night.tap(night.sara, "Call players"))
