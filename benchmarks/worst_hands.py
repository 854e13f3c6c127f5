"""The longest that each kind of work holds the event loop: python -m benchmarks.worst_hands

Times are CPU times, so other work on the machine disturbs them little.
"""

import argparse
import asyncio
import gc
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import AsyncMock

from benchmarks import hard_positions, pictures
from benchmarks.digging import never_takes
from benchmarks.holds import Holds
from bot.app.actor import Actor
from bot.app.boards import Boards
from bot.app.coach import Coach
from bot.app.parts import Parts, Stored
from bot.app.records import Records
from bot.app.studies import Studies
from bot.competitions.tournaments import steps
from bot.competitions.tournaments.points import standings
from bot.competitions.tournaments.tournament import (
    MOST_ENTRANTS,
    MOST_ROUNDS,
    Entrant,
    Plan,
    Tournament,
)
from bot.games.cards import shuffled
from bot.games.game import Level, moves_in
from bot.games.match import Match
from bot.games.reading import read
from bot.games.record import record_of
from bot.games.review import Review
from bot.games.satamataks import SATAMATAKS, typed
from bot.games.satamataks.deal import Deal
from bot.games.satamataks.moves import Dig, Discard, Draw, LayDown, LayOff
from bot.games.satamataks.rules import MAX_DEALS, Rules
from bot.games.satamataks.typed_digs import read_dig
from bot.games.satamataks.typed_lay_offs import lay_off_meant, read_lay_off
from bot.games.satti import SATTI
from bot.games.satti.views import card_meant
from bot.screens.art import chart
from bot.screens.game import Controls, Look, screens_of
from bot.screens.records import history, review
from bot.screens.satamataks import drawing as satamataks_drawing
from bot.screens.satti import drawing as satti_drawing
from bot.screens.screen import Picture, Public
from bot.screens.table import hints
from bot.screens.tournament import standings as standings_screens
from bot.storage import schema
from bot.tables import lobby, play
from bot.tables.roster import Person
from bot.tables.setup import Channel, Setup
from bot.tables.table import Table
from bot.tables.views import past_position, player_view, view_on_turn
from cogs import moves
from cogs.delivery.transport.renderer import MessageRenderer
from tests.games.satamataks.positions import stall
from tests.storage.club import ASHA, BILAL, Club

_NAMES = ("Asha", "Bilal", "Chanda", "Dev", "Esha", "Farid", "Gita", "Hari")
_PEOPLE = [Person(number, name) for number, name in enumerate(_NAMES, 1)]
_PLAIN_TABLES = [(rules, 2) for rules in hard_positions.RULES]
_FAMILY_TABLES = [(hard_positions.FAMILY, seats) for seats in (2, 5, 8)]
_COMMANDS = {
    "/draw": (Dig, lambda view, text: typed.draw_meant(view, Draw.DISCARD, *read_dig(text))),
    "/meld": (LayDown, lambda view, text: typed.meld_meant(view, read(text))),
    "/layoff": (LayOff, lambda view, text: lay_off_meant(view, read_lay_off(text))),
    "/discard": (Discard, lambda view, text: typed.discard_meant(view, read(text))),
}


def table_at(deal: Deal) -> Table:
    """A table whose log is not that of its deal, so it cannot be stored."""
    setup = Setup(SATAMATAKS, deal.table.rules).in_channel(Channel(1, 1))
    people = _PEOPLE[: len(deal.hands)]
    table = lobby.open_table(1, setup, people, 0, 0, None)
    match = Match(SATAMATAKS, setup.rules, len(people))
    return replace(table, match=replace(match.dealt(0, match.cards), deal=deal))


def type_a_move(table: Table, meaning: Callable, text: str) -> None:
    person = Person(table.awaited, "")
    seat = player_view(table, person.id)
    for move in moves_in(moves.meant_by(lambda view: meaning(view, text), seat)):
        table = play.person_moves(table, 0, person, move)


def draw_panel(game, view, draft: tuple[str, ...]) -> None:
    screens, look = screens_of(game), Look(four_colour=True, names=_NAMES)
    screens.hand(view, look)
    screens.layout(view.public)
    picture = screens.panel(view, Controls(1, "1.1", draft), look).picture
    # A slow one is drawn in a thread, which the chart below measures.
    if not picture.slow:
        picture.draw()


