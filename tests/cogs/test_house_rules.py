"""A server's house rules."""

import json
import re

import pytest

from tests.night import buttons, menu, refused, text

ACE_HIGH, NO_CLOCK = "from 2 up to the ace", "No turn clock"


async def test_reset_asks_and_then_goes_back_to_the_standard_rules(night):
    await night.run(night.admin, "houserules satti", ace="high")
    await night.run(night.admin, "houserules table", clock="off")
    question = await night.run(night.admin, "houserules reset", only="satti")
    assert ACE_HIGH in refused(question)
    assert "clock" not in text(question)
    assert len(night.sql("SELECT * FROM house_rules")) == 2

    await night.tap(night.admin, "Reset", question)
    sheet = await night.run(night.admin, "houserules show")
    assert "from the ace up to the king" in text(sheet)
    assert NO_CLOCK in text(await night.tap(night.admin, "Every table", sheet))
    question = await night.run(night.admin, "houserules reset")
    await night.tap(night.admin, "Reset", question)
    assert "2 minutes a turn" in text(await night.tap(night.admin, "Every table", question))
    assert "already" in text(await night.run(night.admin, "houserules reset"))


async def test_an_old_question_does_not_reset_rules_that_were_set_since(night):
    await night.run(night.admin, "houserules satti", ace="high")
    question = await night.run(night.admin, "houserules reset")
    await night.run(night.admin, "houserules table", clock="off")
    await night.tap(night.admin, "Reset", question)
    assert NO_CLOCK in text(question)
    assert len(night.sql("SELECT * FROM house_rules")) == 2


async def test_the_sheet_says_each_rule_in_a_sentence_and_changes_it_by_menus(night):
    sheet = await night.run(night.admin, "houserules show")
    assert "- Neither end of a lane waits for the other.\n" in refused(sheet)
    assert buttons(sheet) == ["Satamataks", "Every table", "Server setup"]
    await night.pick(night.admin, "Change a rule", "satti gate", shown=sheet)
    assert "wait until both" in menu(sheet, "value").options[1].label
    await night.pick(night.admin, "value", "six_and_eight", shown=sheet)
    assert re.search("- A lane's 5 and 9 wait .* ✏️", text(sheet))

    await night.tap(night.admin, "Satamataks", sheet)
    await night.pick(night.admin, "preset", "satamataks 500-rum", shown=sheet)
    await night.lobby(night.sara, game="satamataks")
    assert "dig into the discards" in text(night.table)
    await night.tap(night.admin, "Reset", sheet)
    await night.tap(night.admin, "Reset", sheet)
    assert night.sql("SELECT subject FROM house_rules") == [("satti",)]


@pytest.mark.parametrize("subject", ["satti", "satamataks", "table"])
async def test_every_rule_can_be_set_from_its_menu(night, subject):
    sheet = await night.run(night.admin, f"houserules {subject}")
    for rule in menu(sheet, "Change a rule").options:
        await night.pick(night.admin, "Change a rule", rule.value, shown=sheet)
        value = next(each.value for each in menu(sheet, "value").options[::-1] if not each.default)
        await night.pick(night.admin, "value", value, shown=sheet)
        saved = re.search("✅ Saved: (.+)", text(sheet))[1]
        assert f"- {saved} ✏️" in text(sheet)
        [(stored,)] = night.sql("SELECT rules FROM house_rules")
        assert str(json.loads(stored)[rule.value.split()[1]]) == value


async def test_what_is_typed_shows_on_the_sheet_and_in_the_rules(night):
    await night.run(night.admin, "houserules satti", ace="high")
    await night.run(night.admin, "houserules satamataks", target=300)
    sheet = await night.run(night.admin, "houserules show")
    assert ACE_HIGH in refused(sheet)
    assert "at least 300" in refused(await night.tap(night.admin, "Satamataks", sheet))
    assert "2 minutes a turn" in refused(await night.tap(night.admin, "Every table", sheet))
    assert ACE_HIGH in text(await night.run(night.sara, "rules"))


async def test_manage_server_is_checked_even_where_the_command_is_shown_to_all(night):
    moderator = night.moderator
    assert not any("houserules" in name for name in moderator.available_commands(night.channel))
    house_rules = night.env.backend.find_command("houserules", None)
    night.guild.set_command_permissions(int(house_rules["id"]), {moderator: True})
    for command in "satti", "satamataks", "table", "show", "reset":
        assert "Manage Server" in refused(await night.run(moderator, f"houserules {command}"))
    await night.lobby(night.sara)
    for tap in "set_rule:satti:ace:high", "set_preset:0:satti quick", "house_rules":
        assert "Manage Server" in refused(await night.tap_id(night.sara, tap))
    assert night.sql("SELECT * FROM house_rules") == []


@pytest.mark.parametrize("tap", ["set_rule:satti:deals:x", "house_rule:0:rung ace"])
async def test_a_menu_from_another_release_changes_nothing(night, tap):
    sheet = await night.run(night.admin, "houserules satti")
    assert "out of date" in refused(await night.tap_id(night.admin, tap, sheet))
    assert night.sql("SELECT rules FROM house_rules") == [("{}",)]
