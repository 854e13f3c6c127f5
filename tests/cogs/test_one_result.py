"""The final message, /history, /stats, the boards and the ratings all name the same places."""

import re

import pytest

from tests.cogs.test_records import SARA_WINS, ratings
from tests.decks import stacked
from tests.night import buttons, menu, text

# The same hands, when the deal has moved on a seat.
SARA_WINS_AGAIN = SARA_WINS[::-1]


async def winners_everywhere(night, game="satti"):
    """Who won the one match so far, provided that every screen agrees."""
    screens = [
        re.search("🏆.*", text(night.table)),
        re.search("🏆.*", text(await night.run(night.sara, "history"))),
        re.search("🏆.*", text(await night.run(night.sara, "scores"))),
        re.search(
            r"(?s)`1`.*", text(await night.run(night.sara, "leaderboard", game=game, by="tonight"))
        ),
    ]
    people = night.sara, night.ali, night.khala, night.watcher
    winners = [
        person.name
        for person in people
        if "1 win" in text(await night.run(night.sara, "stats", player=person))
    ]
    for found in screens:
        assert [person.name for person in people if found and person.name in found[0]] == winners
    return winners


async def test_a_forfeit_after_a_deal_has_a_winner_and_is_in_the_history(night, game):
    await night.start(night.sara, night.ali, game=game)
    await night.skip_deal()
    await night.end(night.sara, game)
    assert await winners_everywhere(night, game) == ["Ali"]
    assert ratings(night) == ["Ali", "Sara"]
    assert "Sara · ended the match" in text(night.table)


@pytest.mark.parametrize("ending", ["she ends it", "he ends it", "he plays it out"])
async def test_giving_up_in_the_first_deal_costs_rating_and_gives_nobody_anything(night, ending):
    await night.start(night.sara, night.ali, deals=1)
    if ending == "she ends it":
        await night.end(night.sara)
    else:
        await night.run(night.sara, "satti leave")
        await (night.end(night.ali) if ending == "he ends it" else night.skip_match())

    assert await winners_everywhere(night) == []
    assert "Nobody wins" in text(night.table)
    assert "🥇" not in text(night.table)
    assert re.findall(r"`\d` (.+)", text(await night.run(night.ali, "leaderboard"))) == [
        "Sara · **976** (provisional)"
    ]


async def test_a_host_who_is_behind_gains_nothing_by_kicking_the_leader_and_ending(night):
    await night.start(night.ali, night.sara, deck=SARA_WINS[::-1])
    await night.skip_deal()
    await night.run(night.ali, "satti kick", player=night.sara)
    await night.end(night.ali)
    assert await winners_everywhere(night) == ["Sara"]
    assert ratings(night) == ["Sara", "Ali"]
    assert "You took place **1** of 2.\nRating: 1000 → **1024**" in text(night.dms(night.sara)[-1])


async def test_when_the_leader_walks_out_the_runner_up_wins(night):
    night.rng.decks += [SARA_WINS, SARA_WINS_AGAIN]
    await night.start(night.sara, night.ali, deals=2)
    await night.skip_deal()
    await night.move()
    await night.run(night.sara, "satti leave")
    await night.restart()
    await night.skip_match()

    assert await winners_everywhere(night) == ["Ali"]
    assert ratings(night) == ["Ali", "Sara"]
    assert "Sara 👤1 · left in deal 2" in text(night.table)
    sheet = await night.run(night.ali, "scores")
    assert "Computer" not in text(sheet)
    assert "Computer" not in text(await night.pick(night.ali, "Replay", "1", shown=sheet))
    await night.tap(night.ali, "Score sheet", sheet)
    await night.pick(night.ali, "Replay", "2", shown=sheet)
    assert "> Sara played 7♥" in text(await night.tap(night.ali, "Next", sheet))
    assert "Computer for Sara" in text(await night.tap(night.ali, "+10", sheet))


