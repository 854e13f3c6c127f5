"""Leaving a match, coming back to it, and taking over a seat."""

from tests.night import buttons, hand_in, refused, text


async def test_someone_who_left_has_their_own_seat_back_at_once(night, game):
    await night.start(night.sara, night.ali, night.khala, night.dev, game=game)
    await night.run(night.sara, f"{game} pause")
    hand = hand_in(night.dms(night.khala)[-1])
    for person in (night.ali, night.khala):
        await night.run(person, f"{game} leave")
    await night.restart()

    assert hand_in(await night.tap(night.khala, "Join")) == hand
    assert hand_in(night.dms(night.khala)[-1]) == hand
    assert "`2` Computer for Ali" in text(night.table)
    assert "Computer for Khala" not in text(night.table)


async def test_a_watcher_who_was_due_in_that_seat_gets_another_if_there_is_one(night):
    await night.start(night.sara, night.ali, night.khala, computers=5)
    for person in (night.ali, night.khala):
        await night.run(person, "satti leave")
    await night.tap(night.watcher, "Join")

    assert hand_in(await night.tap(night.ali, "Join"))
    assert "every seat is taken" in refused(await night.run(night.khala, "satti join"))
    assert "Join" not in buttons(night.dms(night.khala)[-1])
    await night.skip_deal()
    assert "`8` Watcher" in text(night.table).replace("**", "")


async def test_the_last_deal_promises_no_seat_but_a_leaver_can_return(night):
    await night.start(night.sara, night.ali, night.khala, deals=1)
    await night.run(night.sara, "satti kick", player=night.khala)
    assert "Join" not in buttons(night.table)
    await night.run(night.ali, "satti leave")
    assert "next deal" not in text(night.table)
    assert "last deal" in refused(await night.tap(night.watcher, "Join"))
    assert hand_in(await night.tap(night.ali, "Join"))


async def test_a_substitute_is_told_when_there_turns_out_to_be_no_next_deal(night):
    await night.start(night.sara, night.ali, game="satamataks")
    await night.run(night.ali, "satamataks leave")
    waiting = await night.tap(night.watcher, "Join")
    assert "if there is one" in text(waiting)
    assert "if there is one" in text(await night.watcher.user.slash("hand"))
    await night.end(night.sara, "satamataks")
    assert "ended before" in text(waiting)


async def test_computers_finish_the_deal_for_a_substitute_who_is_waiting(night):
    await night.restart(satti_pace=10)
    await night.start(night.sara, night.ali)
    await night.run(night.ali, "satti leave")
    await night.tap(night.watcher, "Join")
    await night.run(night.sara, "satti leave")
    assert "Only the host" not in refused(await night.run(night.watcher, "satti pause"))

    await night.restart()

    assert "Deal 2 of 5" in text(night.table)
    assert "Watcher" in text(await night.tap(night.watcher, "More"))
    assert hand_in(await night.tap(night.watcher, "My hand"))


async def test_the_table_says_who_stands_in_as_host_and_the_host_returns_as_host(night):
    await night.start(night.sara, night.ali, night.khala)
    for _ in range(2):
        await night.play_until(lambda: night.on_turn is night.sara)
        await night.wait(121)
    await night.restart()
    assert "Ali is host while Sara is away" in text(night.table)
    assert "Pause" in buttons(await night.tap(night.ali, "More"))

    await night.tap(night.sara, "My hand")

    assert "Only the host, **Sara**" in refused(await night.run(night.ali, "satti pause"))
    await night.run(night.sara, "satti leave")
    assert "`2` Ali · host" in text(night.table).replace("**", "")


async def test_the_leave_control_asks_first_in_a_match(night):
    await night.start(night.sara, night.ali, night.khala)
    more = await night.tap(night.ali, "More")
    await night.tap(night.ali, "Leave", more)
    assert "rated last" in text(more)
    assert "Computer for" not in text(night.table)
    await night.tap(night.ali, "Leave", more)
    assert "Computer for Ali" in text(night.table)


async def test_the_kick_menu_asks_first(night):
    await night.start(night.sara, night.ali, night.khala)
    more = await night.tap(night.sara, "More")
    await night.pick(night.sara, "Kick", str(night.ali.id), shown=more)
    assert "**Ali**" in text(more)
    assert "Computer for" not in text(night.table)
    await night.tap(night.sara, "Kick", more)
    assert "Computer for Ali" in text(night.table)


async def test_typing_leave_is_immediate_and_says_what_it_costs_and_how_to_come_back(night):
    await night.start(night.sara, night.ali)
    left = await night.run(night.ali, "satti leave")
    assert "Computer for Ali" in text(night.table)
    assert "rated last" in refused(left)
    assert hand_in(await night.tap(night.ali, "Join", left))


async def test_the_last_person_is_warned_that_leaving_closes_the_match(night):
    await night.start(night.sara, computers=1)
    more = await night.tap(night.sara, "More")
    await night.tap(night.sara, "Leave", more)
    assert "closes the match" in text(more)
    await night.tap(night.sara, "Leave", more)
    assert buttons(more) == ["Rematch"]


async def test_nobody_is_told_to_join_who_cannot(night):
    await night.lobby(night.sara, night.ali)
    assert "join" not in refused(await night.run(night.sara, "satti new")).lower()
    assert "/satti join" in refused(await night.run(night.watcher, "satti new"))
    await night.tap(night.sara, "Start")

    refusals = [
        await night.run(night.watcher, "satti new"),
        await night.run(night.watcher, "hand"),
        await night.run(night.watcher, "pass"),
        await night.tap_id(night.watcher, "start:1"),
    ]
    for refusal in map(refused, refusals):
        assert not any(advice in refusal for advice in ("/satti join", "**Join**", "**My hand**"))
    await night.run(night.ali, "satti leave")
    assert "/satti join" in refused(await night.run(night.watcher, "hand"))
