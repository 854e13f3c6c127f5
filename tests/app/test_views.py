"""A view holds only what its seat may know."""

from dataclasses import replace
from functools import partial

from tests.decks import stacked


async def first_move_made_for(room, actor):
    """A table at which that person has had their only move made for them, and chosen none."""
    await room.app.people.prefer(actor, {"auto_play": True})
    while True:
        table = await room.start(room.sara, room.ali)
        if (await room.table(table)).made_for:
            return table
        await room.app.play.end(room.sara, table)


async def test_a_seat_knows_which_of_its_own_moves_were_forced_and_none_of_a_rivals(room, app):
    table = await first_move_made_for(room, room.ali)
    stored = await room.table(table)
    assert not stored.roster.find(room.ali.id).chose_a_move

    own, rivals = [await app.find.view(actor, table) for actor in (room.ali, room.sara)]
    assert own.seat.made_for == stored.made_for
    assert rivals.seat.made_for == set()
    assert rivals.table.roster.find(room.ali.id).chose_a_move


async def test_nor_does_a_review_tell_them(room, app, studies):
    table = await room.finish_deal(await first_move_made_for(room, room.ali))
    reviewed = await app.coach.review(room.sara, table, 1)
    assert {move.seen.made_for for move in reviewed.own} == {frozenset()}


async def test_nor_does_a_count_of_timeouts_that_only_a_chosen_move_would_have_cleared(room, app):
    def late(table, _now):
        missed = partial(replace, timeouts=1, missed_a_turn=True)
        return replace(table, roster=table.roster.changing_each(missed))

    table = await room.start(room.sara, room.ali, deck=stacked("7H", "6H"))
    await room.parts.tables.change(table, late)
    await room.prefer(room.sara, auto_play=True)
    await room.wait(1)
    assert room.moves == ["7H"]
    seen = (await app.find.view(room.ali, table)).table.roster.find(room.sara.id)
    assert (seen.timeouts, seen.no_show) == (0, False)
