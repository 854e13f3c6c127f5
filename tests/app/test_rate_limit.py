"""Each person's limit on requests."""

from types import SimpleNamespace

import pytest

from bot.app.rate_limit import RateLimit
from bot.tables.refusals import Why
from tests.app.room import refused


@pytest.fixture
def clock():
    return SimpleNamespace(now=0.0)


@pytest.fixture
def limit(clock):
    return RateLimit(3, lambda: clock.now)


def test_the_window_slides_and_refusals_do_not_count(limit, clock):
    for clock.now in 0, 4, 8:
        limit.admit(1)
    with refused(Why.TOO_FAST):
        limit.admit(1)
    limit.admit(2)

    clock.now = 10.5
    limit.admit(1)
    with refused(Why.TOO_FAST):
        limit.admit(1)


def test_typing_never_uses_up_the_move_but_stops_with_the_moves(limit):
    for _ in range(3):
        limit.admit(1, keystroke=True)
    with refused(Why.TOO_FAST):
        limit.admit(1, keystroke=True)
    for user in 1, 1, 1, 2, 2, 2:
        limit.admit(user)
    with refused(Why.TOO_FAST):
        limit.admit(2, keystroke=True)
