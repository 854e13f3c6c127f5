"""A server's remedies for a cheat or a pest: Void, and /referee."""

from tests.club_night import ClubNight
from tests.decks import SARA_WINS
from tests.night import buttons, menu, refused, text


async def void(night, shown):
    await night.tap(night.admin, "Void", shown)
    assert "you can undo this" in text(shown)
    return await night.tap(night.admin, "Void", shown)


async def test_a_match_is_voided_from_its_sheet_and_restored_from_the_list(night):
    await night.start(night.sara, night.ali, deals=1, deck=SARA_WINS)
    await night.skip_match()
    sheet = await night.run(night.moderator, "scores")
    assert "Void" not in buttons(sheet)
    assert "Manage Server" in refused(await night.tap_id(night.moderator, "rulings:0", sheet))

    assert "Void." in text(await void(night, await night.run(night.admin, "scores")))

    listed = await night.run(night.admin, "referee list")
    assert [each.description for each in menu(listed, "Open a match").options] == ["Sara, Ali"]
    await night.pick(night.admin, "Open a match", "1", shown=listed)
    assert "🥇" in text(await night.tap(night.admin, "Undo void", listed))
    listed = await night.run(night.admin, "referee list")
    assert "nothing is void" in refused(listed)
    assert "Recent matches" in text(await night.tap(night.admin, "Past matches", listed))


async def test_a_tournament_is_voided_and_restored_from_its_standings(night):
    club = ClubNight(night)
    await club.start(2, rounds=1)
    await club.finish()
    standings = await void(night, await club.run(night.admin, "standings"))
    assert "🥇" not in text(standings)
    assert "🥇" in text(await night.tap(night.admin, "Undo void", standings))


async def test_a_member_is_barred_told_so_and_unbarred(night):
    assert "isn't" in refused(await night.run(night.admin, "referee unbar", player=night.ali))
    assert "is barred" in refused(await night.run(night.admin, "referee bar", player=night.ali))
    assert "has barred you keeps your id" in text(await night.forget(night.ali))
    assert "barred you" in refused(await night.run(night.ali, "satti new"))
    await night.run(night.admin, "referee unbar", player=night.ali)
    await night.lobby(night.ali)
    assert "Ali · host" in text(night.table)