async def test_moves_made_before_leaving_stay_the_leavers_own(night):
    await night.start(night.sara, night.ali, deck=SARA_WINS)
    await night.move()
    await night.run(night.sara, "satti leave")
    assert "> Sara played 7♥" in text(night.table)


async def test_a_substitute_who_is_crowned_has_the_win_but_no_rating(night):
    night.rng.decks += [SARA_WINS, SARA_WINS_AGAIN]
    await night.start(night.sara, night.ali, deals=2)
    await night.run(night.sara, "satti leave")
    await night.run(night.watcher, "satti join")
    await night.skip_match()

    assert await winners_everywhere(night) == ["Watcher"]
    assert ratings(night) == ["Sara"]
    assert night.sql("SELECT user_id, place, deals FROM results ORDER BY place") == [
        (night.watcher.id, 1, 1),
        (night.ali.id, 2, 2),
        (night.sara.id, 3, 2),
    ]


async def test_nobody_wins_a_match_that_everyone_walked_out_of(night):
    await night.start(night.sara, night.ali)
    for person in (night.ali, night.sara):
        await night.run(person, "satti leave")
    assert await winners_everywhere(night) == []
    assert "Nobody wins" in text(await night.run(night.sara, "history"))


async def test_wins_over_computers_count_in_stats_but_on_no_board(night):
    await night.start(night.sara, computers=1, deals=1, deck=SARA_WINS)
    await night.skip_match()
    assert "1 win" in text(await night.run(night.sara, "stats"))
    assert "Nobody" in text(await night.run(night.sara, "leaderboard", by="tonight"))


async def test_equal_ratings_share_a_rank_and_provisional_ones_come_last(night):
    stored = [(1600, 1, 3), (1200, 5, 3), (1200.04, 9, 3), (800, 5, 3), (800, 50, 2)]
    for user, rating in enumerate(stored, 1):
        night.sql(
            "INSERT INTO ratings VALUES (?, 'satti', ?, ?, ?, ?)", night.guild.id, user, *rating
        )
    board = text(await night.run(night.sara, "leaderboard"))
    assert re.findall(r"`(\d)`.*\*\*(\d+)\*\*( \(prov)?", board) == [
        ("1", "1200", ""),
        ("1", "1200", ""),
        ("3", "800", ""),
        ("4", "1600", " (prov"),
        ("5", "800", " (prov"),
    ]


async def test_equal_wins_share_a_rank(night):
    await night.start(night.sara, night.ali)
    await night.skip_deal()
    await night.end(night.sara)
    await night.start(night.sara, night.dev)
    await night.skip_deal()
    await night.end(night.sara)
    board = text(await night.run(night.sara, "leaderboard", by="month"))
    assert "`1` Ali · 1 win\n`1` Dev · 1 win" in board


async def test_history_is_in_order_of_ending_and_a_match_leads_back_to_its_page(night, monkeypatch):
    monkeypatch.setattr("bot.screens.kit.paging.PAGE", 1)
    await night.start(night.sara, night.ali)
    await night.skip_deal()
    here, night.channel = night.channel, night.thread()
    await night.start(night.khala, night.dev)
    await night.end(night.khala)
    await night.wait(60)
    night.channel = here
    await night.end(night.sara)

    history = await night.run(night.watcher, "history")
    assert f"<t:{night.now}:f>\n↳ 🏆 **Ali** wins" in text(history)
    await night.tap(night.watcher, "Next", history)
    await night.pick(night.watcher, "Open a match", "2", shown=history)
    await night.tap(night.watcher, "All matches", history)
    assert [option.value for option in menu(history, "Open a match").options] == ["2"]
    assert buttons(history) == ["Previous"]


