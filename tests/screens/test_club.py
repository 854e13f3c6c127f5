"""The club's screens at their fullest, in each language: they fit Discord, and lose nobody."""

import re
from datetime import date

import pytest

from bot.competitions.calendar import zones
from bot.competitions.calendar.moments import MONTH
from bot.competitions.daily.attempts import DailyBoards
from bot.competitions.news import Calendar, Champions, Morning, Stoppage
from bot.competitions.seasons import SeasonBoard, Title
from bot.competitions.standings import Standing
from bot.games.registry import GAMES
from bot.screens import news
from bot.screens.language import speaking
from bot.screens.settings import server
from bot.screens.standings import dailies, seasons
from bot.screens.table.calls import Role
from tests.screens.limits import assert_fits

DAY, NOW, SATTI = date(2027, 9, 1), 1_800_000_000, GAMES["satti"]
LEVEL = [Standing(2**60 + n, f"{n:_>32}", "h" * 32, 100) for n in range(35)]


@pytest.fixture(params=["en", "hi"], autouse=True)
def language(request):
    with speaking(request.param):
        yield


def test_seasons_with_many_champions_over_many_years():
    titles = [Title("satti", DAY - n * MONTH, LEVEL) for n in range(40)]
    for page in range(3):
        for is_over in False, True:
            assert_fits(seasons.board(SATTI, SeasonBoard(DAY, is_over, LEVEL, titles, "UTC"), page))
        assert_fits(seasons.roll_of_honour(titles, SATTI, page))
    assert_fits(*news.screens(Champions(DAY, [Title(game, DAY, LEVEL) for game in GAMES])))


def test_full_boards_of_the_daily():
    assert_fits(*news.screens(Morning(DAY, dict.fromkeys(GAMES, LEVEL), 365)))
    for page in range(3):
        assert_fits(dailies.today_and_this_week(SATTI, DailyBoards(DAY, LEVEL, LEVEL, 9), page))


def test_a_servers_settings_with_every_stoppage():
    calendar = Calendar(2**60, zones.named("North Dakota New Salem", NOW))
    stoppages = [Stoppage(2**60, night, deleted) for night in (0, 1) for deleted in (0, 1)]
    assert_fits(server.sheet(calendar, stoppages, Role("r" * 100, notifies=False), NOW))
    assert_fits(server.which_zone(zones.search("America", NOW), NOW, 2**62, 2**62))


@pytest.mark.parametrize(("players", "rest"), [(10, []), (11, ["1"]), (35, ["25"])])
def test_the_morning_post_counts_those_whom_it_leaves_out(players, rest):
    [post] = news.screens(Morning(DAY, {"satti": LEVEL[:players]}, 0))
    assert re.findall(r"(?m)^\*[^*\d]*(\d+)[^*\d]*\*$", post.text) == rest


def test_a_past_season_is_paged_and_shared_as_itself():
    board = seasons.board(SATTI, SeasonBoard(DAY, True, LEVEL, [], "UTC"), 1)
    assert [each.action for each in board.rows[0]] == [f"season:satti:{DAY}:{n}" for n in (0, 2)]
    assert board.rows[-1][-1].action == f"share_season:satti:{DAY}:1"
