"""After a rollback, the database holds choices that only the newer release understands."""

import json

import pytest

from tests.night import text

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
