"""A match of each game, screen by screen, so that a change of wording or rules shows in a diff.

Sara types her moves and Ali taps his in a DM. `make playthroughs` records them again.
"""

import math
from pathlib import Path

import pytest

from tests.night import buttons, text
from tests.playthroughs.narrator import Narrator

PACE = 30
SHORT = {"satti": {"deals": 1, "computers": 1}, "satamataks": {"target": 50}}


@pytest.fixture
async def night(env, tmp_path, rng, monkeypatch):
    # However busy the machine, no picture is left out and no computer outruns a redraw.
    monkeypatch.setattr("cogs.delivery.transport.pressure._LATE", math.inf)
    monkeypatch.setattr("cogs.support.request._NO_PICTURE_AFTER", math.inf)
    night = Narrator(env, tmp_path / "satti.db", rng)
    await night.restart(satti_pace=PACE)
    return night


@pytest.fixture
def recorded(request, game):
    """Given the story as it went, the story as it is on record."""
    file = Path(__file__).with_name(f"{game}.txt")

    def recorded(story):
        if request.config.getoption("--record"):
            file.write_text(story, "utf-8", newline="\n")
        return file.read_text("utf-8")

    return recorded


async def tap_a_move(night, person):
    dm = night.dms(person)[-1]
    await night.tap(person, buttons(dm)[0], dm)


async def test_a_match_reads_as_it_is_recorded(night, game, recorded):
    sara, ali = night.sara, night.ali
    await night.run(sara, "help")
    await night.run(sara, "preferences", dm=False)
    await night.run(sara, f"{game} new", **SHORT[game])
    await night.tap(ali, "Start")
    await night.run(ali, f"{game} join")
    await night.tap(sara, "Start")
    await night.run(sara, "rules")
    await night.run(sara, "play", card="knight")
    await night.tap(sara, "Pause", await night.tap(sara, "More"))
    await night.wait(15 * 60)
    await night.tap(sara, "Resume")
    await night.wait(50)
    await night.wait(71)
    while "Match over" not in text(night.table):
        if " Bot** to play" in text(night.table):
            await night.wait(PACE)
        else:
            await (night.move() if night.on_turn is sara else tap_a_move(night, ali))
    await night.tap(sara, "Score sheet")
    for command in "stats", "leaderboard", "history":
        await night.run(sara, command)
    await night.tap(ali, "Rematch")
    await night.run(ali, f"{game} end")

    assert night.story == recorded(night.story)
