"""Satti, played through the real cogs."""

import json

import pytest

from tests.decks import stacked
from tests.night import hand_in, message_of, moves_offered, refused, text

DECK = stacked("7H 6C 10C 7D 6H", "7C 8H 9C", "8C 7S")


@pytest.fixture
async def clubs(night):
    """Lanes 7♥ and 7♣ 8♣, with Sara on turn and holding 6♥ 6♣ 10♣ 7♦."""
    await night.start(night.sara, night.ali, night.khala, deck=DECK)
    for person, card in ((night.sara, "7H"), (night.ali, "7C"), (night.khala, "8C")):
        await night.run(person, "play", card=card)
    return night


async def test_a_match_can_be_played_wholly_by_taps_in_the_channel(night):
    await night.run(night.sara, "satti new", deals=2)
    panels = {night.ali: await night.tap(night.ali, "Join")}
    await night.tap(night.sara, "Add computer")
    panels[night.sara] = await night.tap(night.sara, "Start")

    while "Match over" not in text(night.table):
        person = night.on_turn
        assert all(
            not moves_offered(panel) for other, panel in panels.items() if other is not person
        )
        await night.tap(person, moves_offered(panels[person])[0], panels[person])

    assert all("🏆" in text(panel) for panel in panels.values())
    assert message_of(night.table).attachments[0].description.startswith("A chart")


async def test_a_match_can_be_played_wholly_in_a_dm_that_links_its_table(night):
    await night.start(night.sara, computers=2, deals=2)
    assert f"<#{night.channel.id}>" in text(night.dms(night.sara)[-1])

    while offered := moves_offered(night.dms(night.sara)[-1]):
        await night.tap(night.sara, offered[0], night.dms(night.sara)[-1])

    first, second = night.dms(night.sara)
    assert not moves_offered(first)
    assert "🏆" in text(second)


async def test_a_refusal_is_private_teaches_and_changes_nothing(clubs):
    for typed, lesson in (
        ("10C", "10♣ is waiting for 9♣. You can play 6♥, 6♣ or 7♦."),
        ("9C", "You don't hold 9♣."),
        ("7H", "7♥ is already on the table."),
        ("6", "Which do you mean?"),
        ("**@everyone**", r"I can't read “\*\*\@everyone\*\*”"),
        ("6" * 500, "over 200 characters"),
    ):
        assert lesson in refused(await clubs.run(clubs.sara, "play", card=typed))
    assert "You can't pass" in refused(await clubs.run(clubs.sara, "pass"))
    assert clubs.moves == ["7H", "7C", "8C"]


async def test_autocomplete_offers_the_legal_cards_and_nothing_out_of_turn(clubs):
    async def offered(person, typed=""):
        return [c["value"] for c in await person.autocomplete(clubs.channel, "play", "card", typed)]

    assert await offered(clubs.sara) == ["6H", "6C", "7D"]
    assert await offered(clubs.sara, "6") == ["6H", "6C"]
    assert await offered(clubs.ali) == await offered(clubs.watcher) == []


async def test_a_card_can_be_typed_in_the_dm_in_any_form(clubs):
    answer = await clubs.sara.user.slash("play", card="पान का ६")
    assert "You played 6♥" in text(answer)
    assert "6♥" not in hand_in(clubs.dms(clubs.sara)[-1])


async def test_each_deal_leaves_one_result_and_one_dm_and_the_record_is_private(night):
    people = night.sara, night.ali, night.khala, night.dev
    await night.start(*people, practice=True)
    assert "Practice" in text(night.table)
    for _ in range(2):
        await night.skip_deal()
    await night.move()
    before = text(night.table), [hand_in(night.dms(person)[-1]) for person in people]

    await night.restart()

    assert (text(night.table), [hand_in(await night.run(p, "hand")) for p in people]) == before
    await night.skip_match()
    assert (len(night.public), len(night.results)) == (5, 4)
    assert "**Deal 5 is over:**" in text(night.table)
    assert [len(night.dms(person)) for person in people] == [5] * 4
    export = message_of(await night.run(night.watcher, "satti export"))
    assert export.flags.ephemeral
    assert len(json.loads(await export.attachments[0].read())["deals"]) == 5
