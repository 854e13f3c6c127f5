"""What a screen says is true for whoever reads it, and for as long as it stays up."""

import re

import pytest

from bot.screens.language import speaking
from bot.screens.player.panel import Follows
from bot.screens.table import calls
from bot.screens.table.players import picture_names
from tests.decks import SARA_WINS, SEATS_SWAPPED

MINE = "You (played|passed|drew|took|melded|laid off|discarded)"


async def test_a_move_made_when_my_time_ran_out_is_never_called_mine(room, read, game):
    table = await room.start(room.sara, room.ali, game=game)
    slow = await room.on_turn(table)
    await room.wait(await room.time_left(table) + 1)
    for _ in "waiting", "on turn again":
        panel = await read.panel(table, slow)
        assert "For you, I " in panel
        assert "you missed a turn" in panel
        assert not re.search(MINE, panel)
        await room.play_up_to(table, slow)

    while await room.on_turn(table) == slow:
        await room.move(table)

    panel = await read.panel(table, slow)
    assert re.search(MINE, panel)
    assert not re.search("For you|missed a turn", panel)


@pytest.mark.parametrize("deals", [1, 2])
async def test_nor_is_the_card_with_which_i_went_out(room, read, deals):
    table = await room.start(room.sara, room.ali, rules={"deals": deals}, deck=SARA_WINS)
    while len(await room.hand(table, room.sara)) > 1:
        await room.move(table)
    await room.wait(await room.time_left(await room.play_up_to(table, room.sara)) + 1)
    panel = await read.panel(table, room.in_dm(room.sara))
    assert re.search(r"is over:\*\* For you, I played \w+. and went out", panel)
    assert not re.search(MINE, panel)


async def test_not_even_after_i_come_back(room, app, read):
    table = await room.start(room.sara, room.ali, deck=SARA_WINS)
    await room.miss_two_turns(table, room.sara)
    while not (await room.seen(table)).scores:
        await room.move(table)
    await app.play.hand(room.sara, table)
    assert not re.search(MINE, await read.panel(table, room.sara))


async def test_a_panel_that_has_stopped_following_says_nothing_of_a_pause(room, app, read):
    table = await room.start(room.sara, room.ali)
    await app.play.pause(room.sara, table)
    assert "Paused" in await read.panel(table, room.ali)
    stopped = await read.panel(table, room.ali, follows=Follows.NOTHING)
    assert "Paused" not in stopped
    assert "Resume" not in stopped.buttons
    assert "Refresh" in stopped.buttons


async def test_a_penalty_is_called_one_and_has_no_plus_sign(room, read):
    table = await room.finish_deal(await room.start(room.sara, room.ali, deck=SARA_WINS))
    [(_, penalty)] = (await room.seen(table)).scores
    result, panel = await read.result(table, 1), await read.panel(table, room.ali)
    assert "**Sara** · **no** penalty" in result
    assert f"Ali · **{penalty}** penalty point" in result
    assert f"Penalty points in deal 1 · You: **{penalty}** · Sara: **0**" in panel
    assert f"Penalty points in deal 1 · Sara: **0** · Ali: **{penalty}**" in await read.table(table)
    assert not re.search(r"\+\d", result + panel + await read.table(table))


async def test_a_solo_rummy_shows_how_my_score_was_made_in_each_deal_and_the_last(room, app, read):
    await room.house_rules("satamataks", target=150)
    table = await room.solo(room.sara, "satamataks")
    while not await room.ending(table):
        panel = await read.panel(await room.finish_deal(table), room.sara)
        scores = (await room.seen(table)).scores
        tabled, held = re.search(r"You: tabled (\d+), (?:less (\d+)|nothing) held", panel).groups(0)
        assert int(tabled) - int(held) == scores[-1][0]
        assert panel.actions["Last deal"] == f"deal_result:{table}:{len(scores)}"
    deal, only = await app.records.deal_result(room.sara, table, len(scores))
    assert (deal.number > 1, any(deal.hands), only) == (True, True, None)


async def test_the_final_message_is_also_the_last_deals_result(room, read):
    room.rng.decks += [SARA_WINS, SEATS_SWAPPED]
    table = await room.finish_match(await room.start(room.sara, room.ali, rules={"deals": 2}))
    final = await read.table(table)
    assert re.search(r"\*\*Deal 2 is over:\*\* Sara played \w+. and went out", final)
    assert final.count("last deal:") == 2
    assert "🏆 **Sara** wins!" in final
    for actor, own in (room.sara, "You win!"), (room.ali, "place **2** of 2"):
        panel = await read.panel(table, actor)
        assert own in panel
        assert "total" not in panel
        assert "total" in await read.panel(table, room.in_dm(actor))


