"""/solo: a match of my own, anywhere, that nobody else can see."""

import re

import pytest

from bot.games.registry import GAMES
from tests.decks import stacked
from tests.night import CARD, buttons, hand_in, message_of, moves_offered, refused, text

DAY = 24 * 60 * 60
# After 7♥ the computers have one card each that fits, and then I have a choice.
DECK = stacked("7H 7S 7C 7D 9H", "6H", "5H", "4H")


async def solo(night, person=None, deck=DECK, **options):
    night.rng.decks.append(deck)
    return await night.run(person or night.sara, "solo", **options)


async def play_on(night, panel, until):
    while until not in text(panel):
        await night.tap(night.sara, buttons(panel)[0], panel)


async def test_one_answer_holds_the_replies_at_one_commit_and_no_counted_request(night):
    await night.restart(satti_pace=30)
    sent = len(night.requests())
    panel = await solo(night)
    assert len(hand_in(panel)) == 13

    await night.tap(night.sara, "7♥", panel)

    assert night.sql("SELECT version FROM matches") == [(1,)]
    assert "You played 7♥ · 12 cards\nComputer 2 played 6♥ · 12 cards" in refused(panel)
    assert {"7♠", "7♣", "7♦"} <= set(moves_offered(panel))
    await night.wait(20 * 60)
    assert (len(night.moves), night.requests()[sent:]) == (4, [])


async def test_a_whole_match_ends_with_its_buttons_and_counts_for_nothing(night, game):
    length = {"satti": {"deals": 2}, "satamataks": {"target": 100}}[game]
    await night.run(night.admin, f"houserules {game}", **length)
    await night.run(night.admin, "houserules table", hints="never")
    await night.restart(satti_pace=30)
    panel = await night.run(night.sara, "solo", game=game)
    assert "Hint" in buttons(panel)
    assert text(panel).count("Computer") == {"satti": 3, "satamataks": 1}[game]

    await play_on(night, panel, until="Deal 1 is over")
    assert text(panel).startswith("Your turn · Deal 2")
    await play_on(night, panel, until="Match over")

    assert re.search(r"place \*\*\d\*\* of", text(panel))
    assert message_of(await night.tap(night.sara, "Download record", panel)).attachments
    assert "🏆" in text(await night.run(night.sara, "scores"))
    assert "No finished matches" in text(await night.run(night.sara, "stats"))
    assert "No match has finished" in text(await night.run(night.sara, "history"))
    await night.tap(night.sara, "New match", panel)
    assert text(panel).startswith("Your turn · Deal 1")
    assert night.public == night.dms(night.sara) == []


async def test_it_carries_on_after_a_restart_from_another_place_and_waits_30_days(night):
    panel = await solo(night, level="random")
    await night.tap(night.sara, "7♥", panel)
    hand = hand_in(panel)
    await night.restart()
    night.sql("UPDATE matches SET active_at = active_at - ?, version = version + 1", 29 * DAY)

    again = await night.sara.user.slash("solo")

    assert hand_in(again) == hand
    assert "your solo match of Satti" in text(again)
    [(lapse,)] = night.sql("SELECT due_at FROM deadlines WHERE name = 'lapse'")
    assert lapse == pytest.approx(night.now + 30 * DAY, abs=2)


async def test_asking_for_something_else_asks_which(night):
    hand = hand_in(await solo(night))
    question = await night.run(night.sara, "solo", computers=1)
    assert "3 computers (Steady)" in refused(question)
    await night.tap(night.sara, "Carry on", question)
    assert hand_in(question) == hand

    question = await night.run(night.sara, "solo", computers=1)
    await night.at_once(*(night.tap(night.sara, "New match", question) for _ in range(2)))

    assert len(hand_in(question)) >= 25
    assert night.sql("SELECT ending FROM matches") == [("forfeited",), (None,)]


async def test_two_commands_at_once_open_one_match_and_each_game_has_its_own(night):
    answers = await night.at_once(*(night.run(night.sara, "solo") for _ in range(2)))
    assert sorted("Your hand" in text(answer) for answer in answers) == [False, True]
    assert "Satti is waiting too" in text(await night.run(night.sara, "solo", game="satamataks"))
    assert night.sql("SELECT game FROM matches") == [("satti",), ("satamataks",)]


async def test_too_many_computers_for_the_game_are_refused(night):
    answer = await night.run(night.sara, "solo", game="satamataks", computers=4)
    assert "against 1 to 3 computers" in refused(answer)
    assert night.sql("SELECT id FROM matches") == []


async def test_a_typed_move_goes_to_my_table_here_or_one_that_waits_and_else_to_solo(night):
    await night.start(night.sara, night.ali, deck=stacked("7H 7S", "6H"))
    for person in night.sara, night.watcher:
        await solo(night, person)
    table = text(night.table)

    offered = await night.watcher.autocomplete(night.channel, "play", "card", "")
    await night.run(night.watcher, "play", card=offered[0]["value"])
    assert text(night.table) == table
    assert "Computer 2" in refused(await night.run(night.watcher, "hand"))

    assert "Ali" in text(await night.sara.user.slash("play", card="7H"))
    assert "isn't your turn" in refused(await night.run(night.sara, "play", card="7H"))
    assert "Computer 2 played 6♥" in text(await night.sara.user.slash("play", card="7H"))


