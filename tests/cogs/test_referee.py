"""A server's remedies for a cheat or a pest: Void, and /referee."""

import pytest

from tests.club_night import ClubNight
from tests.cogs.test_one_result import winners_everywhere
from tests.cogs.test_records import SARA_WINS, ratings
from tests.night import buttons, menu, refused, text


async def sara_wins(night):
    await night.start(night.sara, night.ali, deals=1, deck=SARA_WINS)
    await night.skip_match()


async def void(night, shown):
    await night.tap(night.admin, "Void", shown)
    assert "you can undo this" in text(shown)
    return await night.tap(night.admin, "Void", shown)


async def test_a_void_match_stays_in_the_history_and_counts_for_nothing_until_undone(night):
    await sara_wins(night)
    stats = text(await night.run(night.sara, "stats"))

    sheet = await void(night, await night.run(night.admin, "scores"))

    assert "Void." in text(sheet)
    assert "🥇" not in text(sheet)
    assert "🚫" in text(await night.run(night.ali, "history"))
    assert "No finished matches" in text(await night.run(night.sara, "stats"))
    for by in "rating", "tonight":
        assert "Nobody" in text(await night.run(night.sara, "leaderboard", by=by))

    listed = await night.run(night.admin, "referee list")
    await night.pick(night.admin, "Open a match", "1", shown=listed)
    await night.tap(night.admin, "Undo void", listed)
    assert await winners_everywhere(night) == ["Sara"]
    assert text(await night.run(night.sara, "stats")) == stats
    assert "nothing is void" in refused(await night.run(night.admin, "referee list"))


async def test_a_void_match_leaves_the_tally_of_its_rematches(night):
    await night.start(night.sara, night.ali)
    for match in range(3):
        await night.skip_deal()
        await night.end(night.sara)
        last_words, final = text(night.dms(night.ali)[-1]), night.table
        if not match:
            await void(night, await night.run(night.admin, "scores"))
        for person in night.sara, night.ali:
            await night.tap(person, "Rematch", final)
    assert "Wins in 2 matches: Ali **2**" in last_words


async def test_only_a_referee_rules_and_only_on_what_has_a_result(night):
    await sara_wins(night)
    sheet = await night.run(night.moderator, "scores")
    assert "Void" not in buttons(sheet)
    for action in "void_match:1", "restore_match:1", "rulings:0":
        assert "Manage Server" in refused(await night.tap_id(night.moderator, action, sheet))

    await night.start(night.sara, night.ali)
    await night.skip_deal()
    sheet = await night.run(night.admin, "scores")
    assert "Void" not in buttons(sheet)
    assert "has ended" in refused(await night.tap_id(night.admin, "void_match:2", sheet))


async def test_a_void_tournament_loses_its_title_and_all_of_its_matches(night):
    club = ClubNight(night)
    await club.start(2, rounds=1)
    await club.finish()
    champion = next(p for p in club.people if f"**{p.name}** takes" in club.text)

    standings = await void(night, await club.run(night.admin, "standings"))

    assert "🥇" not in text(standings)
    assert "🏆" not in text(await night.run(night.sara, "history"))
    assert "No finished matches" in text(await night.run(champion, "stats"))
    assert ratings(night) == []
    with night.inside(night.threads[0]):
        sheet = await night.run(night.admin, "scores")
    assert "whole tournament" in refused(await night.tap(night.admin, "Undo void", sheet))

    assert menu(await night.run(night.admin, "referee list"), "Open a tournament")
    await night.tap(night.admin, "Undo void", standings)
    assert "1 tournament title" in text(await night.run(champion, "stats"))
    assert ratings(night)[0] == champion.name


async def test_voiding_one_of_its_tables_works_out_the_points_and_the_title_again(night):
    club = ClubNight(night)
    await club.start(4, seats=2, rounds=1)
    first, second = club.in_play
    others = club.seated_in(second)
    await club.finish()
    before = text(await night.run(night.sara, "history"))

    with night.inside(first):
        sheet = await void(night, await night.run(night.admin, "scores"))

    points = await club.points()
    assert sorted(points.values()) == [0, 0, 0, 12]
    [leader] = [person for person in others if points[person.name]]
    titled = [p for p in club.people if "title" in text(await night.run(p, "stats"))]
    assert titled == [leader]
    await night.tap(night.admin, "Undo void", sheet)
    assert text(await night.run(night.sara, "history")) == before


async def test_a_barred_member_is_taken_from_tables_tournaments_and_boards(night):
    await sara_wins(night)
    final, club = night.table, ClubNight(night)
    await night.start(night.ali, night.sara, night.khala)
    table = night.table
    await night.run(night.ali, "tournament new")
    await club.run(night.sara, "join")

    assert "is barred" in refused(await night.run(night.admin, "referee bar", player=night.sara))

    assert "Computer for Sara" in text(next(m for m in night.public if m.id == table.id))
    assert "Sara" not in club.text
    for by in "rating", "tonight":
        assert "Sara" not in text(await night.run(night.ali, "leaderboard", by=by))
    assert f"<@{night.sara.id}> is barred" in refused(await night.run(night.admin, "referee list"))
    answers = [await club.run(night.sara, "join"), await night.tap(night.sara, "Rematch", final)]
    with night.inside(night.guild.create_text_channel("side")):
        answers += [await night.run(night.sara, f"{kind} new") for kind in ("satti", "tournament")]
        await night.lobby(night.dev)
        answers.append(await night.tap(night.sara, "Join"))
    assert all("barred you" in refused(answer) for answer in answers)
    assert night.threads == []
    assert "Your hand" in text(await night.run(night.sara, "solo"))

    await night.run(night.admin, "referee unbar", player=night.sara)
    assert "Sara" in text(await night.run(night.ali, "leaderboard"))
    assert "You're in" in refused(await club.run(night.sara, "join"))


async def test_a_rematch_does_not_wait_for_someone_who_is_barred(night):
    await night.start(night.sara, night.ali, night.khala)
    await night.end(night.sara)
    await night.run(night.admin, "referee bar", player=night.khala)
    await night.tap(night.sara, "Rematch")
    assert "Waiting for Ali." in text(night.table)


async def test_forgetme_does_not_lift_a_bar_and_says_so(night):
    await night.run(night.admin, "referee bar", player=night.ali)
    done = await night.tap(night.ali, "Forget me", await night.run(night.ali, "forgetme"))
    assert "has barred you keeps your id" in text(done)
    assert "barred you" in refused(await night.run(night.ali, "satti new"))


@pytest.mark.parametrize(
    ("command", "who", "says"), [("bar", "admin", "can't bar yourself"), ("unbar", "ali", "isn't")]
)
async def test_a_mistaken_ruling_changes_nothing(night, command, who, says):
    answer = await night.run(night.admin, f"referee {command}", player=getattr(night, who))
    assert says in refused(answer)
    assert night.sql("SELECT * FROM bars") == []
