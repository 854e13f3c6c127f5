"""Ratings, leaderboards and history. Nobody can escape a loss."""

import re

from tests.decks import stacked
from tests.night import buttons, message_of, refused, text

# Sara holds all the hearts and spades, and Ali the rest. She opens, so she goes out first.
SARA_WINS = stacked(
    " ".join(rank + suit for suit in "HS" for rank in ["A", *map(str, range(2, 11)), *"JQK"]), ""
)


def ratings(night):
    """Who is rated, the best first."""
    rows = night.sql("SELECT user_id FROM ratings ORDER BY rating DESC")
    return [next(p.name for p in night.people if p.id == user) for (user,) in rows]


async def test_a_rated_match_shows_in_stats_leaderboards_and_history(night, monkeypatch):
    monkeypatch.setattr("bot.tables.scheduler.HEARTBEAT", 3600)
    await night.start(night.sara, night.ali, deals=1, deck=SARA_WINS)
    await night.skip_match()
    await night.restart()

    stats = refused(await night.run(night.watcher, "stats", player=night.ali))
    assert "1 match · 0 wins\nAverage deal score: 1.0" in stats
    board = await night.run(night.watcher, "leaderboard")
    first, second = map(
        int,
        re.search(r"Sara · \*\*(\d+)\*\* \(provisional\)\n.*Ali · \*\*(\d+)", text(board)).groups(),
    )
    assert first > 1000 > second
    await night.tap(night.watcher, "Wins tonight", board)
    assert "`1` Sara · 1 win\n" in text(board)
    await night.wait(13 * 3600)
    assert "Nobody" in text(await night.run(night.watcher, "leaderboard", by="tonight"))
    assert "Sara" in text(await night.run(night.watcher, "leaderboard", by="month"))
    assert "Nobody" in text(await night.run(night.watcher, "leaderboard", game="satamataks"))

    history = await night.run(night.watcher, "history")
    assert "**Sara** wins" in refused(history)
    await night.pick(night.watcher, "Open a match", "1", shown=history)
    assert text(history).endswith("Ali · total 1 🥈")
    assert message_of(await night.tap(night.watcher, "Download record", history)).attachments
    await night.pick(night.watcher, "Replay", "1", shown=history)
    assert len(set(re.findall(r"\w+[♠♥♣♦]", text(history)))) == 52
    await night.tap(night.watcher, "Next", history)
    assert "Sara played 7♥" in text(history)
    assert "Move 1 of 51" in text(history)


async def test_a_server_with_no_past_has_an_empty_history(night):
    assert "No match has finished" in refused(await night.run(night.sara, "history"))


async def test_scores_shows_finished_deals_and_offers_no_replay_of_the_one_in_play(night):
    await night.start(night.sara, computers=7)
    assert "No deal has finished" in refused(await night.run(night.watcher, "scores"))
    await night.skip_deal()
    sheet = await night.run(night.watcher, "scores")
    [replay] = message_of(sheet).components[0].children
    assert [option.value for option in replay.options] == ["1"]


async def test_a_match_with_computers_counts_as_played_but_is_not_rated(night):
    await night.start(night.sara, computers=7, deals=1)
    await night.skip_match()
    stats = text(await night.run(night.sara, "stats"))
    assert "1 match" in stats
    assert "Not rated yet" in stats


async def test_those_who_walk_out_come_last_and_the_first_to_go_last_of_all(night, game):
    await night.start(night.sara, night.ali, night.khala, game=game)
    await night.skip_deal()
    for person in (night.ali, night.sara, night.khala):
        await night.run(person, f"{game} leave")
    by_place = night.sql("SELECT user_id FROM results ORDER BY place")
    assert by_place == [(night.khala.id,), (night.sara.id,), (night.ali.id,)]
    assert night.sql("SELECT rating FROM ratings") == [(976,), (976,)]


async def test_a_host_who_ends_the_match_comes_last_even_as_a_moderator(night, game):
    await night.start(night.moderator, night.ali, game=game)
    await night.skip_deal()
    await night.end(night.moderator, game)
    assert ratings(night) == ["Ali", "Moderator"]


async def test_a_match_ended_by_a_moderator_rates_nobody(night, game):
    await night.start(night.sara, night.ali, game=game)
    await night.end(night.moderator, game)
    assert ratings(night) == night.sql("SELECT * FROM results") == []


async def test_kicking_the_winner_does_not_save_the_host_or_rob_the_winner(night):
    await night.lobby(night.sara, night.ali, deals=1)
    night.rng.decks.append(SARA_WINS[::-1])
    await night.tap(night.sara, "Start")
    await night.run(night.sara, "satti kick", player=night.ali)
    await night.skip_match()
    assert ratings(night) == ["Ali", "Sara"]
    assert "🏆 **Ali** wins" in text(night.table)


async def test_kicking_yourself_is_walking_out(night):
    await night.start(night.sara, night.ali)
    await night.skip_deal()
    await night.run(night.sara, "satti kick", player=night.sara)
    await night.end(night.ali)
    assert ratings(night) == ["Ali", "Sara"]


async def test_a_substitute_is_not_rated(night):
    await night.start(night.sara, night.ali, deals=3)
    await night.skip_deal()
    await night.run(night.ali, "satti leave")
    await night.run(night.watcher, "satti join")
    await night.skip_match()
    assert ratings(night) == ["Sara", "Ali"]


async def test_the_leaderboard_is_paged(night):
    for user in range(1, 13):
        night.sql(
            "INSERT INTO ratings VALUES (?, 'satti', ?, ?, 9, 3)",
            night.guild.id,
            user,
            1600 - 40 * user,
        )
    board = await night.run(night.sara, "leaderboard")
    assert "`10`" in text(board)
    assert "`11`" not in text(board)
    await night.tap(night.sara, "Next", board)
    assert "**1120**" in text(board)
    assert "Next" not in buttons(board)


async def test_a_moderator_cannot_erase_their_loss_by_leaving_and_then_ending_the_match(night):
    await night.start(night.sara, night.moderator)
    await night.skip_deal()
    await night.run(night.moderator, "satti leave")
    await night.end(night.moderator)
    assert ratings(night) == ["Sara", "Moderator"]


async def test_shutting_the_bot_out_does_not_save_a_host_who_ends_the_match(night):
    await night.start(night.sara, night.ali)
    await night.skip_deal()
    night.deny_bot(view_channel=True)
    await night.move()
    await night.end(night.sara)
    assert ratings(night) == ["Ali", "Sara"]


async def test_a_substitute_is_not_credited_with_deals_before_their_own(night):
    await night.start(night.sara, night.ali, computers=6)
    await night.run(night.ali, "satti leave")
    await night.run(night.watcher, "satti join")
    await night.skip_deal()
    await night.run(night.sara, "preferences", language="hi")
    record = await message_of(await night.run(night.sara, "satti export")).attachments[0].read()
    assert "Computer for Ali" in text(night.results[0])
    assert b'"Computer 7","Ali"]' in record
