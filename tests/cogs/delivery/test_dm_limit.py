"""Discord may block a bot that goes on opening DMs after it is told that this is too fast."""

import pytest

from tests.night import hand_in, text


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    """The simulator sits out short timers in real time."""
    monkeypatch.setattr("cogs.delivery.transport.outbox._MOST_BACKOFF", 0.001)


@pytest.fixture(params=["opening", "sending"])
def path(request, night):
    if request.param == "opening":
        return "/users/@me/channels"
    return f"/channels/{night.sara.user.dm_channel.id}/messages"


async def test_a_passing_refusal_costs_no_dm(night, path):
    night.env.inject_error("POST", path, status=400, code=40003, times=2)
    await night.start(night.sara, computers=2)
    await night.wait(10)
    assert hand_in(night.dms(night.sara)[-1])


async def test_a_lasting_one_is_given_up_on_and_the_player_is_told(night, path):
    night.env.inject_error("POST", path, status=400, code=40003, times=None)
    await night.start(night.sara, computers=2)
    await night.wait(100)
    await night.move()
    assert sum(request.path == path for request in night.env.http_requests) == 4
    told = [m for m in night.channel.history(viewer=night.sara) if "DM" in text(m)]
    assert len(told) == 1
