"""Discord may block a bot that goes on opening DMs after it is told that this is too fast."""

import pytest

from bot.tables.posts import DMS_STOP_FOR
from tests.night import hand_in, moves_offered, text

OPENING = "/users/@me/channels"


@pytest.fixture(params=["opening", "sending"])
def path(request, night):
    if request.param == "opening":
        return OPENING
    return f"/channels/{night.sara.user.dm_channel.id}/messages"


def tries(night, path):
    return sum(request.path == path for request in night.env.http_requests)


def notices(night):
    return [message for message in night.public if "new DMs" in text(message)]


async def test_after_a_refusal_play_goes_on_and_the_hand_comes_minutes_later(night, path):
    night.env.inject_error("POST", path, status=400, code=40003, times=1)
    panel = await night.start(night.sara, computers=2, clock="off")
    await night.tap(night.sara, moves_offered(panel)[0], panel)
    assert night.moves
    await night.wait(DMS_STOP_FOR - 30)
    assert (tries(night, path), night.dms(night.sara)) == (1, [])

    await night.wait(60)
    [dm] = night.dms(night.sara)
    assert hand_in(dm) == hand_in(await night.run(night.sara, "hand"))
    assert len(notices(night)) == 1


async def test_a_lasting_refusal_is_tried_once_in_each_stop_and_told_once(night, path):
    night.env.inject_error("POST", path, status=400, code=40003, times=None)
    await night.start(night.sara, computers=2, clock="off")
    for _ in range(3):
        await night.wait(DMS_STOP_FOR + 1)
    assert (tries(night, path), len(notices(night))) == (4, 1)


async def test_a_stop_is_for_every_table_and_outlasts_a_restart_but_spares_open_dms(night):
    await night.start(night.sara, computers=2, clock="off")
    await night.end(night.sara)
    night.env.inject_error("POST", OPENING, status=400, code=40003, times=1)
    await night.start(night.ali, computers=2, clock="off")
    await night.restart()
    with night.inside(night.guild.create_text_channel("other")):
        await night.start(night.sara, night.khala, clock="off")
        assert len(notices(night)) == 1
    assert tries(night, OPENING) == 2
    assert [len(night.dms(each)) for each in (night.sara, night.ali, night.khala)] == [2, 0, 0]


async def test_no_dm_is_opened_for_a_match_that_has_ended_or_for_who_turned_them_off(night):
    night.env.inject_error("POST", OPENING, status=400, code=40003, times=1)
    await night.start(night.sara, computers=2, clock="off")
    await night.end(night.sara)
    await night.start(night.ali, computers=2, clock="off")
    await night.run(night.ali, "preferences", dm=False)
    await night.wait(DMS_STOP_FOR + 30)
    assert tries(night, OPENING) == 1


async def test_someone_who_plays_from_the_dm_is_reminded_there_during_a_stop(night):
    night.env.inject_error("POST", OPENING, status=400, code=40003, times=1)
    await night.start(night.sara, computers=2, clock="10m")
    await night.sara.user.slash("hand")
    await night.wait(5 * 60)
    assert [dm for dm in night.dms(night.sara) if "It's your turn" in dm.content]