async def test_a_rummy_result_shows_the_closing_moves_the_melds_and_why_it_ended(night):
    deck = stacked("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S", "", size=10, then="2D KH")
    await night.start(night.sara, night.ali, game="satamataks", deck=deck)
    await night.run(night.sara, "draw", source="stock")
    await night.run(night.sara, "meld", cards="AS 2S 3S 4S 5S 6S 7S 8S 9S 10S")
    await night.run(night.sara, "discard", card="KH")
    for result in text(night.results[0]), text(night.dms(night.ali)[0]):
        assert "> Sara drew from the stock\n> Sara melded A♠" in result
        assert "> Sara discarded K♥" in result
        assert "**Meld 1** · A♠ 2♠" in result
        assert "Sara went out" in result

    while len(night.results) == 1:
        person = night.on_turn
        if drawn := re.search(
            r"drew (\S+)\.", text(await night.run(person, "draw", source="stock"))
        ):
            await night.run(person, "discard", card=drawn[1])
    assert "The stock ran out" in text(night.results[1])


async def test_ending_and_leaving_say_what_they_would_really_lead_to(night):
    await night.start(night.sara, night.ali, night.khala)
    await night.skip_deal()
    await night.run(night.ali, "satti leave")
    assert "place 2 of 3" in text(await night.run(night.sara, "satti end"))
    assert "below everyone who stays" in text(await night.run(night.khala, "satti leave"))

    assert "you will win" in text(await night.run(night.sara, "satti end"))
    more = await night.tap(night.sara, "More")
    assert "**Stop here**" in text(await night.tap(night.sara, "Leave", more))
    await night.tap(night.sara, "Leave", more)
    assert "Nobody wins" in text(night.table)


async def test_a_result_stands_when_someone_who_had_two_seats_is_forgotten(night):
    await night.start(night.sara, night.ali, night.khala, computers=5)
    await night.run(night.ali, "satti leave")
    await night.run(night.watcher, "satti join")
    await night.run(night.khala, "satti leave")
    await night.skip_deal()
    assert "can't win" in text(await night.run(night.ali, "satti join"))
    await night.skip_deal()
    await night.end(night.sara)
    sheet = text(await night.run(night.sara, "scores"))

    await night.tap(night.ali, "Forget me", await night.run(night.ali, "forgetme"))

    assert text(await night.run(night.sara, "scores")) == sheet.replace("Ali", "Former player")


async def test_a_substitute_who_would_leave_is_not_told_of_a_rating(night):
    await night.start(night.sara, night.ali)
    await night.run(night.ali, "satti leave")
    await night.run(night.watcher, "satti join")
    await night.skip_deal()
    question = await night.tap(night.watcher, "Leave", await night.tap(night.watcher, "More"))
    assert "Unless you come back, you can't win" in text(question)


async def test_nor_is_a_substitute_who_would_end_the_match(night):
    await night.start(night.sara, night.ali, night.khala)
    await night.run(night.sara, "satti kick", player=night.ali)
    await night.run(night.watcher, "satti join")
    await night.skip_deal()
    await night.run(night.sara, "satti host", player=night.watcher)
    assert "You will come last" in text(await night.run(night.watcher, "satti end"))


async def test_a_kicked_no_show_keeps_the_seats_place_but_takes_nothing_from_it(night):
    await night.start(night.ali, night.sara, deals=1, deck=SARA_WINS[::-1])
    await night.wait(121)
    await night.run(night.ali, "satti kick", player=night.sara)
    await night.skip_match()
    assert await winners_everywhere(night) == []
    assert "Sara · kicked in deal 1 · total 0 · place 1" in text(night.table)
    assert night.sql("SELECT rating FROM ratings ORDER BY user_id") == [(1000,), (976,)]


async def test_one_move_and_then_a_stand_in_is_not_a_finished_deal(night):
    await night.start(night.sara, night.ali, deals=1, deck=SARA_WINS)
    for _ in range(2):
        await night.move()
    for _ in range(2):
        await night.play_until(lambda: night.on_turn is night.ali)
        await night.wait(121)
    await night.skip_match()
    assert "Nobody wins, as no opponent finished a deal" in text(night.table)
    assert ratings(night) == ["Ali"]
