"""/preferences auto_play: my only legal move is made for me."""

from tests.decks import stacked
from tests.night import buttons, text

# Sara must open with 7♥, Ali then has only 6♥, Khala can only pass, and Sara has a choice.
DECK = stacked("7H 7S 7C 7D 8H", "6H 5H", "")
# The simulator would sit out a wait of a few seconds in real time.
PACE = 20


async def test_it_is_one_tap_away_warns_of_its_cost_and_waits_for_the_pace(night):
    await night.restart(satti_pace=PACE)
    panel = await night.start(night.sara, night.ali, night.khala, deck=DECK)
    await night.wait(PACE + 1)
    assert night.moves == []

    await night.tap(night.sara, "Auto-play", panel)
    assert "Rivals may notice" in text(panel)
    await night.wait(PACE - 6)
    assert night.moves == []
    await night.wait(7)
    assert night.moves == ["7H"]

    await night.tap(night.sara, "Auto-play ✓", panel)
    assert "Wait for me, even when" in text(await night.run(night.sara, "preferences"))


async def test_a_refused_tap_changes_nothing_and_an_accepted_one_reaches_the_dm(night):
    panel = await night.start(night.sara, night.ali, night.khala, deck=DECK)
    await night.tap(night.ali, "Auto-play", await night.run(night.ali, "hand"))
    assert "Auto-play ✓" in buttons(night.dms(night.ali)[-1])

    await night.restart()
    await night.end(night.moderator)
    assert "has closed" in text(await night.tap(night.sara, "Auto-play", panel))
    assert "Wait for me, even when" in text(await night.run(night.sara, "preferences"))
