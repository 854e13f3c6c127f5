"""A message ends up right, whichever of a tap's answer and a redraw Discord takes or fails last."""

import asyncio
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from cogs.delivery.transport.channels import Channels
from cogs.delivery.transport.faults import Fault, Undelivered
from cogs.support.request import Request
from tests.cogs.delivery.test_live_panel import DECK, OUT_AT_ONCE, go_out
from tests.night import hand_in, message_of, moves_offered, text

DELAY = 10


@contextmanager
def troubled(method, channel, *, before=0, after=0, reply_lost=False):
    """Requests to that channel take effect, but late, or with a late reply, or with none."""
    real = getattr(Channels, method)

    async def request(channels, to, *arguments, **options):
        if to != channel.id:
            return await real(channels, to, *arguments, **options)
        await asyncio.sleep(before)
        reply = await real(channels, to, *arguments, **options)
        await asyncio.sleep(after)
        if reply_lost:
            raise Undelivered(Fault.TRANSIENT, ConnectionResetError())
        return reply

    with patch.object(Channels, method, request):
        yield


def table_id(night):
    return night.sql("SELECT id FROM matches")[0][0]


async def end_the_first_deal(night, **trouble):
    """Sara goes out, so Ali leads the second. Her DM of it is sent with that trouble."""
    await night.start(night.sara, night.ali, game="satamataks", deck=OUT_AT_ONCE)
    with troubled("send", night.sara.user.dm_channel, **trouble):
        await go_out(night)


async def tap_the_first_deals_dm(night):
    """As a second tap on its last card would, which was made before it became the result."""
    stale = f"move:{table_id(night)}:1.2:discard KH"
    return await night.tap_id(night.sara, stale, night.dms(night.sara)[0])


@pytest.mark.parametrize("trouble", [{"before": DELAY}, {"after": DELAY}, {}], ids=str)
async def test_a_late_tap_on_the_last_deals_dm_leaves_each_dm_to_its_own_deal(night, trouble):
    await end_the_first_deal(night, **trouble)
    await tap_the_first_deals_dm(night)
    await night.wait(DELAY + 1)
    await night.move()

    old, new = night.dms(night.sara)
    assert text(old).startswith("Result · Deal 1")
    assert text(new).startswith("Your turn · Deal 2")


async def test_a_dm_that_is_tapped_before_discord_confirms_it_is_still_the_dm(night):
    await end_the_first_deal(night, after=DELAY)
    await night.tap(night.sara, "Refresh", night.dms(night.sara)[-1])
    await night.wait(DELAY + 1)

    # An answer in the channel folds any other panel away, but never the DM.
    panel = await night.run(night.sara, "hand")
    assert "**Your hand**" in text(night.dms(night.sara)[-1])
    assert hand_in(night.dms(night.sara)[-1]) == hand_in(panel)


async def test_a_redraw_that_lands_after_my_move_is_put_right_though_its_reply_is_lost(night):
    await night.start(night.sara, night.ali, night.khala, deck=DECK)
    with troubled("edit", night.ali.user.dm_channel, before=DELAY, reply_lost=True):
        await night.run(night.sara, "play", card="7H")
    for label in "Refresh", "6♥":
        await night.tap(night.ali, label, night.dms(night.ali)[-1])
    await night.wait(DELAY + 2)

    assert "6♥" not in hand_in(night.dms(night.ali)[-1])


@pytest.mark.parametrize("in_dm", [True, False])
async def test_an_answer_that_lands_after_my_move_is_put_right_though_its_reply_is_lost(
    night, in_dm
):
    panel = await night.start(night.sara, night.ali, night.khala, deck=DECK)
    show = Request.show

    def hand():
        return night.dms(night.sara)[-1] if in_dm else message_of(panel)

    async def late_and_unconfirmed(request, screen):
        await asyncio.sleep(DELAY)
        await show(request, screen)

    with patch.object(Request, "show", late_and_unconfirmed):
        await night.tap_id(night.sara, f"hand:{table_id(night)}", hand())
    await night.tap(night.sara, "7♥", hand())
    await night.wait(DELAY + 1)

    assert not moves_offered(hand())


@pytest.mark.parametrize("in_dm", [True, False])
async def test_two_answers_may_land_in_one_order_and_be_confirmed_in_the_other(night, in_dm):
    panel = await night.start(night.sara, night.ali, night.khala, deck=DECK)
    show, delays = Request.show, [(DELAY, 0), (0, 2 * DELAY)]

    def hand():
        return night.dms(night.sara)[-1] if in_dm else message_of(panel)

    async def delayed(request, screen):
        before, after = delays.pop(0)
        await asyncio.sleep(before)
        answer = await show(request, screen)
        await asyncio.sleep(after)
        return answer

    with patch.object(Request, "show", delayed):
        await night.tap_id(night.sara, f"hand:{table_id(night)}", hand())
        await night.tap(night.sara, "7♥", hand())
    await night.wait(2 * DELAY + 1)

    assert not moves_offered(hand())


async def test_a_change_whose_reply_is_lost_is_taken_off_again_when_it_is_undone(night):
    await night.lobby(night.sara)
    await night.run(night.sara, "table")  # posted anew, it is edited by the bot itself
    with troubled("edit", night.channel, reply_lost=True):
        await night.run(night.ali, "satti join")
    assert "Ali" in text(night.table)
    await night.run(night.ali, "satti leave")
    await night.wait(2)

    assert "Ali" not in text(night.table)


async def test_a_dm_that_keeps_failing_is_tried_less_and_less_often(night):
    await night.start(night.sara, night.ali, game="satamataks", deck=OUT_AT_ONCE)
    path = f"/channels/{night.sara.user.dm_channel.id}/messages"
    night.env.inject_error("POST", path, status=503, times=None)
    before = len(night.requests())
    await go_out(night)
    await night.wait(35)

    asked = [each.method for each in night.requests()[before:] if each.path.startswith(path)]
    assert asked[asked.index("POST") :] == ["POST"] * 6  # at 0, 1, 3, 7, 15 and 31 s
