"""Lobbies, seats, hosts, pauses and endings, in both games."""

import pytest

from tests.night import buttons, hand_in, menu, refused, text


async def test_the_lobby_shows_its_rules_and_says_that_joining_means_a_dm(night):
    await night.run(night.sara, "satti new", computers=1, deals=3)
    shown = text(night.table)
    assert "`1` Sara · host\n`2` Computer 2 · Steady" in shown
    assert "3 deals · 7♥ opens" in shown
    assert "Joining means a DM" in shown
    assert {"Join", "Leave", "Add computer", "Start"} <= set(buttons(night.table))
    assert night.dms(night.sara) == []


async def test_a_channel_has_one_table_and_a_thread_has_its_own(night, game):
    await night.lobby(night.sara, game=game)
    assert f"/{game} join" in refused(await night.run(night.ali, "satti new"))
    thread = night.thread()
    await night.ali.slash(thread, "satti new", computers=1)
    await night.ali.slash(thread, "satti start")
    assert "Deal 1 of 5" in text(thread.history(viewer=night.sara)[-1])
    assert "Who's in?" in text(night.table)


async def test_join_tapped_twenty_times_gives_one_seat_and_no_new_public_message(night, game):
    await night.lobby(night.sara, game=game)
    await night.at_once(*(night.tap(night.ali, "Join") for _ in range(20)))
    assert text(night.table).count("Ali") == 1
    assert len(night.public) == 1


async def test_a_table_needs_two_and_has_a_most(night):
    await night.lobby(night.sara, game="satamataks")
    assert "It takes 2" in refused(await night.tap(night.sara, "Start"))
    for _ in range(3):
        await night.tap(night.sara, "Add computer")
    assert "seats 4 at most" in refused(await night.tap(night.ali, "Join"))
    await night.tap(night.sara, "Remove computer")
    await night.tap(night.ali, "Join")
    assert "`4` Ali" in text(night.table)


async def test_a_preset_lies_over_the_house_rules_and_under_the_options_given(night):
    await night.run(night.admin, "houserules satti", ace="high", deals=9)
    await night.lobby(night.sara, deals=2)
    await night.pick(night.sara, "Rules", "badam-satti")
    assert "2 deals · 7♥ opens · ace high · pips count" in text(night.table)
    await night.pick(night.sara, "Rules", "house")
    assert "2 deals · 7♥ opens · ace high · a point a card" in text(night.table)


@pytest.mark.parametrize("level", ["random", "expert"])
async def test_computers_play_at_the_level_picked(night, game, level):
    await night.lobby(night.sara, game=game, computers=1)
    await night.pick(night.sara, "Computers", level)
    assert {"random": "Easy", "expert": "Expert"}[level] in text(night.table)
    await night.tap(night.sara, "Start")
    await night.move()
    assert night.on_turn is night.sara
    assert len(night.moves) >= 2


async def test_a_lobby_carries_on_after_a_restart(night, game):
    await night.lobby(night.sara, game=game)
    await night.restart()
    await night.tap(night.ali, "Join")
    await night.tap(night.sara, "Start")
    assert "to play" in text(night.table)
    assert len(night.public) == 1


async def test_a_watcher_is_refused_everything_that_is_the_hosts(night, game):
    await night.lobby(night.sara, night.ali, game=game, computers=1)
    before = text(night.table)
    for person in (night.watcher, night.ali):
        attempts = [
            *[
                await night.tap(person, label)
                for label in ("Start", "Add computer", "Remove computer")
            ],
            await night.pick(person, "Rules", "quick"),
            await night.pick(person, "Computers", "random"),
            await night.run(person, f"{game} end"),
            await night.run(person, f"{game} kick", player=night.sara),
        ]
        assert all("Only the host, **Sara**" in refused(attempt) for attempt in attempts)
    assert text(night.table) == before

    await night.tap(night.sara, "Start")
    for command in ("pause", "end"):
        assert "Only the host" in refused(await night.run(night.ali, f"{game} {command}"))


async def test_a_command_for_the_wrong_game_says_which_to_use(night):
    await night.start(night.sara, night.ali, game="satamataks")
    assert "`/draw`, `/meld`" in refused(await night.run(night.sara, "play", card="7H"))
    assert "`/satamataks leave`" in refused(await night.run(night.sara, "satti leave"))


@pytest.mark.parametrize("on_turn", [True, False])
async def test_a_computer_takes_the_seat_and_cards_of_someone_who_leaves(night, game, on_turn):
    await night.start(night.sara, night.ali, night.khala, game=game)
    await night.wait(20)
    waited_for, deadline = night.on_turn, night.deadline
    leaver = (
        waited_for if on_turn else next(p for p in (night.ali, night.khala) if p is not waited_for)
    )

    await night.run(leaver, f"{game} leave")

    assert f"Computer for {leaver.name}" in text(night.table)
    assert "You have left" in text(night.dms(leaver)[-1])
    if on_turn:
        assert night.moves
        assert night.on_turn is not leaver
    else:
        assert (night.on_turn, night.deadline, night.moves) == (waited_for, deadline, [])