def rummy(holds: Holds, deals: list[Deal], rng: Random) -> None:
    for deal in deals:
        table, view = table_at(deal), deal.view(deal.turn)
        # The others are chosen in a thread, which the whole turns below measure.
        for level in () if SATAMATAKS.slow_to_choose(view) else (Level.RANDOM, Level.STEADY):
            holds.time(f"{level}'s choice", partial(SATAMATAKS.computers[level], view, rng))
        holds.time("the forced-move check", lambda table=table: replace(table).only_move)
        for text in hard_positions.texts_for(view, rng):
            for command, (kind, meaning) in _COMMANDS.items():
                if (kind is Dig) != view.public.has_drawn:
                    holds.time(f"{command}, sent", partial(type_a_move, table, meaning, text))
        picked = [card.code for card in (*view.public.discards[:1], *view.hand[:13])]
        drafts = ("table", *picked), ("table", "JK"), ("dig", *picked), ("discard", picked[-1])
        for draft in (), ("table",), *drafts:
            work = partial(draw_panel, SATAMATAKS, view, draft)
            holds.time("a panel, with sprites yet to draw", work, cold=True)
            holds.time("a panel", work)
        holds.time("wording a hint", partial(hints.hint, SATAMATAKS, SATAMATAKS.advise(view, rng)))


def satti(holds: Holds, rng: Random) -> None:
    deal = SATTI.deal(SATTI.rules(), 2, 0, shuffled(rng))
    while deal.turn is not None:
        view = deal.view(deal.turn)
        holds.time(
            "a panel, with sprites yet to draw", partial(draw_panel, SATTI, view, ()), cold=True
        )
        holds.time("steady's choice", partial(SATTI.computers[Level.STEADY], view, rng))
        for text in hard_positions.LONG_TEXTS:
            holds.time("/play, sent", lambda view=view, text=text: card_meant(view, read(text)))
        deal = deal.after(rng.choice(SATTI.legal(view)))


def playing(player: Callable, rng: Random, until: Callable[[Table], bool]) -> Callable:
    """A step in which everyone plays as `player` does, to the end of the deal at most."""

    def step(table: Table, now: float) -> Table:
        while table.turn is not None and not until(table):
            table = play.make_move(table, now, player(view_on_turn(table), rng))
        return table

    return step


def has_a_full_pile(table: Table) -> bool:
    view = view_on_turn(table)
    return view.public.stock < 4 and not view.public.has_drawn


async def turns(holds: Holds, club: Club, rng: Random, count: int) -> None:
    tables = _PLAIN_TABLES + _FAMILY_TABLES
    for number in range(1, count * len(tables) + 1):
        rules, seats = tables[number % len(tables)]
        setup = Setup(SATAMATAKS, rules).in_channel(Channel(1, number))
        table = await club.tables.open(setup, [ASHA, BILAL], computers=seats - 2)
        await club.tables.change(table.id, partial(lobby.start, by=ASHA))
        await club.tables.change(table.id, playing(never_takes, rng, has_a_full_pile))
        timeout = club.tables.change(table.id, partial(play.time_out, rng=rng))
        await holds.watch("a turn that has timed out", timeout)

        person = Person(number, "Solo")
        table = await club.tables.open(setup.for_one(), [person], computers=seats - 1)
        hoarding = playing(never_takes, rng, lambda t: has_a_full_pile(t) and not t.awaited)
        played = hoarding(table, club.now)
        replies = club.tables.change(table.id, lambda _table, _now, played=played: played)
        await holds.watch("the computer's replies in a solo match", replies)


