"""Call players mentions one role, seldom, and nothing else ever does."""

import pytest

from tests.night import message_of, refused, text


@pytest.fixture
async def role(night):
    role = night.guild.create_role("Cards", mentionable=True)
    await night.run(night.admin, "houserules server", ping_role=role)
    await night.lobby(night.sara)
    return role


async def test_it_mentions_the_role_once_and_offers_the_way_in(night, role):
    await night.at_once(*(night.tap(night.sara, "Call players") for _ in range(2)))
    call = night.public[-1]
    assert call.content == f"<@&{role.id}> **Sara** is looking for players: Satti."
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


async def test_without_a_role_it_says_who_can_choose_one(night, role):
    setting = await night.run(night.admin, "houserules server")
    assert "**\\@Cards**" in refused(setting)
    assert "Cards" in text(await night.run(night.admin, "houserules show"))
    await night.tap(night.admin, "Call nobody", setting)
    assert "/houserules server" in refused(await night.tap(night.sara, "Call players"))


async def test_a_deleted_role_is_no_role(night, role):
    night.env.backend.delete_role(night.guild.id, role.id)
    await night.env.settle()
    assert "no role" in refused(await night.tap(night.sara, "Call players"))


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
