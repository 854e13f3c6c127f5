"""A night as each release left it opens whole on either database, and its controls still work.

Each sample was written by its release's own code: two finished matches, a lobby and a match in
play, with the custom ids that were on its screens. From format 8, each night goes on from the
last. Never regenerate one.
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import AsyncMock

import pytest

from bot.storage import schema
from bot.storage.database import inserting
from bot.tables.refusals import Why
from tests.app.room import refused
from tests.night import buttons, hand_in, message_of, text

SAMPLES = Path(__file__).with_name("samples")
FORMATS = sorted(int(folder.name.removeprefix("format-")) for folder in SAMPLES.glob("format-*"))
ID_COLUMNS = ("guild_id", "channel_id", "parent_id", "user_id", "owner_id")
RENAMED = {"uninvited": "newcomer"}


async def assert_whole(database, before):
    """Every row is as it was. Ratings are worked out again, and nobody loses theirs."""
    for name, rows in before.items():
        columns = (
            ["guild_id", "game", "user_id", "matches"] if name == "ratings" else rows and rows[0]
        )
        named_now = (RENAMED.get(column, column) for column in columns)
        after = await database.fetch(f"SELECT {', '.join(named_now) or '*'} FROM {name}")
        kept = (tuple(row[column] for column in columns) for row in rows)
        assert sorted(map(tuple, after), key=repr) == sorted(kept, key=repr), name


def without_ratings(stats):
    return re.sub(r"\*\*\d+\*\*|\*A rating is .*", "", stats)


class Upgraded:
    """The sample's Discord ids are mapped to those that the simulator has handed out this time."""

    def __init__(self, night, number):
        self.night, self.number = night, number
        self.kept = json.loads((SAMPLES / f"format-{number}" / "night.json").read_bytes())
        self.side, self.corner, self.nook = map(
            night.guild.create_text_channel, ("side", "corner", "nook")
        )
        now = vars(night) | vars(self)
        self.ids = {old: now[name].id for name, old in self.kept["ids"].items()}

    async def restore(self, location, folder, monkeypatch):
        """Into the schema of its own format. Returns the rows."""
        with monkeypatch.context() as older:
            released = schema.migrations()[: self.number]
            older.setattr(schema, "migrations", lambda: released)
            database = await schema.connect(location)
        names = await database.table_names()
        copy = shutil.copy(SAMPLES / f"format-{self.number}" / "night.sqlite", folder)
        with closing(sqlite3.connect(copy)) as sample:
            sample.row_factory = sqlite3.Row
            rows = {
                name: [self._mapped(dict(row)) for row in sample.execute(f"SELECT * FROM {name}")]
                for name in schema.TABLES
                if name in names
            }
        async with database.transaction() as transaction:
            await transaction.execute("DELETE FROM counters")
        await database.write(*(each for name in rows for each in inserting(name, rows[name])))
        await database.close()
        return rows

    def _mapped(self, row):
        for column in row.keys() & ID_COLUMNS:
            row[column] = self.ids.get(row[column], row[column])
        for column in row.keys() & ("setup", "terms"):
            row[column] = re.sub(
                r"\d{19}", lambda n: str(self.ids.get(int(n[0]), n[0])), row[column]
            )
        # The simulator would hand these ids out again, to other messages and taps.
        unused = {"message_id": 1, "requests": ""}
        return row | {column: unused[column] for column in unused if row.get(column)}

    async def tap(self, person, control):
        custom_id = self.kept["controls"][control]
        for old, new in self.ids.items():
            if str(old) in custom_id:
                custom_id = custom_id.replace(str(old), str(new))
                break
        shown = await self.night.run(person, "help")
        answer = await self.night.tap_id(person, custom_id, shown)
        return answer if answer.response or answer.followups else shown


@pytest.fixture(params=["sqlite", "postgres"])
async def upgraded(request, night, number, tmp_path, monkeypatch, studies):
    await night.env.bot.close()
    on_file = request.param == "sqlite"
    location = (
        str(tmp_path / "old.db") if on_file else request.getfixturevalue("postgres").new_database()
    )
    upgraded = Upgraded(night, number)
    before = await upgraded.restore(location, tmp_path, monkeypatch)
    async with schema.opened(location) as database:
        await assert_whole(database, before)
    # The simulator would wait for ever for the listener, which one process can do without.
    monkeypatch.setattr("bot.storage.engines.postgres.Postgres.listen", AsyncMock())
    night.database = location
    await night.restart()
    return upgraded


def test_the_format_that_this_release_writes_has_a_sample():
    assert FORMATS[-1] == len(schema.migrations())


@pytest.mark.parametrize("number", FORMATS)
async def test_the_night_goes_on(upgraded):
    await look_back(upgraded)
    with upgraded.night.inside(upgraded.corner):
        await start_the_lobby(upgraded)
    with upgraded.night.inside(upgraded.side):
        await play_on(upgraded)


async def look_back(upgraded):
    night, sara = upgraded.night, upgraded.night.sara
    stats = text(await night.run(sara, "stats"))
    assert without_ratings(stats) == without_ratings(upgraded.kept["stats"])
    assert "Don't send my hand by DM" in text(await night.run(night.ali, "preferences"))
    assert "10 minutes a turn" in text(await night.run(night.admin, "houserules table"))
    for control, says in {
        "final: Score sheet": "**Ali** wins",
        "history: Open a match": "Satamataks · Scores",
        "sheet: Replay a deal": "Replay · Deal 2",
        "replay: +10": "Move 10 of",
        "board: Satamataks": "Sara · **1024**",
        "help: Learn Satamataks": "Learn Satamataks · 1 of",
        "lesson: 7♦": "You played 7♦",
        "rummy lesson: Take the discard": "You took 6♠",
        "forgetme: Cancel": "Nothing was changed",
        "forgetme: Forget me": "asking again",
    }.items():
        assert says in text(await upgraded.tap(sara, control)), control
    record = message_of(await upgraded.tap(sara, "sheet: Download record")).attachments[0]
    assert len(json.loads(await record.read())["deals"]) == 2
    if upgraded.number > 1:
        assert hand_in(await upgraded.tap(night.watcher, "help: Play solo"))
    await upgraded.tap(sara, "final: Rematch")
    assert "Waiting for Ali" in text(night.table)


