"""A server's house rules."""

import pytest

from tests.night import refused, text


async def test_house_rules_are_kept_for_their_server_and_start_its_lobbies(night):
    await night.run(night.admin, "houserules satti", ace="high")
    await night.run(night.admin, "houserules satti", opening="7D", sevens_first=True)
    await night.run(night.admin, "houserules satamataks", target=300)
    await night.restart()

    shown = refused(await night.run(night.admin, "houserules show"))
    assert all(part in shown for part in ("`ace` **high**", "`target` **300**", "`clock` **2m**"))
    assert "from 2 up to the ace" in text(await night.run(night.sara, "rules"))
    await night.lobby(night.sara)
    assert "7♦ opens · ace high · a point a card · sevens first" in text(night.table)

    elsewhere = night.env.create_guild()
    lobby = await elsewhere.add_member(night.sara.user).slash(
        elsewhere.create_text_channel("c"), "satti new"
    )
    assert "7♥ opens · ace low" in text(lobby)


async def test_reset_asks_and_then_goes_back_to_the_standard_rules(night):
    await night.run(night.admin, "houserules satti", ace="high")
    await night.run(night.admin, "houserules table", clock="off")
    question = await night.run(night.admin, "houserules reset", only="satti")
    assert "`ace` **high**" in refused(question)
    assert "clock" not in text(question)
    assert len(night.sql("SELECT * FROM house_rules")) == 2

    await night.tap(night.admin, "Reset", question)
    shown = text(await night.run(night.admin, "houserules show"))
    assert "`ace` **low**" in shown
    assert "`clock` **off**" in shown
    question = await night.run(night.admin, "houserules reset")
    assert "`clock` **2m**" in text(await night.tap(night.admin, "Reset", question))
    assert "already" in text(await night.run(night.admin, "houserules reset"))


async def test_an_old_question_does_not_reset_rules_that_were_set_since(night):
    await night.run(night.admin, "houserules satti", ace="high")
    question = await night.run(night.admin, "houserules reset")
    await night.run(night.admin, "houserules table", clock="off")
    await night.tap(night.admin, "Reset", question)
    assert "`clock` **off**" in text(question)
    assert len(night.sql("SELECT * FROM house_rules")) == 2


@pytest.mark.parametrize("command", ["satti", "satamataks", "table", "show", "reset"])
async def test_manage_server_is_checked_even_where_the_command_is_shown_to_all(night, command):
    assert not any(
        "houserules" in name for name in night.moderator.available_commands(night.channel)
    )
    house_rules = night.env.backend.find_command("houserules", None)
    night.guild.set_command_permissions(int(house_rules["id"]), {night.moderator: True})
    assert "Manage Server" in refused(await night.run(night.moderator, f"houserules {command}"))
    assert night.sql("SELECT * FROM house_rules") == []


async def test_a_match_keeps_the_rules_it_started_with(night):
    await night.start(night.sara, night.ali)
    await night.run(night.admin, "houserules satti", ace="high")
    await night.run(night.admin, "houserules table", clock="off")
    await night.restart()
    rules = text(await night.run(night.sara, "rules"))
    assert "from the ace up to the king" in rules
    assert "2 minutes a turn" in rules
