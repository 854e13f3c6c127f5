"""Nobody can escape a loss, and every screen, board and rating names the same places."""

import re

import pytest

from bot.games.satamataks import SATAMATAKS
from bot.tables import play
from bot.tables.ending import Ending
from bot.tables.views import view_on_turn
from cogs.delivery.live.screens import deal_over
from tests.app.reader import Shown
from tests.decks import SARA_WINS, SEATS_SWAPPED, stacked

ONE_DEAL = {"deals": 1}


async def test_those_who_walk_out_come_last_and_the_first_to_go_last_of_all(room, game):
    table = await room.finish_deal(await room.start(room.sara, room.ali, room.khala, game=game))
    await room.leave(table, room.ali, room.sara, room.khala)
    assert room.places == {"Khala": 1, "Sara": 2, "Ali": 3}
    assert list(room.ratings.values()) == [976, 976]


async def test_a_host_who_ends_the_match_comes_last_even_as_a_moderator(room, game):
    table = await room.finish_deal(await room.start(room.moderator, room.ali, game=game))
    await room.end(table, room.moderator)
    assert list(room.ratings) == ["Ali", "Moderator"]


async def test_a_match_ended_by_a_moderator_rates_nobody(room, game):
    await room.end(await room.start(room.sara, room.ali, game=game), room.moderator)
    assert room.ratings == room.places == {}


async def test_kicking_the_winner_does_not_save_the_host_or_rob_the_winner(room, read):
    table = await room.start(room.sara, room.ali, rules=ONE_DEAL, deck=SEATS_SWAPPED)
    await room.finish_match(await room.kick(table, room.sara, room.ali))
    assert list(room.ratings) == ["Ali", "Sara"]
    assert "🏆 **Ali** wins" in await read.table(table)


async def test_kicking_yourself_is_walking_out(room):
    table = await room.finish_deal(await room.start(room.sara, room.ali))
    await room.end(await room.kick(table, room.sara, room.sara), room.ali)
    assert list(room.ratings) == ["Ali", "Sara"]


async def test_a_substitute_is_not_rated(room, app):
    table = await room.finish_deal(await room.start(room.sara, room.ali, rules={"deals": 3}))
    await app.seating.join(room.watcher, await room.leave(table, room.ali))
    await room.finish_match(table)
    assert list(room.ratings) == ["Sara", "Ali"]


async def test_a_moderator_cannot_erase_their_loss_by_leaving_and_then_ending_the_match(room):
    table = await room.finish_deal(await room.start(room.sara, room.moderator))
    await room.end(await room.leave(table, room.moderator), room.moderator)
    assert list(room.ratings) == ["Sara", "Moderator"]


async def test_shutting_the_bot_out_does_not_save_a_host_who_ends_the_match(room, app):
    table = await room.finish_deal(await room.start(room.sara, room.ali))
    assert (await app.servers.shut_out(table, for_good=False)).clock.no_access
    await room.end(table, room.sara)
    assert list(room.ratings) == ["Ali", "Sara"]


async def test_a_forfeit_after_a_deal_has_a_winner_and_is_in_the_history(room, read, game):
    table = await room.finish_deal(await room.start(room.sara, room.ali, game=game))
    await room.end(table, room.sara)
    assert await read.winners(table) == ["Ali"]
    assert list(room.ratings) == ["Ali", "Sara"]
    assert "Sara · ended the match" in await read.table(table)


@pytest.mark.parametrize("ending", ["she ends it", "he ends it", "he plays it out"])
async def test_giving_up_in_the_first_deal_costs_rating_and_gives_nobody_anything(
    room, read, ending
):
    table = await room.start(room.sara, room.ali, rules=ONE_DEAL)
    if ending == "she ends it":
        await room.end(table, room.sara)
    else:
        await room.leave(table, room.sara)
        await (room.end(table, room.ali) if ending == "he ends it" else room.finish_match(table))

    assert await read.winners(table) == []
    assert "Nobody wins" in await read.table(table)
    assert "🥇" not in await read.table(table)
    assert re.findall(r"`\d` (.+)", await read.leaderboard()) == ["Sara · **976** (provisional)"]


async def test_a_host_who_is_behind_gains_nothing_by_kicking_the_leader_and_ending(room, read):
    table = await room.finish_deal(await room.start(room.ali, room.sara, deck=SEATS_SWAPPED))
    await room.end(await room.kick(table, room.ali, room.sara), room.ali)
    assert await read.winners(table) == ["Sara"]
    assert list(room.ratings) == ["Sara", "Ali"]
    last_words = await read.panel(table, room.sara)
    assert "You win!\nRating: 1000 → **1024**" in last_words


async def test_when_the_leader_walks_out_the_runner_up_wins(room, read):
    room.rng.decks += [SARA_WINS, SEATS_SWAPPED]
    table = await room.finish_deal(await room.start(room.sara, room.ali, rules={"deals": 2}))
    await room.leave(await room.move(table), room.sara)
    await room.restart()
    await room.finish_match(table)

    assert await read.winners(table) == ["Ali"]
    assert list(room.ratings) == ["Ali", "Sara"]
    assert "Sara · left in deal 2" in await read.table(table)
    assert "Computer" not in await read.sheet(table) + await read.replay(table, 1)
    assert "> Sara played 7♥" in await read.replay(table, 2, step=1)
    assert "Computer for Sara" in await read.replay(table, 2, step=11)