async def test_someone_who_had_two_seats_is_listed_once(room, app, read):
    table = await room.start(room.sara, room.ali, room.khala, computers=5, rules={"deals": 3})
    await app.seating.join(room.watcher, await room.leave(table, room.ali))
    await room.finish_deal(await room.leave(table, room.khala))
    await app.seating.join(room.ali, table)
    await room.finish_match(table)
    for shown in await read.table(table), await read.sheet(table):
        [line] = re.findall("(?m)^Ali.*", shown)
        assert "left in deal 1 · from deal 3 · total" in line


async def test_the_history_marks_a_forfeit_and_no_other_match(room, read):
    await room.finish_match(await room.start(room.sara, room.ali, rules={"deals": 1}))
    assert "forfeit" not in await read.history()
    await room.end(await room.finish_deal(await room.start(room.sara, room.ali)), room.sara)
    assert "🏆 **Ali** wins! Forfeit by Sara." in await read.history()


async def test_the_history_tells_apart_namesakes_from_different_matches(room, read):
    for name, handle in ("Raj", "raj1"), ("raj", "raj2"):
        raj = room.person(name, handle=handle)
        await room.finish_match(await room.start(raj, room.ali, rules={"deals": 1}, deck=SARA_WINS))
        await room.wait(1)
    history = await read.history()
    assert re.findall(r"🏆 \*\*(.+)\*\*", history) == [r"raj (\@raj2)", r"Raj (\@raj1)"]
    players = [choice.description for choice in history.choices("Open a match")]
    assert players == ["raj (@raj2), Ali", "Raj (@raj1), Ali"]


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "\u0301\u0302", "\uffa0 \u200b"])
@pytest.mark.parametrize(("handle", "shown"), [("ghost", "@ghost"), ("", "Player #1")])
async def test_a_name_that_draws_nothing_is_never_left_blank(room, read, name, handle, shown):
    ghost = room.person(name, handle=handle)
    table = await room.start(room.sara, ghost)
    assert [each.label for each in (await read.more(table, room.sara)).choices("Kick")] == [shown]
    for text in (
        await read.table(table),
        await read.stats(ghost, room.sara),
        calls.call(None, [1], ghost.person, "Satti", "join:1").text,
        calls.invitation(table, 1, ghost.person, "Satti").text,
        calls.invited(ghost.person, told=True),
    ):
        assert shown in text.replace("\\", "")
        assert name not in text


@pytest.mark.parametrize(
    ("names", "drawn"),
    [
        (["Sara", "Ali"], ("Sara", "Ali", "Panda Bot")),
        (["राज", "José"], ("raj", "Jose", "Panda Bot")),
        (["Sara", "sam7"], ("Sara 1", "sam 2", "Panda Bot")),
        (["Pat", "***"], ("Pat 1", "2", "Panda Bot 3")),
        (["🔥", "_Ali_"], ("fire", "Ali", "Panda Bot")),
    ],
)
async def test_a_picture_names_each_seat_in_letters_that_it_can_draw(room, names, drawn):
    table = await room.lobby(*map(room.person, names))
    await room.app.lobby.add_computer(room.actors[(await room.seen(table)).roster.host.user], table)
    with speaking("hi"):
        assert picture_names((await room.seen(table)).roster) == drawn


async def test_the_rummy_names_whoever_laid_a_meld(room, read):
    table = await room.start(room.sara, room.ali, game="satamataks")
    while not (melds := (await room.seen(table)).public.melds):
        await room.move(table)
    owner, shown = ("Sara", "Ali")[melds[0].owner], await read.table(table)
    assert re.search(rf"\*\*Meld 1\*\* · .+ · {owner}\n", shown)
    assert f"Meld 1, laid by {owner}" in shown.screen.picture.description


async def test_a_discard_is_one_tap_unless_i_prefer_to_be_asked(room, read):
    async def discards():
        return [a for a in (await read.panel(table, room.sara)).actions.values() if "discard " in a]

    table = await room.play(await room.solo(room.sara, "satamataks"), "draw stock")
    assert await discards()
    await room.prefer(room.sara, confirm_discard=True)
    assert await discards() == []


async def test_a_paused_panel_speaks_of_no_buttons_for_its_cards(room, app, read):
    table = await room.start(room.sara, room.ali)
    player = await room.on_turn(table)
    assert "Tap a button" in (await read.panel(table, player)).screen.picture.caption
    await app.play.pause(room.sara, table)
    assert not (await read.panel(table, player)).screen.picture.caption
