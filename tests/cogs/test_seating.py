"""The commands and controls for lobbies, seats and pauses."""

from tests.night import buttons, hand_in, refused, text


async def test_join_tapped_twenty_times_gives_one_seat_and_no_new_public_message(night, game):
    await night.lobby(night.sara, game=game)
    await night.at_once(*(night.tap(night.ali, "Join") for _ in range(20)))
    assert text(night.table).count("Ali") == 1
    assert len(night.public) == 1


async def test_a_lobby_carries_on_after_a_restart(night, game):
    await night.lobby(night.sara, game=game)
    await night.restart()
    await night.tap(night.ali, "Join")
    await night.tap(night.sara, "Start")
    assert "to play" in text(night.table)
    assert len(night.public) == 1


async def test_a_command_for_the_wrong_game_says_which_to_use(night):
    await night.start(night.sara, night.ali, game="satamataks")
    assert "`/draw`, `/meld`" in refused(await night.run(night.sara, "play", card="7H"))
    assert "`/satamataks leave`" in refused(await night.run(night.sara, "satti leave"))


async def test_the_buttons_of_someone_who_left_stop_working(night):
    await night.start(night.sara, night.ali)
    leaver = night.on_turn
    old_panel = await night.run(leaver, "hand")
    await night.restart()
    await night.run(leaver, "satti leave")
    moves = night.moves
    assert "You have left" in refused(await night.tap(leaver, "7♥", old_panel))
    assert night.moves == moves


async def test_a_kicked_player_is_replaced_and_cannot_return(night, game):
    await night.start(night.sara, night.ali, night.khala, game=game)
    more = await night.tap(night.sara, "More")
    await night.pick(night.sara, "Kick", str(night.ali.id), shown=more)
    assert "**Ali**" in text(more)
    assert "Computer for" not in text(night.table)
    await night.tap(night.sara, "Kick", more)
    await night.run(night.moderator, f"{game} kick", player=night.khala)
    assert "Computer for Ali" in text(night.table)
    assert "Computer for Khala" in text(night.table)
    assert "You were removed" in refused(await night.tap(night.ali, "Join"))


async def test_when_the_last_person_leaves_the_match_stops_and_nothing_more_is_sent(night, game):
    await night.start(night.sara, game=game, computers=2)
    await night.run(night.sara, f"{game} leave")
    assert "Everyone has left" in text(night.table)
    sent, moves = len(night.env.http_requests), night.moves
    await night.wait(600)
    assert (len(night.env.http_requests), night.moves) == (sent, moves)


async def test_what_needs_a_server_is_not_offered_in_a_dm(night):
    offered = {name.split()[0] for name in night.sara.user.available_commands()}
    assert {"play", "hand", "hint", "draw", "forgetme"} <= offered
    [synced] = [request.json for request in night.requests() if request.method == "PUT"]
    assert {command["name"] for command in synced if command["contexts"] == [0]} == {
        *("satti", "satamataks", "tournament", "houserules", "table"),
        *("leaderboard", "history", "referee", "menu"),
    }


async def test_the_lobbys_controls_arrange_it_and_send_no_dm(night):
    await night.lobby(night.sara, clock="1d", hints=True)
    assert "A day a turn · hints on" in text(night.table)
    assert buttons(night.table) == ["Join", "Leave", "Start", "Add computer", "Settings"]
    await night.tap(night.sara, "Turn hints off", await night.settings(night.sara))
    for _ in range(3):
        await night.tap(night.sara, "Add computer")
    settings = await night.settings(night.sara)
    await night.tap(night.sara, "Remove computer", settings)
    for choice in ("Clock", "30s"), ("Computers", "random"), ("Rules", "badam-satti"):
        await night.pick(night.sara, *choice, shown=settings)
    assert "pips count" in refused(settings)
    assert "`3` 🐼 Panda Bot · Easy\n\n" in text(night.table)
    assert "30 seconds a turn" in text(night.table)
    assert "Friendly" not in text(night.table)
    assert "pips count" in text(night.table)
    await night.pick(night.sara, "Rules", "house", shown=settings)
    assert "a point a card" in text(night.table)
    assert "Only the host, **Sara**" in refused(await night.tap(night.ali, "Add computer"))
    read_only = await night.settings(night.ali)
    assert "Only the host, **Sara**" in refused(read_only)
    assert buttons(read_only) == []
    assert night.dms(night.sara) == []


