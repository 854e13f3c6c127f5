"""One member cannot take up all of a server's tables, or a tournament in every channel."""

from bot.competitions.tournaments.service import MOST_TOURNAMENTS_EACH
from bot.tables.seat_checks import MOST_TABLES_EACH
from tests.club_night import ClubNight
from tests.night import hand_in, refused, text


def channels(night, count):
    return [night.guild.create_text_channel(f"side-{number}") for number in range(count)]


async def fill_up(night, person):
    for channel in channels(night, MOST_TABLES_EACH):
        await person.slash(channel, "satti new", clock="1d")
    return channel


async def test_a_rush_of_lobbies_stops_at_the_limit_and_shuts_nobody_else_out(night):
    rush = (night.sara.slash(each, "satti new") for each in channels(night, MOST_TABLES_EACH + 5))
    answers = await night.at_once(*rush)
    assert night.sql("SELECT COUNT(*) FROM matches") == [(MOST_TABLES_EACH,)]
    assert sum(f"at {MOST_TABLES_EACH} tables" in text(each) for each in answers) == 5
    await night.run(night.ali, "satti new")
    assert "Ali" in text(night.table)


async def test_it_holds_for_joining_and_for_threads_until_a_seat_is_given_up(night):
    latest = await fill_up(night, night.sara)
    await night.lobby(night.ali)
    assert "`/games` lists them" in refused(await night.tap(night.sara, "Join"))

    await night.sara.slash(latest, "satti leave")
    offer = await night.run(night.sara, "satamataks new")
    await night.tap(night.sara, "Join")
    assert "Sara" in text(night.table)
    assert "which is the limit" in refused(await night.tap(night.sara, "New table", offer))
    assert night.threads == []


async def test_it_keeps_nobody_from_a_tournament_or_a_solo_match(night):
    await fill_up(night, night.sara)
    club = ClubNight(night)
    await club.start(2)
    assert club.thread_of(night.sara)
    assert hand_in(await night.run(night.sara, "solo"))


async def test_nobody_organises_in_every_channel(night):
    places = channels(night, MOST_TOURNAMENTS_EACH + 2)
    await night.at_once(*(night.sara.slash(each, "tournament new") for each in places))
    assert night.sql("SELECT COUNT(*) FROM tournaments") == [(MOST_TOURNAMENTS_EACH,)]
    assert "End one first" in refused(await night.run(night.sara, "tournament new"))
    assert "Organiser: Ali" in text(await night.run(night.ali, "tournament new"))
