"""/preferences auto_play: my only legal move is made for me."""

from tests.decks import stacked
from tests.night import buttons, text

# Sara must open with 7♥, Ali then has only 6♥, Khala can only pass, and Sara has a choice.
DECK = stacked("7H 7S 7C 7D 8H", "6H 5H", "")
PACE = 5


async def test_it_is_one_tap_away_warns_of_its_cost_and_waits_for_the_pace(night):
    await night.restart(satti_pace=PACE)
    panel = await night.start(night.sara, night.ali, night.khala, deck=DECK)
    await night.wait(PACE + 1)
    assert night.moves == []

    await night.tap(night.sara, "Auto-play", panel)
    assert "Rivals may notice" in text(panel)
    await night.wait(PACE - 1)
    assert night.moves == []
    await night.wait(2)
    assert night.moves == ["7H"]

    await night.tap(night.sara, "Auto-play ✓", panel)
    assert "`auto_play` **False**" in text(await night.run(night.sara, "preferences"))


async def test_it_plays_and_passes_whatever_auto_pass_says_and_stops_at_a_choice(night):
    await night.start(night.sara, night.ali, night.khala, deck=DECK)
    for person in night.khala, night.ali, night.sara:
        await night.run(person, "preferences", auto_play=True, auto_pass="off")
    assert night.moves == ["7H", "6H", "pass"]


async def test_it_never_acts_where_a_pass_may_be_chosen(night):
    await night.run(night.admin, "houserules satti", passing="three")
    await night.run(night.khala, "preferences", auto_play=True)
    panel = await night.start(night.sara, night.ali, night.khala, deck=DECK)
    assert "Auto-play" not in buttons(panel)
    await night.move()
    await night.move()
    assert night.on_turn is night.khala


async def test_it_is_no_sign_of_life_so_a_table_of_absent_people_stops(night):
    for person in night.sara, night.ali:
        await night.run(person, "preferences", auto_play=True)
    await night.start(night.sara, night.ali, clock="30s")

    await night.wait(10 * 30)

    assert "Everyone is away" in text(night.table)
    [(name, due_at)] = night.sql("SELECT name, due_at FROM deadlines")
    assert name == "lapse"
    assert due_at < night.now + 3 * 24 * 3600


async def test_a_refused_tap_changes_nothing_and_an_accepted_one_reaches_the_dm(night):
    panel = await night.start(night.sara, night.ali, night.khala, deck=DECK)
    await night.tap(night.ali, "Auto-play", await night.run(night.ali, "hand"))
    assert "Auto-play ✓" in buttons(night.dms(night.ali)[-1])

    await night.restart()
    await night.end(night.moderator)
    assert "has closed" in text(await night.tap(night.sara, "Auto-play", panel))
    assert "`auto_play` **False**" in text(await night.run(night.sara, "preferences"))
