"""A table whose place is private has no public message, and only its own player can reach it."""

import pytest

from bot.games.satti import SATTI
from bot.tables.clock import Timing
from bot.tables.roster import Person
from bot.tables.setup import PRIVATE, Decks, Setup
from tests.decks import stacked
from tests.night import moves_offered, refused, text


@pytest.fixture
async def private(night):
    """No command opens one, so the hall is asked."""
    timing = Timing(turn="off", paced=False, lobby=None)
    setup = Setup(PRIVATE, SATTI, SATTI.rules(), Decks((stacked("7H 7S", ""),)), timing=timing)
    await night.env.bot.services.hall.open(setup, [Person(night.sara.id, "Sara")], computers=1)
    await night.restart(satti_pace=30)


async def test_it_is_played_wholly_through_answers_and_its_computers_never_wait(night, private):
    before = len(night.requests())
    panel = await night.sara.user.slash("hand")
    await night.tap(night.sara, "7♥", panel)

    assert len(night.moves) == 2
    assert "7♠" in moves_offered(panel)
    assert "<#" not in text(panel)
    await night.wait(60)
    assert night.requests()[before:] == []


async def test_nobody_else_can_see_it_from_a_server_or_a_dm(night, private):
    for shown in await night.run(night.ali, "help"), await night.ali.user.slash("help"):
        assert "no table here" in refused(await night.tap_id(night.ali, "scores:1", shown))
