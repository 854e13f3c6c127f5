"""A hand reaches its owner, stays current, and reaches nobody else."""

import json
import re

from tests.decks import stacked
from tests.night import CARD, buttons, hand_in, message_of, moves_offered, refused, text
from tests.plain import plain

DECK = stacked("7H 5H", "6H", "8H", "9H")


async def test_no_hand_is_ever_sent_anywhere_but_to_its_owner(night, game):
    people = night.sara, night.ali, night.khala
    await night.start(*people, game=game)
    await night.move()
    hands = {}
    for person in people:
        hands[person] = set(hand_in(await night.tap(person, "My hand")))
        assert hands[person] == set(hand_in(night.dms(person)[-1]))
    assert "don't have a seat" in refused(await night.tap(night.watcher, "My hand"))

    # Open ends, and the cards that a meld would take, are named to everyone.
    public = set(re.findall(CARD, text(night.table)))
    for viewer in (*people, night.watcher):
        messages = night.channel.history(viewer=viewer) + night.dms(viewer)
        seen = set(
            re.findall(
                CARD, json.dumps([(text(m), buttons(m)) for m in messages], ensure_ascii=False)
            )
        )
        for owner in set(people) - {viewer}:
            assert not (seen & hands[owner]) - public - {"6♥", "8♥"}
    assert len(public) <= 8


async def test_a_dm_is_edited_when_the_hand_changes_or_the_turn_comes_and_not_otherwise(night):
    people = night.sara, night.ali, night.khala, night.dev
    await night.start(*people, deck=DECK)
    before = len(night.requests())
    await night.move()

    channels = [night.sara.user.dm_channel, night.ali.user.dm_channel]
    requests = night.requests()[before:]
    assert sorted(int(r.path.split("/")[2]) for r in requests) == sorted(c.id for c in channels)
    assert "6♥" in moves_offered(night.dms(night.ali)[-1])
    assert "Sara played 7♥" in text(night.dms(night.ali)[-1])
    assert not moves_offered(night.dms(night.sara)[-1])


async def test_with_dms_off_a_move_costs_one_request(night):
    for person in (night.sara, night.ali):
        await night.run(person, "preferences", dm=False)
    await night.start(night.sara, night.ali)
    await night.run(night.ali, "table")
    before = len(night.requests())
    await night.move()
    assert len(night.requests()) == before + 1
    assert night.dms(night.sara) == []

    await night.run(night.sara, "preferences", dm=True)
    assert hand_in(night.dms(night.sara)[-1])


async def test_when_every_dm_fails_each_player_is_told_once_and_plays_on(night):
    for person in (night.sara, night.ali):
        night.close_dms(person)
    await night.start(night.sara, night.ali, computers=8, deals=2)
    await night.restart()
    await night.finish_match()

    for person in (night.sara, night.ali):
        told = [
            m for m in night.channel.history(viewer=person) if "can't send you a DM" in m.content
        ]
        assert len(told) == 1
        assert sum(str(person.user.dm_channel.id) in r.path for r in night.requests()) == 1


async def test_a_player_with_closed_dms_and_no_panel_is_told_in_the_channel(night):
    night.close_dms(night.ali)
    await night.lobby(night.sara, night.ali)
    await night.wait(16 * 60)
    await night.tap(night.sara, "Start")
    assert night.public[-1].content.startswith(f"<@{night.ali.id}> I can't send you a DM")


async def test_after_sixteen_minutes_the_table_still_updates_and_my_hand_is_fresh(night, game):
    await night.run(night.admin, "houserules table", clock="off")
    await night.start(night.sara, night.ali, game=game)
    first = night.on_turn
    await night.wait(16 * 60)
    await night.move()
    assert night.on_turn is not first
    assert "Your turn" in text(await night.tap(night.on_turn, "My hand"))
    assert "Your turn" in text(night.dms(night.on_turn)[-1])


async def test_my_hand_never_changes_the_public_table(night, game):
    await night.start(night.sara, night.ali, game=game)
    before = text(night.table)
    assert message_of(await night.tap(night.sara, "My hand")).flags.ephemeral
    assert text(night.table) == before


async def test_text_only_leaves_out_pictures_and_carries_everything(night, game):
    await night.run(night.sara, "preferences", text_only=True)
    panel = await night.start(night.sara, night.ali, game=game)
    words = text(panel)
    assert text(night.table).split("\n\n")[1] in words
    assert message_of(panel).attachments == night.dms(night.sara)[-1].attachments == []

    await night.run(night.sara, "preferences", text_only=False)
    assert message_of(panel).attachments
    said = plain(message_of(panel).embeds[0].description)
    assert set(said.splitlines()) <= set(words.splitlines())


async def test_a_four_colour_deck_changes_the_picture(night):
    panel = await night.start(night.sara, night.ali, game="satamataks")
    before = await message_of(panel).attachments[0].read()
    await night.run(night.sara, "preferences", four_colour=True)
    assert await message_of(panel).attachments[0].read() != before


async def test_a_panel_that_a_restart_left_behind_can_be_refreshed(night):
    await night.start(night.sara, night.ali, deck=stacked("7H", "6H"))
    panel = await night.tap(night.ali, "My hand")
    await night.restart()
    await night.move()
    await night.tap(night.ali, "Refresh", panel)
    assert "6♥" in moves_offered(panel)


async def test_a_dm_channel_is_opened_once_for_each_person(night):
    for _ in range(2):
        await night.start(night.sara, night.ali)
        await night.end(night.sara)
        await night.restart()
    assert sum(request.path == "/users/@me/channels" for request in night.requests()) == 2
