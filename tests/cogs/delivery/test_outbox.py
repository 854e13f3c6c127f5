"""When requests are scarce, redraws merge and whoever is on turn goes first."""

from tests.decks import stacked
from tests.night import text


async def test_the_player_on_turn_is_served_first_and_a_burst_of_moves_is_one_edit(night):
    people = night.sara, night.ali, night.khala, night.dev
    await night.start(*people, deck=stacked("7H", "6H", "5H", "4H"))
    # Ten seconds between requests, of which the first few are spent on catching up.
    await night.restart(satti_request_rate=0.1)
    before = len(night.requests())
    for person, card in zip(people[:3], ("7H", "6H", "5H"), strict=True):
        await night.run(person, "play", card=card)
    await night.wait(100)

    edits = (request for request in night.requests()[before:] if request.method == "PATCH")
    channels = [int(request.path.split("/")[2]) for request in edits]
    on_turn, *others = (person.user.dm_channel.id for person in people[::-1])
    assert channels.count(night.channel.id) == 1
    assert channels.index(on_turn) < channels.index(night.channel.id) < channels.index(others[-1])
    assert "Khala played 5♥" in text(night.table)


async def test_a_move_goes_ahead_of_redraws_that_are_only_a_precaution_after_a_restart(night):
    for _ in range(20):
        channel = night.guild.create_text_channel("elsewhere")
        await night.khala.slash(channel, "satti new", computers=1)
        await night.khala.slash(channel, "satti start")
        await night.khala.slash(channel, "satti pause")
    await night.start(night.sara, night.ali, deck=stacked("7H", "6H"))
    await night.run(night.sara, "preferences", pings=False)
    await night.restart(satti_request_rate=0.1)
    await night.wait(100)

    await night.run(night.sara, "play", card="7H")
    await night.wait(44)

    assert "Sara played 7♥" in text(night.table)
