"""The largest tournament still fits in its one message, and no name is a formula in its CSV."""

import csv
import io
from dataclasses import replace
from random import Random

import pytest

from bot.competitions.tournaments import steps
from bot.competitions.tournaments.tournament import (
    Entrant,
    Plan,
    Round,
    TableProgress,
    Tournament,
    TournamentView,
    Venue,
)
from bot.games.registry import GAMES
from bot.screens.language import speaking
from bot.screens.tournament.message import message, podium
from bot.screens.tournament.standings import download
from bot.tables.roster import Person
from bot.tables.setup import Channel, Setup

MOST_DESCRIPTION = 4096


def started(game, rounds):
    entrants = tuple(Entrant(n + 1, f"{n:03}" + "_" * 29) for n in range(120))
    setup = Setup(GAMES[game], GAMES[game].rules()).in_channel(Channel(1, 2))
    opened = Tournament(1, setup, Plan(rounds, seats=2), entrants, active_at=1.0)
    return steps.start(opened, 1.0, Person(1, ""), Random(0))


def after_a_round(tournament, places):
    for fixture in tournament.unreported:
        tournament = steps.report(tournament, 1.0, fixture, places, ())
    return tournament


@pytest.mark.parametrize("language", ["en", "hi"])
def test_sixty_tables_and_the_leaders(game, language):
    tournament = steps.keep_time(after_a_round(started(game, 2), (1, 2)), 100.0, Random(0))
    first, second = tournament.rounds
    opened = tuple(replace(each, venue=Venue(1, 2**63)) for each in second.sittings)
    tournament = replace(tournament, rounds=(first, Round(opened)))
    progress = dict.fromkeys(tournament.unreported, TableProgress(((0, 1),) * 9, paused=False))

    with speaking(language):
        text = message(TournamentView(tournament, progress), can_call=True).text

    assert text.count("<#") == 60
    assert len(text) <= MOST_DESCRIPTION


def test_a_podium_where_everyone_is_level(game):
    tournament = steps.keep_time(after_a_round(started(game, 1), (1, 1)), 100.0, Random(0))
    seats = len(tournament.rounds[-1].sittings[0].entrants)
    text = podium(after_a_round(tournament, (1,) * seats)).text
    assert text.count("🥇") == seats
    assert len(text) <= MOST_DESCRIPTION


def test_a_table_that_is_breaking_a_tie_says_so():
    tournament = started("satti", 1)
    setup = replace(tournament.setup, rules=GAMES["satti"].rules(deals=1, tie="extra"))
    opened = tuple(replace(each, venue=Venue(1, 2)) for each in tournament.rounds[0].sittings)
    tournament = replace(tournament, setup=setup, rounds=(Round(opened),))
    progress = dict.fromkeys(tournament.unreported, TableProgress(((3, 3),), paused=False))
    assert "Tie-break deal" in message(TournamentView(tournament, progress), can_call=True).text


def sheet_with(name, separator):
    """The CSV's rows, as a spreadsheet that splits at `separator` reads them."""
    tournament = after_a_round(started("satti", 1), (1, 2))
    first, *others = tournament.entrants
    tournament = replace(tournament, entrants=(replace(first, name=name), *others))
    text = download(tournament).attachment.data.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


@pytest.mark.parametrize("sign", "=+-@＝＋－＠")
@pytest.mark.parametrize(
    "before", ["", '"', "\u200b", "x;", "x;;", "x; ", 'x;"', 'x;" ', "x\t", "x\n", "x\r", "=x;"]
)
def test_no_cell_of_the_csv_is_a_formula_whatever_the_list_separator(before, sign):
    for separator in ",;\t":
        cells = [cell for row in sheet_with(f"{before}{sign}1+1", separator) for cell in row]
        assert any(f"{sign}1+1" in cell for cell in cells)
        assert not [cell for cell in cells if cell.lstrip(' "\u200b').startswith((sign, "="))]


@pytest.mark.parametrize("name", ["Anne-Marie", "a; b", "x;y=1", "Sara ;)", "me @ home", 'a, "b"'])
def test_a_name_that_starts_no_formula_is_unchanged_in_the_csv(name):
    assert name in [row[1] for row in sheet_with(name, ",")]