async def start_the_lobby(upgraded):
    night = upgraded.night
    await upgraded.tap(night.ali, "lobby: Join")
    for control in "Add computer", "Computers", "Rules":
        await upgraded.tap(night.sara, f"lobby: {control}")
    assert text(night.table).count("Expert") == 2
    assert "any seven opens" in text(night.table)
    for control in "Remove computer", "Remove computer", "Start":
        await upgraded.tap(night.sara, f"lobby: {control}")
    assert text(night.table).count("26 cards") == 2


async def play_on(upgraded):
    night, sara = upgraded.night, upgraded.night.sara
    assert hand_in(await upgraded.tap(sara, "table: My hand")) == upgraded.kept["hand"].split()
    assert "Khala" in text(await upgraded.tap(sara, "more: Kick a player"))
    await upgraded.tap(sara, "more: Pause")
    assert "Paused" in text(night.table)
    await upgraded.tap(sara, "paused: Resume")
    if upgraded.number == 1:
        assert "Discard 4♦" in buttons(await upgraded.tap(sara, "panel: Pick a card to discard"))
    await upgraded.tap(sara, "discarding: Discard 4♦" if upgraded.number == 1 else "panel: 4♦")
    assert "Sara discarded 4♦" in text(night.table)
    answer = await upgraded.tap(sara, "end: End match")
    if upgraded.number < 8:
        # Its question did not state what follows today.
        await night.tap(sara, "End match", answer)
    assert "Match over" in text(night.table)


@pytest.mark.parametrize("number", FORMATS[1:])
async def test_a_solo_a_daily_and_a_tournament_go_on(upgraded):
    night = upgraded.night
    assert "You played 8♠" in text(await upgraded.tap(night.ali, "solo: 8♠"))
    assert "You discarded K♠" in text(await upgraded.tap(night.ali, "daily: K♠"))
    assert "**12**" in text(await upgraded.tap(night.ali, "tournament: Standings"))
    await upgraded.tap(night.sara, "tournament: Start")
    assert [thread.name for thread in night.threads] == ["Round 2 · Table 1"]


@pytest.mark.parametrize("number", FORMATS[2:])
async def test_a_bar_a_void_and_an_agreement_to_stop_still_hold(upgraded):
    night = upgraded.night
    assert "barred you" in text(await night.run(night.dev, "satti new"))
    assert "No finished matches" in text(await night.run(night.dev, "stats"))
    await upgraded.tap(night.admin, "void sheet: Undo void")
    assert "1 match · 1 win" in text(await night.run(night.dev, "stats"))
    with night.inside(upgraded.side):
        assert "Yet to agree: Sara." in text(await upgraded.tap(night.ali, "stop: Stop here"))


@pytest.mark.parametrize("number", [number for number in FORMATS if number >= 11])
async def test_a_kept_seat_a_closed_lobby_and_a_wish_to_be_called_still_hold(upgraded):
    night = upgraded.night
    with night.inside(upgraded.nook):
        assert "invited players only" in text(await upgraded.tap(night.sara, "invited lobby: Join"))
        await upgraded.tap(night.ali, "invitation: Join")
        assert "`1` Khala · host\n`2` Ali" in text(night.table)
    with night.inside(upgraded.corner):
        await upgraded.tap(night.sara, "lobby: Call players")
    assert night.khala.id in night.notified()


@pytest.mark.parametrize("number", [number for number in FORMATS if number >= 12])
async def test_the_news_a_weekly_night_and_my_progress_still_hold(upgraded, price_list):
    night = upgraded.night
    sheet = text(await night.run(night.admin, "houserules server"))
    assert f"<#{upgraded.side.id}>" in sheet
    assert "Asia/Kolkata" in sheet
    with night.inside(upgraded.nook):
        assert "You're in for" in text(await upgraded.tap(night.ali, "night: Join"))
        await upgraded.tap(night.admin, "skip: Skip it")
        assert "Every Saturday at 9:00" in text(night.table)
    assert "last match **0%** · 💡 with hints" in text(await night.run(night.khala, "stats"))
    assert "1 to go" in text(await upgraded.tap(night.khala, "last panel: Practise"))


@pytest.mark.parametrize("number", [number for number in FORMATS if number >= 13])
async def test_a_link_a_session_and_leave_to_watch_still_hold(upgraded):
    night, secrets = upgraded.night, upgraded.kept["secrets"]
    browser = night.env.bot.services.app.browser
    browser.address = "https://cards.example.org"
    assert await browser.sign_in(secrets["link"], None)
    watcher = await browser.session(secrets["watcher's session"])
    assert (await browser.actor_at(watcher, 4, None)).server == night.guild.id
    assert (await browser.session(secrets["player's session"])).person.id == night.sara.id

    assert "seat is ready" in text(await upgraded.tap(night.sara, "panel: Open in browser"))
    await upgraded.tap(night.sara, "link: Sign out everywhere")
    with refused(Why.SIGNED_OUT):
        await browser.session(secrets["player's session"])
