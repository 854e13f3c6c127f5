"""Databases and records of every released format keep opening. Never regenerate a sample."""

import json
import shutil
from pathlib import Path

import pytest

from bot.cli import main
from bot.games.registry import GAMES
from bot.storage import schema
from tests.night import hand_in, message_of, text
from tests.test_upgrades import without_ratings

SAMPLES = Path(__file__).with_name("samples") / "format-1"
RECORDED = {
    "satti": {"scores": [[3, 0, 5], [2, 0, 1]], "totals": [5, 0, 6], "winners": [1]},
    "satamataks": {
        "scores": [[-22, 44, 29], [-15, 51, 67], [51, 25, 69]],
        "totals": [14, 120, 165],
        "winners": [2],
    },
    "family": {
        "scores": [[-53, 55, 48, -42, 37], [-15, 78, 102, 4, -64]],
        "totals": [-68, 133, 150, -38, -27],
        "winners": [2],
    },
}
STORED = json.loads((SAMPLES / "expected.json").read_bytes())


@pytest.mark.parametrize("name", RECORDED)
def test_a_record_replays_to_the_same_result(name, capsys):
    assert main(["replay", str(SAMPLES / f"{name}.json"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == RECORDED[name] | {"turn": None, "legal": []}


@pytest.fixture
async def evening(night, game):
    """The bot, restarted on a database with one finished match and one in play.

    The sample's Discord ids are mapped to those that the simulator has handed out this time.
    """
    await night.env.bot.close()
    shutil.copy(SAMPLES / f"{game}.sqlite", night.database)
    await (await schema.connect(str(night.database))).close()
    ids = STORED[game]["ids"]
    now = {"guild": night.guild, "channel": night.channel, "sara": night.sara, "ali": night.ali}
    for (table,) in night.sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
        for _, column, *_ in night.sql(f"PRAGMA table_info({table})"):
            for name in now if column in ("guild_id", "channel_id", "user_id") else ():
                night.sql(
                    f"UPDATE {table} SET {column} = ? WHERE {column} = ?", -now[name].id, ids[name]
                )
            if column in ("guild_id", "channel_id", "user_id"):
                night.sql(f"UPDATE {table} SET {column} = -{column} WHERE {column} < 0")
    night.sql("UPDATE matches SET requests = ''")
    await night.restart()
    return night


async def test_a_database_opens_whole_and_its_match_goes_on(evening, game):
    night, expected = evening, STORED[game]
    assert hand_in(await night.run(night.sara, "hand")) == expected["hand"].split()
    stats = text(await night.run(night.sara, "stats"))
    assert without_ratings(stats) == without_ratings(expected["stats"])
    assert "Don't send my hand by DM" in text(await night.run(night.ali, "preferences"))
    assert "10 minutes a turn" in text(await night.run(night.admin, "houserules table"))

    sheet = await night.pick(night.sara, "Open", "1", shown=await night.run(night.sara, "history"))
    download = message_of(await night.tap(night.sara, "Download record", sheet))
    # An export lists every rule, those that came later at their defaults.
    rules = GAMES[game].rules().model_dump() | expected["record"]["rules"]
    assert json.loads(await download.attachments[0].read()) == expected["record"] | {"rules": rules}

    made = len(night.moves)
    await night.move()
    assert len(night.moves) > made