async def test_the_choices_on_a_lobby_that_an_earlier_release_posted_still_work_in_place(night):
    await night.lobby(night.sara, computers=2)
    for custom_id in "preset:1:badam-satti", "clock:1:30s", "level:1:random", "remove_computer:1":
        assert "Only the host" in refused(await night.tap_id(night.ali, custom_id))
        answer = await night.tap_id(night.sara, custom_id)
        assert (answer.deferred, answer.followups) == (True, [])
    [lobby] = night.public
    for part in "`2` 🐯 Tiger Bot · Easy\n\n", "pips count", "30 seconds a turn":
        assert part in text(lobby)


async def test_a_match_is_paused_and_resumed_by_command_or_by_tap(night, game):
    await night.start(night.sara, night.ali, game=game)
    answer = await night.run(night.sara, f"{game} pause")
    assert "**Paused.**" in refused(answer)
    await night.tap(night.sara, "Resume")
    assert "to play" in text(night.table)
    assert "paused" not in text(answer).lower()
    await night.tap(night.sara, "Pause", await night.tap(night.sara, "More"))
    assert "Paused" in text(night.table)
    await night.run(night.sara, f"{game} resume")
    assert "to play" in text(night.table)


async def test_the_leave_control_asks_first_in_a_match_and_typing_leave_does_not(night):
    await night.start(night.sara, night.ali, night.khala)
    more = await night.tap(night.ali, "More")
    await night.tap(night.ali, "Leave", more)
    assert "rated last" in text(more)
    assert "Computer for" not in text(night.table)
    await night.tap(night.ali, "Leave", more)
    assert "Computer for Ali" in text(night.table)

    left = await night.run(night.khala, "satti leave")
    assert "Computer for Khala" in text(night.table)
    assert "rated below everyone who stays" in refused(left)
    assert "You have left" in text(night.dms(night.khala)[-1])
    assert hand_in(await night.tap(night.khala, "Join", left))
    assert hand_in(night.dms(night.khala)[-1]) == hand_in(left)


async def test_a_substitutes_panel_becomes_a_hand_and_only_then_is_there_a_dm(night):
    await night.start(night.sara, night.ali)
    await night.run(night.ali, "satti leave")
    assert "next deal" in refused(await night.tap(night.watcher, "Join"))
    waiting = await night.run(night.watcher, "hand")
    assert "Your hand**" not in refused(waiting)
    assert night.dms(night.watcher) == []
    await night.skip_deal()
    assert hand_in(waiting) == hand_in(night.dms(night.watcher)[-1])


async def test_the_table_is_handed_over_by_command_and_by_menu(night, game):
    sara, ali = night.sara, night.ali
    await night.lobby(sara, ali, game=game)
    await night.pick(sara, "host", str(ali.id), shown=await night.run(sara, "hand"))
    await night.tap(ali, "Start")
    await night.pick(ali, "host", str(sara.id), shown=await night.tap(ali, "More"))
    assert "Host: Sara" in text(await night.tap(ali, "More"))
    await night.run(sara, f"{game} host", player=ali)
    assert "Host: Ali" in text(await night.tap(ali, "More"))


async def test_no_answer_to_a_pause_says_that_it_lasts_once_it_is_over(night):
    await night.start(night.sara, night.ali)
    for person in night.sara, night.moderator:
        answer = await night.run(person, "satti pause")
        assert "Paused" in text(night.table)
        await night.run(person, "satti resume")
        assert not any(untrue in refused(answer) for untrue in ("is paused", "**Paused.**"))
