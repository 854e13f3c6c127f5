"""Backups as a running bot makes them, and the copy that goes back to an earlier release."""

from functools import partial

import pytest

from tests.night import hand_in, text
from tests.storage.damage import query
from tests.test_upgrades import Upgraded

DAY = 24 * 60 * 60


@pytest.fixture
def satti(night, run_on):
    return partial(run_on, night)


async def test_a_running_bot_copies_its_database_each_day_from_the_first(night):
    folder = night.database.with_name("backups")
    await night.restart(satti_backups=2)
    await night.run(night.sara, "solo")
    await night.wait(60 * 60)
    [first] = folder.iterdir()
    assert query(first, "SELECT COUNT(*) FROM matches") == [(1,)]

    for _ in range(2):
        await night.restart(down_for=DAY, satti_backups=2)
    assert (len(list(folder.iterdir())), first.exists()) == (2, False)


async def test_a_backup_that_fails_is_logged_and_stops_nothing(night, caplog):
    night.database.with_name("backups").touch()
    await night.restart(satti_backups=2)
    assert "Today's backup failed" in caplog.text
    assert hand_in(await night.run(night.sara, "solo"))
    assert "Done." in text(await night.forget(night.sara))
    caplog.clear()


@pytest.mark.parametrize("number", [1, 7])
async def test_it_holds_in_the_copy_that_goes_back_to_an_earlier_release(
    night, quick_expert, satti, tmp_path, monkeypatch, number
):
    await night.env.bot.close()
    night.database = tmp_path / "old.db"
    await Upgraded(night, number).restore(str(night.database), tmp_path, monkeypatch)
    await night.restart(satti_backups=14)
    await night.forget(night.ali)
    await night.env.bot.close()

    await satti("restore", *tmp_path.glob(f"backups/old-format-{number}-*"))

    assert night.sql("SELECT MAX(number) FROM migrations") == [(number,)]
    assert str(night.ali.id) not in night.everything_stored
    assert str(night.sara.id) in night.everything_stored
    await night.restart()
    assert "match" in text(await night.run(night.sara, "stats"))
