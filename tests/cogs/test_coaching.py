"""/help, /learn and /hint."""

import re

from tests.decks import stacked
from tests.night import buttons, message_of, refused, text


async def test_help_names_the_way_in_and_leads_to_the_lessons(night):
    page = await night.run(night.sara, "help")
    shown = await night.tap(night.sara, "All commands", await night.tap(night.sara, "More", page))
    assert all(part in refused(shown) for part in ("/satti new", "/play", "/satamataks new"))
    shown = await night.tap(night.sara, "Learn", page)
    await night.tap(night.sara, "Satamataks", shown)
    assert "Learn Satamataks · 1 of" in text(shown)


async def test_help_leads_to_a_first_card_in_three_taps(night):
    night.rng.decks.append(stacked("7H", "", "", ""))
    shown = await night.tap(night.sara, "Play solo", await night.run(night.sara, "help"))
    await night.tap(night.sara, buttons(shown)[0], shown)
    await night.tap(night.sara, "7♥", shown)
    assert night.moves[0] == "7H"


async def test_the_lesson_lets_the_learner_go_wrong_then_covers_passing_and_scoring(night):
    lesson = await night.run(night.sara, "learn")
    assert "then came 7♣ and 8♣" in refused(lesson)
    assert "7♣ to 8♣" in message_of(lesson).attachments[0].description
    assert buttons(lesson) == ["6♣", "10♣", "7♦", "Pass"]
    steps = [
        ("10♣", "10♣ is waiting for 9♣. You can play 6♣ or 7♦."),
        ("7♦", "You played 7♦."),
        ("Pass", "You can't pass while 6♣ fits."),
        ("6♣", "Tap Pass"),
        ("Pass", "1 penalty point"),
    ]
    for label, said in steps:
        await night.tap(night.sara, label, lesson)
        assert said in text(lesson)
    assert night.public == night.sql("SELECT * FROM matches") == []


async def test_a_hint_is_private_and_plays_nothing(night, game, advice):
    panel = await night.start(night.sara, game=game, computers=1)
    moves = night.moves
    hint = refused(await night.run(night.sara, "hint"))
    assert re.match(r"💡 \*\*(.+)\*\*\n.+", hint)
    await night.tap(night.sara, "Hint", panel)
    assert "💡" in text(panel)
    assert night.moves == moves