async def test_moves_made_before_leaving_stay_the_leavers_own(room, read):
    table = await room.move(await room.start(room.sara, room.ali, deck=SARA_WINS))
    await room.leave(table, room.sara)
    assert "> Sara played 7♥" in await read.table(table)


async def test_a_substitute_who_is_crowned_has_the_win_but_no_rating(room, app, read):
    room.rng.decks += [SARA_WINS, SEATS_SWAPPED]
    table = await room.start(room.sara, room.ali, rules={"deals": 2})
    await app.seating.join(room.watcher, await room.leave(table, room.sara))
    await room.finish_match(table)

    assert await read.winners(table) == ["Watcher"]
    assert list(room.ratings) == ["Sara"]
    assert room.sql("SELECT user_id, place, deals FROM results ORDER BY place") == [
        (room.watcher.id, 1, 1),
        (room.ali.id, 2, 2),
        (room.sara.id, 3, 2),
    ]


async def test_nobody_wins_a_match_that_everyone_walked_out_of(room, read):
    table = await room.leave(await room.start(room.sara, room.ali), room.ali, room.sara)
    assert await read.winners(table) == []
    assert "Nobody wins" in await read.history()


async def test_a_rummy_result_shows_the_closing_moves_the_melds_and_why_it_ended(room, read):
    spades = "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S"
    deck = stacked(spades, "", size=10, then="2D KH")
    table = await room.start(room.sara, room.ali, game="satamataks", deck=deck)
    await room.play(table, "draw stock", f"meld {spades}", "discard KH")
    in_the_dm = Shown(deal_over((await room.view(table, room.ali)).deal_end(1)))
    for result in await read.result(table, 1), in_the_dm:
        assert "> Sara drew from the stock\n> Sara melded A♠" in result
        assert "> Sara discarded K♥" in result
        assert "**Meld 1** · A♠ 2♠" in result
        assert "Sara went out" in result

    def without_melding(table, now):
        while table.turn is not None:
            moves = {SATAMATAKS.write_move(m): m for m in SATAMATAKS.legal(view_on_turn(table))}
            written = next(m for m in moves if m.startswith(("draw stock", "discard")))
            table = play.make_move(table, now, moves[written])
        return table

    await room.parts.tables.change(table, without_melding)
    assert "The stock ran out" in await read.result(table, 2)


async def test_ending_and_leaving_say_what_they_would_really_lead_to(room, read):
    table = await room.finish_deal(await room.start(room.sara, room.ali, room.khala))
    await room.leave(table, room.ali)
    assert "place 2 of 3" in await read.before_ending(table, room.sara)
    await room.leave(table, room.khala)
    assert "below everyone who stays" in await read.panel(table, room.khala)

    assert "you will win" in await read.before_ending(table, room.sara)
    assert "**Stop here**" in await read.before_leaving(table, room.sara)
    await room.leave(table, room.sara)
    assert "Nobody wins" in await read.table(table)


async def test_a_result_stands_when_someone_who_had_two_seats_is_forgotten(room, app, read):
    table = await room.start(room.sara, room.ali, room.khala, computers=5)
    await app.seating.join(room.watcher, await room.leave(table, room.ali))
    await room.finish_deal(await room.leave(table, room.khala))
    await app.seating.join(room.ali, table)
    assert "can't win" in await read.panel(table, room.ali)
    await room.end(await room.finish_deal(table), room.sara)
    sheet = await read.sheet(table)

    await room.forget(room.ali)

    # Nothing links their two spells any more, so each has a line.
    second = " · from deal 3 · total 5"
    assert f"Ali · left in deal 1{second} · place 9" in sheet
    after = await read.sheet(table)
    assert "Former player · left in deal 1 · place 9" in after
    assert f"Former player{second}\n" in after
    assert after.split("Former player")[0] == sheet.split("Ali")[0]


async def test_a_substitute_who_would_leave_is_not_told_of_a_rating(room, app, read):
    table = await room.leave(await room.start(room.sara, room.ali), room.ali)
    await app.seating.join(room.watcher, table)
    await room.finish_deal(table)
    assert "Unless you come back, you can't win" in await read.before_leaving(table, room.watcher)


async def test_nor_is_a_substitute_who_would_end_the_match(room, app, read):
    table = await room.start(room.sara, room.ali, room.khala)
    await app.seating.join(room.watcher, await room.kick(table, room.sara, room.ali))
    await app.seating.hand_over(room.sara, await room.finish_deal(table), room.watcher.id)
    assert "You will come last" in await read.before_ending(table, room.watcher)


async def test_a_kicked_no_show_keeps_the_seats_place_but_takes_nothing_from_it(room, read):
    table = await room.start(room.ali, room.sara, rules=ONE_DEAL, deck=SEATS_SWAPPED)
    await room.wait(121)
    await room.finish_match(await room.kick(table, room.ali, room.sara))
    assert await read.winners(table) == []
    assert "Sara · kicked in deal 1 · total 0 · place 1" in await read.table(table)
    assert room.ratings == {"Sara": 1000, "Ali": 976}


async def test_one_move_and_then_a_stand_in_is_not_a_finished_deal(room, read):
    table = await room.start(room.sara, room.ali, rules=ONE_DEAL, deck=SARA_WINS)
    for _ in range(2):
        await room.move(table)
    await room.finish_match(await room.miss_two_turns(table, room.ali))
    assert await room.ending(table) is Ending.WON
    assert "Nobody wins, as no opponent finished a deal" in await read.table(table)
    assert list(room.ratings) == ["Ali"]
