"""After a rollback, the database holds choices that only the newer release understands."""

import json

import pytest

from bot.tables import scheduler
from tests.night import refused, text

DAY = 24 * 3600
NEWER_PREFERENCES = {"dm": False, "volume": 11, "language": "ta"}


async def test_an_unknown_preference_is_ignored_and_kept(night):
    night.sql(
        "INSERT INTO people VALUES (?, ?, 'ta', NULL)", night.sara.id, json.dumps(NEWER_PREFERENCES)
    )

    assert "How to play" in text(await night.run(night.sara, "help"))
    shown = text(await night.run(night.sara, "preferences", pings=False))
    await night.start(night.sara, night.ali)

    assert all(each in shown for each in ("`dm` **False**", "`language` **auto**"))
    [(stored,)] = night.sql("SELECT preferences FROM people WHERE user_id = ?", night.sara.id)
    assert json.loads(stored) == NEWER_PREFERENCES | {"pings": False}


async def test_a_hand_is_sent_in_english_if_the_apps_language_is_one_that_we_lack(night):
    await night.lobby(night.sara, night.ali)
    night.sql("INSERT INTO people VALUES (?, '{}', 'ta', NULL)", night.ali.id)
    await night.restart()
    await night.run(night.sara, "satti start")
    assert "Your hand" in text(night.dms(night.ali)[-1])


@pytest.mark.parametrize(
    ("subject", "newer", "change", "in_force"),
    [
        ("satti", {"deals": 3, "jokers": 2, "passing": "never"}, {"ace": "high"}, "3 deals"),
        ("table", {"clock": "10m", "music": True, "hints": "paid"}, {"auto_pass": True}, "10 min"),
    ],
)
async def test_an_unknown_house_rule_is_ignored_and_kept(night, subject, newer, change, in_force):
    night.sql(
        "INSERT INTO house_rules VALUES (?, ?, ?)", night.guild.id, subject, json.dumps(newer)
    )

    await night.start(night.sara, night.ali)
    assert in_force in text(await night.run(night.sara, "rules"))
    await night.run(night.admin, f"houserules {subject}", **change)

    [(stored,)] = night.sql("SELECT rules FROM house_rules")
    assert json.loads(stored) == newer | change


@pytest.mark.parametrize(
    "newer",
    [
        "rules = json_set(rules, '$.jokers', 2)",
        "rules = json_set(rules, '$.passing', 'never')",
        "table_rules = json_set(table_rules, '$.clock', '5m')",
        "level = 'grandmaster'",
        "game = 'rung'",
    ],
)
async def test_a_match_with_unknown_rules_waits_for_a_release_that_knows_them(
    night, newer, monkeypatch
):
    monkeypatch.setattr(scheduler, "HEARTBEAT", DAY)
    await night.start(night.sara, night.ali)
    await night.move()
    [setup] = night.sql("SELECT rules, table_rules, level, game FROM matches")
    night.sql(f"UPDATE matches SET {newer}")
    stored, shown = night.sql("SELECT * FROM matches"), text(night.table)

    await night.restart(down_for=60)
    for command in "hand", "pass", "satti new", "satti end":
        assert "newer version" in refused(await night.run(night.sara, command))
    assert "newer version" in text(await night.sara.user.slash("hand"))
    await night.wait(4 * DAY)
    assert (night.sql("SELECT * FROM matches"), text(night.table)) == (stored, shown)

    await night.env.bot.close()
    night.sql("UPDATE matches SET rules = ?, table_rules = ?, level = ?, game = ?", *setup)
    await night.restart()
    assert night.deadline == int(night.env.now().timestamp()) + 120
    await night.move()
    assert len(night.moves) == 2


async def test_a_table_that_a_newer_process_changes_is_not_called_damaged(night):
    await night.lobby(night.sara)
    night.sql("UPDATE matches SET rules = json_set(rules, '$.jokers', 2), version = version + 1")
    await night.wait(3600)
    assert "Who's in?" in text(night.table)
    assert "newer version" in refused(await night.tap(night.ali, "Join"))


async def test_a_match_stores_only_the_rules_that_differ_so_that_an_older_release_can_play_it(
    night,
):
    await night.start(night.sara, night.ali, deals=2)
    assert night.sql("SELECT rules, table_rules FROM matches") == [('{"deals":2}', "{}")]


async def test_a_finished_match_with_unknown_rules_does_not_claim_its_channel(night):
    await night.lobby(night.sara)
    await night.run(night.sara, "satti end")
    night.sql("UPDATE matches SET level = 'grandmaster'")
    assert "/satti new" in refused(await night.run(night.ali, "satti join"))


async def test_someone_forgotten_while_their_match_waited_has_left_it(night):
    await night.start(night.sara, night.ali, night.khala)
    night.sql("UPDATE matches SET level = 'grandmaster'")
    await night.restart()
    await night.tap(night.sara, "Forget me", await night.run(night.sara, "forgetme"))
    night.sql("UPDATE matches SET level = 'steady'")
    await night.restart()

    assert "paused" in refused(await night.run(night.ali, "satti pause"))
    assert "A seat is free" in text(night.table)
