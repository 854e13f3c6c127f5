"""The public table is edited through an interaction's token while it has one."""

from tests.cogs.delivery.backlog import restart_behind
from tests.decks import stacked
from tests.night import hand_in, message_of, text

DECK = stacked("7H 5H", "6H 4H")


def own_edits(night):
    return sum(request.path.endswith(f"/messages/{night.table.id}") for request in night.requests())


async def test_the_command_that_opened_a_table_edits_it_for_a_quarter_of_an_hour(night):
    await night.start(night.sara, night.ali, deck=DECK, clock="off")
    await night.wait(14 * 60)
    await night.run(night.sara, "play", card="7H")
    assert "played 7♥" in text(night.table)
    assert own_edits(night) == 0

    await night.wait(60)
    await night.run(night.ali, "play", card="6H")
    assert "played 6♥" in text(night.table)
    assert own_edits(night) == 1


async def test_a_token_that_discord_refuses_gives_way_to_the_bots_own_edit(night):
    await night.start(night.sara, night.ali, deck=DECK)
    night.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    await night.run(night.sara, "play", card="7H")
    assert "played 7♥" in text(night.table)
    assert own_edits(night) == 1


async def test_a_token_does_not_hide_that_the_bot_is_shut_out(night):
    await night.start(night.sara, night.ali, deck=DECK)
    night.deny_bot(view_channel=True)
    await night.env.settle()
    await night.tap(night.sara, "7♥", night.dms(night.sara)[-1])
    assert "can't post in the channel" in text(night.dms(night.ali)[-1])


async def test_with_room_to_spare_my_hand_is_answered_at_once_and_lends_nothing(night):
    await night.start(night.sara, night.ali, deck=DECK)
    await night.restart()
    assert (await night.tap(night.ali, "My hand")).followups == []
    before = own_edits(night)
    await night.run(night.sara, "play", card="7H")
    assert own_edits(night) == before + 1


async def test_when_requests_are_short_my_hand_lends_its_token_and_stays_private(night):
    await night.start(night.sara, night.ali, night.khala, night.dev, deck=DECK)
    await restart_behind(night, satti_request_rate=0.1)
    panel = await night.tap(night.ali, "My hand")
    before = own_edits(night)

    await night.run(night.sara, "play", card="7H")

    assert "played 7♥" in text(night.table)
    assert own_edits(night) == before
    assert message_of(panel).flags.ephemeral
    assert "6♥" in hand_in(panel)
    assert "played 7♥" in text(panel)
    assert not any("Your hand" in text(message) for message in night.public)
