"""Satti, played through the real cogs."""

import json

import pytest

from bot.games.record import read_record, referee
from tests.decks import stacked
from tests.night import buttons, hand_in, message_of, moves_offered, refused, text

DECK = stacked("7H 6C 10C 7D 6H", "7C 8H 9C", "8C 7S")


@pytest.fixture
async def clubs(night):
    """Lanes 7♥ and 7♣ 8♣, with Sara on turn and holding 6♥ 6♣ 10♣ 7♦."""
    await night.start(night.sara, night.ali, night.khala, deck=DECK)
    for person, card in ((night.sara, "7H"), (night.ali, "7C"), (night.khala, "8C")):
        await night.run(person, "play", card=card)
    return night


async def test_four_people_play_five_deals_with_a_restart_in_the_middle(night):
    people = night.sara, night.ali, night.khala, night.dev
    await night.start(*people)
    for _ in range(2):
        await night.skip_deal()
    skipped = len(night.moves)
    await night.play_until(lambda: len(night.moves) >= skipped + 20)
    before = text(night.table), [hand_in(night.dms(person)[-1]) for person in people]

    await night.restart()

    assert (text(night.table), [hand_in(await night.run(p, "hand")) for p in people]) == before
    await night.finish_deal()
    await night.skip_match()
    totals = [
        total for (total,) in night.sql("SELECT total FROM scores WHERE deal = 5 ORDER BY seat")
    ]
    assert f"🏆 **{people[totals.index(min(totals))].name}**" in text(night.table)
    assert len(night.public) == 6
    assert len(night.results) == 5
    assert [len(night.dms(person)) for person in people] == [5] * 4

    data = await message_of(await night.run(night.watcher, "satti export")).attachments[0].read()
    assert list(referee(read_record(data)).totals) == totals
    assert json.loads(data)["players"] == ["Sara", "Ali", "Khala", "Dev"]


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


async def test_the_table_shows_lanes_turn_counts_moves_and_progress(clubs):
    shown = text(clubs.table)
    for part in ("Deal 1 of 5", "**7♣ to 8♣** · next 6♣ or 9♣", "Ace low", "**Sara** to play"):
        assert part in shown
    assert "Khala played 8♣" in shown
    assert "Ali · 16 cards · total 0" in shown
    assert "7♣ to 8♣" in clubs.table.attachments[0].description


@pytest.mark.parametrize(
    ("typed", "lesson"),
    [
        ("10C", "10♣ is waiting for 9♣. You can play 6♥, 6♣ or 7♦."),
        ("9C", "You don't hold 9♣."),
        ("7H", "7♥ is already on the table."),
        ("6", "Which do you mean?"),
        ("**@everyone**", r"I can't read “\*\*\@everyone\*\*”"),
        ("6" * 500, "over 200 characters"),
    ],
)
async def test_a_refusal_is_private_teaches_and_changes_nothing(clubs, typed, lesson):
    assert lesson in refused(await clubs.run(clubs.sara, "play", card=typed))
    assert clubs.moves == ["7H", "7C", "8C"]


async def test_passing_is_refused_while_a_card_fits(clubs):
    assert "You can't pass while 6♥, 6♣ and 7♦ fit." in refused(await clubs.run(clubs.sara, "pass"))


async def test_only_the_player_on_turn_can_move(clubs):
    assert "waiting for **Sara**" in refused(await clubs.run(clubs.ali, "play", card="6H"))
    assert "don't have a seat" in refused(await clubs.run(clubs.watcher, "play", card="6H"))
    assert len(clubs.moves) == 3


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


async def test_a_hand_of_26_cards_is_shown_whole(night):
    await night.start(night.sara, night.ali)
    hands = [hand_in(await night.run(person, "hand")) for person in (night.sara, night.ali)]
    assert [len(hand) for hand in hands] == [26, 26]
    assert len({*hands[0], *hands[1]}) == 52


async def test_export_holds_finished_deals_only(night):
    await night.start(night.sara, computers=1)
    assert "No deal has finished" in refused(await night.run(night.sara, "satti export"))
    await night.skip_deal()
    answer = message_of(await night.run(night.sara, "satti export"))
    assert answer.flags.ephemeral
    assert len(json.loads(await answer.attachments[0].read())["deals"]) == 1


async def test_practice_has_open_hands_and_counts_for_nothing(night):
    await night.lobby(night.sara, night.ali, practice=True, deals=1)
    assert "everyone can see every hand" in text(night.table)
    panel = await night.run(night.sara, "satti start")
    assert all(card in text(night.table) for card in hand_in(panel))
    assert "Hint" in buttons(await night.run(night.on_turn, "hand"))
    await night.skip_match()
    assert night.sql("SELECT * FROM results") == night.sql("SELECT * FROM ratings") == []