async def test_a_hundred_people_play_beside_a_public_table_and_it_sees_nothing(night):
    await night.start(night.sara, night.ali)
    table, sent = text(night.table), len(night.requests())
    crowd = [night.person(f"Guest {n}") for n in range(100)]

    panels = [await solo(night, person) for person in crowd]
    for person, panel in zip(crowd, panels, strict=True):
        await night.tap(person, "7♥", panel)

    assert all("You played 7♥ · 12 cards" in refused(panel) for panel in panels)
    assert night.sql("SELECT COUNT(DISTINCT match_id) FROM moves") == [(100,)]
    assert (text(night.table), night.requests()[sent:]) == (table, [])


async def test_nobody_else_can_reach_it_from_a_server_or_a_dm(night):
    await solo(night)
    for shown in await night.run(night.ali, "help"), await night.ali.user.slash("help"):
        for action in "scores:1", "hand:1", "give_up:1:1:steady":
            answer = refused(await night.tap_id(night.ali, action, shown))
            assert "no table here" in answer
            assert not re.search(CARD, answer)


async def test_auto_play_takes_me_to_my_next_real_choice(night):
    panel = await solo(night)
    await night.tap(night.sara, "Auto-play", panel)
    assert "You played 7♥" in text(panel)
    while "Deal 1 of" in text(panel):
        assert len(moves_offered(panel)) > 1
        await night.tap(night.sara, buttons(panel)[0], panel)


async def test_forgetting_me_ends_it_and_leaves_no_trace(night):
    await solo(night)
    await night.tap(night.sara, "Forget me", await night.run(night.sara, "forgetme"))
    assert str(night.sara.id) not in night.everything_stored
    assert night.sql("SELECT * FROM matches") == night.moves == []


async def test_a_move_that_does_not_suit_my_table_here_is_not_played_in_solo(night):
    await solo(night)
    await night.lobby(night.sara, night.ali, game="satamataks")
    await night.run(night.sara, "satamataks start")
    assert "playing Satamataks" in refused(await night.run(night.sara, "play", card="7H"))
    assert night.moves == []


async def test_review_is_of_my_own_match_beside_a_table_that_i_never_sat_at(night, studies):
    await play_on(night, await solo(night), until="Deal 1 is over")
    await night.start(night.ali, night.khala)
    assert "Review" in text(await night.run(night.sara, "review"))
    assert "No deal has finished" in text(await night.run(night.sara, "scores"))


async def test_a_games_own_commands_reach_only_its_own_solo_match(night):
    await play_on(night, await solo(night), until="Deal 1 is over")
    for command in "export", "end":
        assert "no table here" in refused(await night.run(night.sara, f"satamataks {command}"))
    assert message_of(await night.run(night.sara, "satti export")).attachments
    assert "New match" in buttons(await night.end(night.sara))


async def test_carrying_on_makes_it_the_one_that_i_touched_last(night):
    hand = hand_in(await solo(night))
    await night.run(night.sara, "solo", game="satamataks")
    await night.wait(1)
    await night.tap(night.sara, "Carry on", await night.run(night.sara, "solo", computers=1))
    assert hand_in(await night.run(night.sara, "hand")) == hand


async def test_a_second_tap_on_new_match_shows_the_same_new_match(night):
    await solo(night)
    over = await night.end(night.sara)
    again = await night.tap(night.sara, "New match", over)
    hand = hand_in(again)
    assert hand_in(await night.tap_id(night.sara, "new_match:1:3:steady", again)) == hand


async def test_new_match_under_more_offers_to_give_this_one_up(night):
    more = await night.tap(night.sara, "More", await night.run(night.sara, "solo"))
    await night.tap(night.sara, "New match", more)
    assert buttons(more) == ["Carry on", "New match"]

    await night.tap(night.sara, "New match", more)
    assert night.sql("SELECT ending FROM matches ORDER BY id") == [("forfeited",), (None,)]


async def test_a_game_that_needs_more_players_gets_enough_computers(night, monkeypatch):
    monkeypatch.setitem(vars(GAMES["satamataks"]), "seats", range(4, 5))
    too_few = await night.run(night.sara, "solo", game="satamataks", computers=2)
    assert "against 3 computers" in refused(too_few)
    assert "Computer 4" in text(await night.run(night.sara, "solo", game="satamataks"))


async def test_a_new_match_is_against_the_same_computers(night):
    await solo(night, computers=2, level="random")
    await night.tap(night.sara, "New match", await night.end(night.sara))
    assert "2 computers (Easy)" in refused(await night.run(night.sara, "solo", computers=1))


async def test_one_that_ends_as_it_opens_is_shown_and_stored_as_over(night):
    """Every move of mine is forced, and a computer goes out."""
    await night.run(night.admin, "houserules satti", deals=1)
    await night.run(night.sara, "preferences", auto_play=True)
    night.rng.decks.append(stacked("AS 2S 3S 4S 5S 6S", *[""] * 9))

    answer = await night.run(night.sara, "solo", computers=9)

    assert "Match over" in text(answer)
    assert night.sql("SELECT ending, owner_id FROM matches") == [("won", None)]
    await night.restart()
    assert "wins" in text(await night.run(night.sara, "scores"))
