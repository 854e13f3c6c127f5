"""A server's house rules."""

import pytest

from tests.night import menu, refused, text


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


async def test_the_sheet_says_each_rule_in_a_sentence_and_changes_it_by_menus(night):
    sheet = await night.run(night.admin, "houserules show")
    assert "`gate` **none** · Neither end of a lane waits for the other." in refused(sheet)
    await night.pick(night.admin, "Change a rule", "satti gate", shown=sheet)
    assert "wait until both" in menu(sheet, "value").options[1].description
    await night.pick(night.admin, "value", "six_and_eight", shown=sheet)
    assert "`gate` **six_and_eight** ✏️ · A lane's 5 and 9 wait" in text(sheet)

    await night.tap(night.admin, "All rules", sheet)
    await night.pick(night.admin, "preset", "satamataks 500-rum", shown=sheet)
    await night.lobby(night.sara, game="satamataks")
    assert "dig into the discards" in text(night.table)
    await night.tap(night.admin, "Reset", sheet)
    await night.tap(night.admin, "Reset", sheet)
    assert night.sql("SELECT subject FROM house_rules") == [("satti",)]


async def test_every_rule_can_be_set_from_its_menu(night):
    sheet = await night.run(night.admin, "houserules show")
    for rule in menu(sheet, "Change a rule").options:
        await night.pick(night.admin, "Change a rule", rule.value, shown=sheet)
        value = next(each.value for each in menu(sheet, "value").options[::-1] if not each.default)
        await night.pick(night.admin, "value", value, shown=sheet)
        assert f"`{rule.value.split()[1]}` **{value}** ✏️" in text(sheet)
        await night.tap(night.admin, "All rules", sheet)


async def test_a_preset_with_a_number_of_deals_turns_the_servers_limit_off(night):
    sheet = await night.run(night.admin, "houserules satti", limit=100, deals=3)
    assert "`deals` **3** ✏️ · Not used until the limit is set to 0." in text(sheet)
    await night.pick(night.admin, "preset", "satti quick", shown=sheet)
    assert "After 1 deal the lowest total wins." in text(sheet)


async def test_a_limit_below_ten_is_refused_and_changes_nothing(night):
    said = refused(await night.run(night.admin, "houserules satti", limit=5, ace="high"))
    assert "`limit` is from 10 to 500, or 0 for none" in said
    assert night.sql("SELECT * FROM house_rules") == []


@pytest.mark.parametrize(
    "tap",
    [
        "set_rule:satti:ace:middle",
        "set_rule:satti:deals:x",
        "set_preset:0:satti rung",
        "house_rule:0:rung ace",
    ],
)
async def test_a_menu_from_another_release_changes_nothing(night, tap):
    sheet = await night.run(night.admin, "houserules satti")
    assert "out of date" in refused(await night.tap_id(night.admin, tap, sheet))
    assert night.sql("SELECT rules FROM house_rules") == [("{}",)]


@pytest.mark.parametrize(
    "tap", ["set_rule:satti:ace:high", "set_preset:0:satti quick", "house_rules"]
)
async def test_the_sheets_controls_need_manage_server_too(night, tap):
    await night.lobby(night.sara)
    assert "Manage Server" in refused(await night.tap_id(night.sara, tap))
    assert night.sql("SELECT * FROM house_rules") == []
