"""Taps that arrive twice, late, together or at the wrong table."""

import asyncio
import logging
import sqlite3
from contextlib import closing
from unittest.mock import patch

from bot.games.match import Match
from bot.storage.people.profiles import People
from cogs.support import request
from tests.decks import stacked
from tests.night import buttons, moves_offered, refused, text

DECK = stacked("7H 6H 5H", "8H 9H")


async def test_a_button_tapped_twice_makes_one_move(night, game):
    await night.start(night.sara, night.ali, game=game)
    person = night.on_turn
    panel = await night.tap(person, "My hand")
    label = buttons(panel)[0]
    taps = await night.at_once(night.tap(person, label, panel), night.tap(person, label, panel))
    assert len(night.moves) == 1
    assert all(tap.acknowledged for tap in taps)


async def test_a_tap_on_an_old_panel_only_refreshes_it(night):
    await night.start(night.sara, night.ali, deck=stacked("7H 6H 7S 7C", "8H 9H"))
    await night.move()
    await night.move()
    old_panel = await night.tap(night.sara, "My hand")
    await night.restart()
    await night.run(night.sara, "play", card="6H")
    await night.move()
    moves = night.moves

    await night.tap(night.sara, "7♣", old_panel)

    assert night.moves == moves
    assert "out of date" in refused(old_panel)
    await night.tap(night.sara, "7♣", old_panel)
    assert night.moves == [*moves, "7C"]


async def test_a_tap_and_a_timeout_that_land_together_make_one_move(night):
    await night.start(night.sara, night.ali, deck=DECK)
    panel = await night.tap(night.sara, "My hand")
    await night.wait(119)

    async def clock_runs_out():
        night.env.backend.advance_clock(1.5)

    tap, _ = await night.at_once(night.tap(night.sara, "7♥", panel), clock_runs_out())
    assert night.moves == ["7H"]
    assert tap.acknowledged


async def test_the_last_card_arriving_twice_scores_and_deals_once(night):
    await night.start(night.sara, computers=9, deck=stacked("7H 7S 7C 7D 6H 8H", *[""] * 9))
    await night.play_until(lambda: "Sara** · 1 card" in text(night.table) or night.results)
    panel = await night.tap(night.sara, "My hand")
    [last] = moves_offered(panel)
    await night.at_once(night.tap(night.sara, last, panel), night.tap(night.sara, last, panel))
    assert night.sql("SELECT deal, points FROM scores WHERE seat = 0") == [(1, 0)]
    assert night.sql("SELECT deal FROM deals") == [(1,), (2,)]
    assert len(night.results) == len(night.live_tables) == 1


async def test_a_bug_during_a_move_changes_nothing_and_a_moderator_can_end_the_table(
    night, game, caplog
):
    await night.start(night.sara, night.ali, game=game)
    person, before = night.on_turn, text(night.table)
    panel = await night.tap(person, "My hand")

    with patch.object(Match, "after", side_effect=ZeroDivisionError):
        assert "Sorry" in refused(await night.tap(person, buttons(panel)[0], panel))
        assert (night.moves, text(night.table)) == ([], before)
        await night.end(night.moderator, game)

    assert not night.live_tables
    assert [r.exc_info[0] for r in caplog.records if r.levelno == logging.ERROR] == [
        ZeroDivisionError
    ]
    caplog.clear()


async def test_a_move_that_cannot_be_saved_is_neither_confirmed_nor_shown(impatient, night):
    await night.start(night.sara, night.ali, deck=DECK)
    before = text(night.table)
    with night.database_locked():
        assert "wasn't saved" in refused(await night.run(night.sara, "play", card="7H"))

    assert text(night.table) == before
    assert moves_offered(await night.run(night.sara, "hand")) == ["7♥"]
    assert "You played 7♥" in text(await night.run(night.sara, "play", card="7H"))


async def test_a_mistake_in_sql_is_logged_as_a_bug_and_not_called_an_outage(night, caplog):
    await night.start(night.sara, night.ali, deck=DECK)
    night.sql("ALTER TABLE moves RENAME TO elsewhere")

    assert "Sorry" in refused(await night.run(night.sara, "play", card="7H"))

    [logged] = [r for r in caplog.records if r.levelno >= logging.WARNING]
    assert (logged.levelname, str(logged.exc_info[1])) == ("ERROR", "no such table: moves")
    caplog.clear()


async def test_a_move_is_on_disk_before_anything_is_sent_about_it(night):
    await night.start(night.sara, night.ali, deck=DECK)
    on_disk = []

    class Watching(list):
        def append(self, request):
            with closing(sqlite3.connect(night.database)) as other:
                on_disk.append(other.execute("SELECT move FROM moves").fetchall())

    night.env.backend.http_requests = Watching()
    await night.run(night.sara, "play", card="7H")
    assert on_disk
    assert all(moves == [("7H",)] for moves in on_disk)


async def test_a_move_whose_answer_is_lost_is_kept_and_the_panel_catches_up(night):
    panel = await night.start(night.sara, night.ali, deck=DECK)
    night.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await night.tap(night.sara, "7♥", panel)
    assert night.moves == ["7H"]
    assert not moves_offered(panel)


async def test_someone_at_two_tables_is_asked_which_unless_only_one_is_waiting(night):
    other = night.thread()
    await night.start(night.sara, night.ali, deck=DECK)
    night.rng.decks.append(DECK)
    for person, command in ((night.sara, "new"), (night.ali, "join"), (night.sara, "start")):
        await person.slash(other, f"satti {command}")

    question = await night.sara.user.slash("play", card="7H")
    assert f"`B` <#{other.id}>" in text(question)
    assert night.moves == []
    await night.tap(night.sara, "B · Satti", question)
    assert night.sql("SELECT match_id FROM moves") == [(2,)]
    await night.sara.user.slash("play", card="7H")
    assert sorted(night.sql("SELECT match_id FROM moves")) == [(1,), (2,)]


async def test_one_person_cannot_flood_the_bot(night):
    await night.restart(satti_user_rate=3)
    answers = [text(await night.run(night.sara, "help")) for _ in range(4)]
    assert ["Wait a moment" in answer for answer in answers] == [False, False, False, True]
    assert "Welcome" in text(await night.run(night.ali, "help"))
    await night.wait(10)
    assert "Welcome" in text(await night.run(night.sara, "help"))


async def test_a_slow_answer_is_deferred_privately(night, monkeypatch):
    await night.start(night.sara, night.ali)
    profile = People.profile

    async def slow_profile(*arguments):
        await asyncio.sleep(0.02)
        return await profile(*arguments)

    monkeypatch.setattr(People, "profile", slow_profile)
    monkeypatch.setattr(request, "_DEFER_AFTER", 0.01)
    typed = await night.run(night.sara, "hand")
    assert "Your hand" in refused(typed)
    assert "Your hand" in refused(await night.tap(night.sara, "My hand"))
    assert "another message" in text(typed)
    callbacks = [r.json["type"] for r in night.env.http_requests if r.path.endswith("/callback")]
    assert callbacks[-2:] == [5, 6]  # Discord's two kinds of deferral
    assert "Your hand" not in "".join(map(text, night.public))
