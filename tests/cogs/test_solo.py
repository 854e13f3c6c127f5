"""/solo: a match of my own, anywhere, that nobody else can see."""

from tests.decks import SARA_WINS, stacked
from tests.night import buttons, hand_in, message_of, moves_offered, refused, text

# After 7♥ the computers have one card each that fits, and then I have a choice.
DECK = stacked("7H 7S 7C 7D 9H", "6H", "5H", "4H")


async def solo(night, person=None, deck=DECK, **options):
    night.rng.decks.append(deck)
    return await night.run(person or night.sara, "solo", **options)


async def test_one_answer_holds_the_replies_at_one_commit_and_no_counted_request(night):
    await night.restart(satti_pace=30)
    sent = len(night.requests())
    panel = await solo(night)
    assert len(hand_in(panel)) == 13

    await night.tap(night.sara, "7♥", panel)

    assert night.sql("SELECT version FROM matches") == [(1,)]
    assert "You played 7♥ · 12 cards\n🐯 Tiger Bot played 6♥ · 12 cards" in refused(panel)
    assert {"7♠", "7♣", "7♦"} <= set(moves_offered(panel))
    await night.wait(20 * 60)
    assert (len(night.moves), night.requests()[sent:]) == (4, [])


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


async def test_a_typed_move_goes_to_my_table_here_or_one_that_waits_and_else_to_solo(night):
    await night.start(night.sara, night.ali, deck=stacked("7H 7S", "6H"))
    for person in night.sara, night.watcher:
        await solo(night, person)
    table = text(night.table)

    offered = await night.watcher.autocomplete(night.channel, "play", "card", "")
    await night.run(night.watcher, "play", card=offered[0]["value"])
    assert text(night.table) == table
    assert "🐯 Tiger Bot" in refused(await night.run(night.watcher, "hand"))

    assert "Ali" in text(await night.sara.user.slash("play", card="7H"))
    assert "isn't your turn" in refused(await night.run(night.sara, "play", card="7H"))
    assert "🐯 Tiger Bot played 6♥" in text(await night.sara.user.slash("play", card="7H"))


async def test_new_match_under_more_offers_to_give_this_one_up(night):
    more = await night.tap(night.sara, "More", await night.run(night.sara, "solo"))
    await night.tap(night.sara, "New match", more)
    assert buttons(more) == ["Carry on", "New match"]

    await night.tap(night.sara, "New match", more)
    assert night.sql("SELECT ending FROM matches ORDER BY id") == [("forfeited",), (None,)]


async def test_it_is_played_by_taps_to_an_end_with_buttons_and_nothing_is_posted(night):
    await night.run(night.admin, "houserules satti", deals=1)
    panel = await solo(night)
    await night.tap(night.sara, "Auto-play", panel)
    assert "For you, I played 7♥" in text(panel)
    while "Match over" not in text(panel):
        await night.tap(night.sara, buttons(panel)[0], panel)

    assert message_of(await night.tap(night.sara, "Download record", panel)).attachments
    await night.tap(night.sara, "New match", panel)
    assert "Deal 1 of 1" in text(panel)
    assert hand_in(panel)
    assert night.public == night.dms(night.sara) == []


async def test_it_is_said_once_that_i_went_out(night):
    panel = await solo(night, deck=SARA_WINS, computers=1)
    while "is over" not in text(panel):
        await night.tap(night.sara, buttons(panel)[0], panel)
    assert "You played" in text(panel)
    assert text(panel).count("went out") == 1


async def test_a_games_own_commands_reach_only_its_own_solo_match(night):
    await solo(night)
    assert "your solo match of Satti" in text(await night.sara.user.slash("solo"))
    for command in "export", "end":
        assert "no table here" in refused(await night.run(night.sara, f"satamataks {command}"))
    assert "New match" in buttons(await night.end(night.sara))


async def test_a_typed_move_goes_to_my_solo_match_while_i_only_sit_in_a_lobby(night):
    await night.lobby(night.sara)
    await solo(night)
    assert "You played 7♥" in refused(await night.run(night.sara, "play", card="7H"))