async def looking_back(holds: Holds, club: Club, rng: Random, player: Callable, deals: int) -> None:
    # Five players with jokers have the largest stock.
    setup = Setup(SATAMATAKS, Rules(target=2000, jokers=True)).in_channel(Channel(2, 10**6 + deals))
    table = await club.tables.open(setup, [ASHA, *_PEOPLE[1:5]])
    await club.tables.change(table.id, partial(lobby.start, by=ASHA))

    def step(table: Table, now: float) -> Table:
        while table.turn is not None:
            move = player(view_on_turn(table), rng)
            table = play.person_moves(table, now, Person(table.awaited, ""), move)
        return table

    for _ in range(deals):
        table = await club.tables.change(table.id, step)
    holds.time("the result of the last deal", partial(past_position, table, deals))
    loaded = await club.matches.load(table.id)
    holds.time("that result, just after loading", partial(past_position, loaded, deals))
    holds.time("the record", lambda: record_of(table.match, _NAMES[:5]).model_dump_json())
    table = await club.tables.change(
        table.id, playing(player, rng, lambda t: not t.match.deal.stock)
    )
    await holds.watch("loading the table", club.matches.load(table.id))

    study = AsyncMock(return_value=Review(choices=0, losses=None, mistakes=[]))
    pool, actor = SimpleNamespace(study=study), Actor(ASHA, Channel(2, setup.channel), AsyncMock())
    stored = Stored(club.database, lambda: club.now)
    parts = Parts(stored, club.tables, None, club.tournaments, None, pool, None, rng)

    async def replay() -> None:
        history.replay(
            await Records(parts, Boards(parts)).replay(actor, table.id, 1, 10**6), Look()
        )

    async def reviewed() -> None:
        review.summary(await Coach(parts, Studies(parts)).review(actor, table.id, deals), actor.id)

    await holds.watch("a step of a replay", replay())
    await holds.watch("/review", reviewed())


async def requests(holds: Holds, rng: Random, count: int) -> None:
    with TemporaryDirectory() as folder:
        database = await schema.connect(f"{folder}/satti.db")
        try:
            club = Club(database)
            await turns(holds, club, rng, count)
            holds.report("Whole turns at a pile that nobody has touched")
            await looking_back(holds, club, rng, stall, 1)
            holds.report("The longest deal that the rules allow")
            await looking_back(holds, club, rng, SATAMATAKS.computers[Level.RANDOM], MAX_DEALS // 2)
            totals = Picture("", pictures.chart(rng, 50, 10), slow=True)
            final = MessageRenderer().render(Public("", title="Match over", picture=totals))
            await holds.watch("a chart of 50 deals for 10", final)
            holds.report(f"A match of {MAX_DEALS // 2} deals")
            for seats, tied in (2, False), (4, False), (10, False), (10, True):
                await tournament(holds, club, rng, seats, tied=tied)
            holds.report(f"A tournament of {MOST_ENTRANTS} over {MOST_ROUNDS} rounds")
        finally:
            await database.close()


async def tournament(holds: Holds, club: Club, rng: Random, seats: int, *, tied: bool) -> None:
    events, setup = (
        club.tournaments,
        Setup(SATTI, SATTI.rules()).in_channel(Channel(1, 2 * seats + tied)),
    )
    event = await events.open(setup, Plan(MOST_ROUNDS, seats=seats), ASHA)
    crowd = (*event.entrants, *(Entrant(n, f"Player {n}") for n in range(1, MOST_ENTRANTS)))
    await events.change(event.id, lambda event, _now: replace(event, entrants=crowd))

    def play_the_round(event: Tournament, now: float) -> Tournament:
        for fixture, sitting in event.unreported.items():
            places = (1,) * seats if tied else rng.sample(range(1, seats + 1), seats)
            event = steps.report(event, now, fixture, places[: len(sitting.entrants)], ())
        return event

    for _ in range(MOST_ROUNDS):
        draw = events.change(event.id, partial(steps.start, by=ASHA, rng=rng), slow=True)
        await holds.watch("drawing and storing a round", draw)
        event = await events.change(event.id, play_the_round)
    holds.time("the standings", partial(standings, event))
    holds.time("a page of them", partial(standings_screens.page, event, 1, None, referee=False))
    holds.time("their CSV", partial(standings_screens.download, event))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.worst_hands", description=__doc__)
    parser.add_argument("--rounds", type=int, default=2, help="how much to search")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    holds, rng = Holds(), Random(args.seed)
    plain = [
        *hard_positions.built(rng, args.rounds),
        *hard_positions.hoarded(rng, _PLAIN_TABLES * args.rounds),
    ]
    with_jokers = [
        *hard_positions.built_with_jokers(rng, args.rounds),
        *hard_positions.hoarded(rng, _FAMILY_TABLES * args.rounds),
    ]
    # As the bot does when it starts.
    for art in chart, satamataks_drawing, satti_drawing:
        art.prepare()
    gc.freeze()

    for kind, deals in ("one pack", plain), ("jokers", with_jokers):
        rummy(holds, deals, rng)
        holds.report(f"Satamataks with {kind}, the worst of {len(deals)} positions")
    satti(holds, rng)
    holds.report("Satti, with 26 cards each")
    asyncio.run(requests(holds, rng, args.rounds))


if __name__ == "__main__":
    main()