async def test_a_watcher_takes_a_vacated_seat_and_its_total_at_the_next_deal(night):
    await night.start(night.sara, night.ali)
    old_panel = await night.run(night.ali, "hand")
    await night.restart()
    assert "every seat is taken" in refused(await night.run(night.watcher, "satti join"))
    await night.run(night.ali, "satti leave")

    assert "next deal" in refused(await night.tap(night.watcher, "Join"))
    waiting = await night.run(night.watcher, "hand")
    assert "Your hand**" not in refused(waiting)
    assert night.dms(night.watcher) == []
    await night.skip_deal()

    [(total,)] = night.sql("SELECT total FROM scores WHERE seat = 1")
    assert f"total {total}" in next(
        line for line in text(night.table).splitlines() if "Watcher" in line
    )
    assert hand_in(waiting) == hand_in(night.dms(night.watcher)[-1])
    menu_for_ali = await night.tap(night.ali, "More", old_panel)
    assert "Leave" not in buttons(menu_for_ali)
    assert "don't have a seat" in refused(await night.run(night.ali, "hand"))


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
    await night.tap(night.sara, "Kick", more)
    await night.run(night.moderator, f"{game} kick", player=night.khala)
    assert "Computer for Ali" in text(night.table)
    assert "Computer for Khala" in text(night.table)
    assert "You were removed" in refused(await night.tap(night.ali, "Join"))


async def test_the_more_menu_offers_each_person_only_what_they_may_do(night):
    await night.start(night.sara, night.ali)
    offered = {p: await night.tap(p, "More") for p in (night.sara, night.ali, night.watcher)}
    players = ["Scores", "Rules", "Leave", "Stop here"]
    assert buttons(offered[night.sara]) == [*players, "Pause", "End match"]
    assert buttons(offered[night.ali]) == players
    assert buttons(offered[night.watcher]) == ["Scores", "Rules"]
    assert menu(offered[night.ali], "Kick") is None


async def test_hosting_passes_on_when_the_host_leaves(night, game):
    await night.lobby(night.sara, night.ali, night.khala, game=game)
    await night.tap(night.sara, "Leave")
    assert "`1` Ali · host" in text(night.table)
    await night.tap(night.ali, "Start")
    await night.run(night.ali, f"{game} leave")
    assert "paused" in refused(await night.run(night.khala, f"{game} pause"))


async def test_when_the_last_person_leaves_the_match_stops_and_nothing_more_is_sent(night, game):
    await night.start(night.sara, game=game, computers=2)
    await night.run(night.sara, f"{game} leave")
    assert "Everyone has left" in text(night.table)
    sent, moves = len(night.env.http_requests), night.moves
    await night.wait(600)
    assert (len(night.env.http_requests), night.moves) == (sent, moves)


async def test_ending_a_deal_in_play_asks_first(night, game):
    await night.start(night.sara, night.ali, game=game)
    question = await night.run(night.sara, f"{game} end")
    assert "You will be rated last" in refused(question)
    await night.tap(night.sara, "Cancel", question)
    assert night.live_tables
    await night.end(night.sara, game)
    assert not night.live_tables
    assert "closed early" in text(night.table)


async def test_a_confirmation_is_no_use_to_a_host_who_has_since_left(night):
    await night.start(night.sara, night.ali)
    question = await night.run(night.sara, "satti end")
    await night.run(night.sara, "satti leave")
    assert "Only the host" in refused(await night.tap(night.sara, "End match", question))


async def test_a_server_has_a_limit_of_open_tables(night):
    await night.restart(satti_tables_per_server=1)
    await night.lobby(night.sara)
    assert "the limit" in refused(await night.ali.slash(night.thread(), "satti new"))


async def test_a_player_can_take_over_a_lobby_whose_host_has_gone_silent(night, game):
    await night.lobby(night.sara, game=game)
    await night.wait(9 * 60)
    await night.tap(night.ali, "Join")
    assert "Only the host" in refused(await night.tap(night.ali, "Start"))
    await night.wait(61)
    assert "Only the host" in refused(await night.tap(night.watcher, "Start"))
    await night.tap(night.ali, "Start")
    assert "Host: Ali" in text(await night.tap(night.ali, "More"))


async def test_what_needs_a_server_is_not_offered_in_a_dm(night):
    offered = {name.split()[0] for name in night.sara.user.available_commands()}
    assert {"play", "hand", "hint", "draw", "forgetme"} <= offered
    [synced] = [request.json for request in night.requests() if request.method == "PUT"]
    assert {command["name"] for command in synced if command["contexts"] == [0]} == {
        *("satti", "satamataks", "tournament", "houserules", "table"),
        *("stats", "leaderboard", "history", "referee"),
    }
