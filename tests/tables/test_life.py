"""Random lives of a table of any kind, on a real database, checked after every step."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.competitions.daily.deals import Daily, date_at
from bot.competitions.tournaments import seating
from bot.competitions.tournaments.points import points_for
from bot.competitions.tournaments.tournament import Plan
from bot.games.cards import shuffled
from bot.games.game import Level
from bot.games.registry import GAMES
from bot.storage import schema
from bot.storage.competitions.dailies import Dailies
from bot.tables import lobby, play, seats
from bot.tables.clock import Deadline, Timing
from bot.tables.ending import Ending
from bot.tables.refusals import Denied
from bot.tables.result import result_of
from bot.tables.roster import Person, Status
from bot.tables.setup import Channel, Decks, Fixture, Setup, Stakes
from bot.tables.store import Shard
from bot.tables.views import view_on_turn
from tests.storage.club import ASHA, BILAL, GUILD, PEOPLE, Club

SHARD = Shard(0, 1)
MODERATOR = Person(1, "Moderator", moderator=True)
LENGTH = {"satti": {"deals": 3}, "satamataks": {"target": 150}}

people = st.sampled_from([*PEOPLE, MODERATOR])
private_setups = st.sampled_from(list(GAMES.values())).flatmap(
    lambda game: st.builds(
        Setup,
        game=st.just(game),
        rules=st.just(game.rules(**LENGTH[game.name])),
        decks=st.sampled_from([Decks(), Decks((shuffled(Random(1)),), seed=2**70)]),
        stakes=st.builds(Stakes, server=st.just(0), practice=st.booleans(), rated=st.booleans()),
        timing=st.builds(
            Timing,
            turn=st.sampled_from(["2m", "30s", "1d", "off"]),
            paced=st.booleans(),
            lobby_lapse=st.sampled_from([None, 1800]),
            lapse=st.sampled_from([3 * 86_400, 30 * 86_400]),
        ),
        auto_pass=st.booleans(),
    )
)


def shared(setup, counts_in):
    setup = setup.in_channel(Channel(GUILD, 7))
    return replace(setup, stakes=replace(setup.stakes, server=counts_in))


shared_setups = st.builds(shared, private_setups, st.sampled_from([GUILD, 0]))
setups = st.one_of(shared_setups, shared_setups, private_setups)
kinds = st.sampled_from(["as drawn", "rated", "rated", "tournament", "daily"])
in_lobby = precondition(lambda life: not life.table.match)
in_play = precondition(lambda life: life.table.running)
while_open = precondition(lambda life: not life.table.ending)


class Witness:
    """What happened at a table, noted as it happened and apart from the code under test."""

    def __init__(self):
        self.table = None
        self.chose, self.timed_out, self.saw_a_deal_out = set(), set(), set()
        self.paused_by, self.kickers = None, set()

    def note(self, table):
        if self.table and table.deals_finished > self.table.deals_finished:
            self.saw_a_deal_out.update(p.user for p in table.roster.people if p.attending)
        self.timed_out.update(player.user for player in table.roster.players if player.timeouts)
        self.table = table

    @property
    def no_shows(self):
        return self.timed_out - self.chose

    @property
    def finishers(self):
        return self.saw_a_deal_out - self.no_shows


class Life(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner = TemporaryDirectory(), asyncio.Runner()
        self.run, self.seen = self.runner.run, {}
        self.club = Club(self.run(schema.connect(str(Path(self.folder.name, "satti.db")))))
        self.witnesses, self.tables_opened = defaultdict(Witness), 0
        self.watch()

    def watch(self):
        self.club.tables.watch(lambda table: self.witnesses[table.id].note(table))

    @property
    def witness(self):
        return self.witnesses[self.table.id]

    def teardown(self):
        self.run(self.club.database.close())
        self.runner.close()
        self.folder.cleanup()

    def change(self, step, **arguments):
        """Anyone may try anything. A refusal must leave the table as it was."""
        self.club.now += 1
        with suppress(Denied):
            self.table = self.run(
                self.club.tables.change(self.table.id, partial(step, **arguments))
            )

    def serve_next_deadline(self):
        before = self.table
        for due in sorted(before.deadlines.values()):
            self.club.now = max(self.club.now, due)
            self.run(self.club.scheduler.serve(before))
            self.table = self.run(self.club.tables.get(before.id))
            if self.table.version > before.version:
                return
        raise AssertionError("every deadline passed, and nothing happened")

    @initialize(
        kind=kinds,
        setup=setups,
        count=st.integers(2, 3),
        computers=st.integers(0, 1),
        a_deal_in=st.booleans(),
    )
    def open(self, kind, setup, count, computers, a_deal_in):
        club, players = self.club, PEOPLE[:count]
        self.tables_opened += 1
        if kind in ("rated", "tournament"):
            timing = replace(setup.timing, lobby_lapse=None, paced=True)
            channel, computers = Channel(GUILD, 100 + self.tables_opened), 0
            setup = replace(setup, stakes=Stakes(), timing=timing).in_channel(channel)
        if kind == "tournament":
            organiser = Person(1000 + self.tables_opened, "Organiser")
            tournament = self.run(club.tournaments.open(setup, Plan(), organiser))
            setup = tournament.setup_at(Fixture(tournament.id, setup.channel, 1, 1), 7)
        if kind == "daily":
            daily = Daily.shuffled(date_at(club.now), setup.game, Random(0))
            daily = self.run(Dailies(club.database).agree_on(daily))
            setup, players, computers = daily.setup, PEOPLE[:1], daily.rivals
        self.table = self.run(club.tables.open(setup, players, computers))
        self.finish_deals(a_deal_in)

    @precondition(lambda life: life.table.ending)
    @rule(kind=kinds, setup=setups, count=st.integers(2, 3), a_deal_in=st.booleans())
    def open_another(self, kind, setup, count, a_deal_in):
        self.open(kind, setup, count, 0, a_deal_in)

    @while_open
    @rule(person=people, on=st.booleans())
    def choose_auto_play(self, person, on):
        self.run(self.club.people.prefer(person.id, {"auto_play": on}))

    @precondition(
        lambda life: life.table.ending and life.table.match and life.table.roster.company()
    )
    @rule()
    def rematch(self):
        setup, roster = self.table.setup, self.table.roster
        if setup.timing.lobby_lapse and setup.shared:
            host, *invited = roster.company().values()
            opening = self.club.tables.open(
                setup,
                [host],
                len(roster.computers),
                invited=invited,
                rematch_of=self.table.first_of_run,
            )
            self.table = self.run(opening)

    @while_open
    @rule(step=st.sampled_from([seats.join, seats.leave, seats.come_back]), person=people)
    def join_leave_or_return(self, step, person):
        self.change(step, person=person)

    @precondition(lambda life: life.table.match and not life.table.ending)
    @rule(leaver=people, hopefuls=st.lists(people, min_size=2, max_size=4))
    def one_leaves_and_several_want_the_seat(self, leaver, hopefuls):
        self.change(seats.leave, person=leaver)
        for person in hopefuls:
            self.change(seats.join, person=person)

    @while_open
    @rule(by=people, whom=people)
    def kick(self, by, whom):
        victim = self.table.match and self.table.roster.find(whom.id, Status.PRESENT)
        self.change(seats.kick, by=by, user=whom.id)
        if victim and self.table.roster.find(whom.id, Status.KICKED):
            self.witness.kickers.add(by.id)

    @while_open
    @rule(by=people, for_good=st.booleans())
    def pause(self, by, for_good):
        was_paused = self.table.clock.is_paused
        self.change(play.pause, by=by)
        if self.table.clock.is_paused and not was_paused:
            self.witness.paused_by = by.id
            if for_good:
                self.serve_next_deadline()

    @while_open
    @rule(step=st.sampled_from([play.resume, play.resume, play.end, play.play_on]), by=people)
    def resume_end_or_play_on(self, step, by):
        self.change(step, by=by)

    @while_open
    @rule(willing=st.lists(people, min_size=1, max_size=3))
    def agree_to_stop(self, willing):
        for person in willing:
            self.change(play.agree, by=person)

    @in_lobby
    @rule(step=st.sampled_from([lobby.start, lobby.add_computer, lobby.remove_computer]), by=people)
    def arrange(self, step, by):
        self.change(step, by=by)

    def one_move(self, table, now):
        move = table.setup.game.computers[Level.STEADY](view_on_turn(table), Random(0))
        if not table.awaited:
            return play.make_move(table, now, move)
        after = play.person_moves(table, now, Person(table.awaited, ""), move)
        self.witness.chose.add(table.awaited)
        return after

    def rest_of_deal(self, table, now):
        while table.turn is not None:
            table = self.one_move(table, now)
        return table

    @in_play
    @rule()
    def move(self):
        self.change(self.one_move)

    @in_play
    @rule(deals=st.sampled_from([1, 1, 3]))
    def finish_deals(self, deals):
        for _ in range(deals):
            if self.table.running:
                self.change(self.rest_of_deal)

    @while_open
    @rule(deadlines=st.integers(1, 8))
    def nobody_acts(self, deadlines):
        for _ in range(deadlines):
            if not self.table.ending:
                self.serve_next_deadline()

    @while_open
    @rule(down_for=st.sampled_from([10, 3600, 40 * 86_400]))
    def restart(self, down_for):
        before, stopped_at = self.table, self.club.now + 0.5
        self.run(self.club.matches.mark_alive(SHARD, stopped_at))
        self.club = Club(self.club.database)
        self.watch()
        self.club.now = stopped_at + down_for
        self.run(self.club.matches.give_back_downtime(SHARD, self.club.now))

        self.table = self.run(self.club.tables.get(before.id))
        assert (self.table.roster, self.table.match) == (before.roster, before.match)
        by_the_calendar = {Deadline.LAPSE} if before.setup.timing.closes_at else set()
        assert self.table.deadlines == {
            name: due + down_for * (name not in by_the_calendar)
            for name, due in before.deadlines.items()
        }

    @invariant()
    def an_open_table_has_a_deadline_in_the_database(self):
        rows = self.run(self.club.rows("deadlines"))
        assert {Deadline(name): due for _, name, due in rows} == self.table.deadlines
        assert bool(rows) == (self.table.ending is None)

    @invariant()
    def no_seat_is_doubled(self):
        staying = (Status.PRESENT, Status.AWAY, Status.WAITING)
        players = [player for player in self.table.roster.players if player.status in staying]
        users = [player.user for player in players if not player.computer]
        assert len({player.seat for player in players}) == len(players)
        assert len(set(users)) == len(users)

    @invariant()
    def an_open_table_has_one_host_unless_it_is_a_tournaments_or_has_no_people(self):
        roster = self.table.roster
        hosts = sum(player.host for player in roster.people)
        expected = 0 if self.table.setup.fixture or not roster.people else 1
        assert self.table.ending or hosts == expected

    @invariant()
    def nobody_has_seen_two_hands_in_one_deal(self):
        if self.table.turn is not None:
            for player in self.table.roster.people:
                key = self.table.id, self.table.deal_number, player.user
                assert self.seen.setdefault(key, player.seat) == player.seat

    @invariant()
    def the_records_have_the_places_of_the_result(self):
        result = result_of(self.table)
        sql = "SELECT user_id, place, won FROM results WHERE match_id = ?"
        stored = self.run(self.club.database.fetch(sql, self.table.id))
        people = [f for f in result if f.player.user and self.table.counts]
        on_record = [f for f in people if self.table.deals_finished or f.conceded]
        assert sorted(map(tuple, stored)) == sorted(
            (f.player.user, f.place, f.won) for f in on_record
        )

    def gains(self):
        """Each person's change of rating, and those who gained a win or any rating."""
        changes = {user: now - was for user, (was, now) in self.table.aftermath.ratings.items()}
        winners = {f.player.user for f in result_of(self.table) if f.won and f.player.user}
        return changes, winners | {user for user, change in changes.items() if change > 0}

    @invariant()
    def nobody_gains_anything_from_a_person_who_has_not_finished_a_deal(self):
        _changes, gainers = self.gains()
        finishers = self.witness.finishers
        against_computers = self.table.roster.computers and self.table.deals_finished
        for user in gainers:
            assert user not in self.witness.no_shows
            assert finishers - {user} or against_computers
        sql = "SELECT user_id FROM results WHERE match_id = ? AND won = 1 AND contested = 1"
        for (user,) in self.run(self.club.database.fetch(sql, self.table.id)):
            assert finishers - {user}

    @invariant()
    def nobody_escapes_a_loss_by_leaving_pausing_kicking_or_being_kicked(self):
        table, (changes, gainers) = self.table, self.gains()
        starters = [p for p in table.roster.sitters if p.from_deal == 1 and p.user]
        left = {p.user for p in table.roster.sitters if p.status is Status.LEFT}
        assert not left & gainers
        if table.ending is Ending.LAPSED and table.clock.is_paused:
            assert self.witness.paused_by not in gainers
        if not (table.match and table.rated and table.ending) or table.ending is Ending.CANCELLED:
            return
        kickers = self.witness.kickers if table.ending is not Ending.WON else set()
        assert not (table.ending is Ending.STOPPED and kickers & gainers)
        stayed = [p for p in starters if p.seated and p.seat != table.forfeit]
        stayed = [p for p in stayed if p.user not in left | kickers | self.witness.no_shows]
        if any(p.user in self.witness.chose for p in stayed):
            assert all(changes[p.user] < 0 for p in starters if p.user in left)
        if table.deals_finished:
            places = {f.player.user: f.place for f in result_of(table)}
            assert places.keys() >= {p.user for p in starters}
            lead = {p: table.setup.game.lead(table.match.totals, p.seat) for p in starters}
            for ahead in (p for p in stayed if p.user in self.witness.chose):
                behind = (p for p in starters if lead[p] < lead[ahead])
                assert all(places[p.user] > places[ahead.user] for p in behind)

    @precondition(lambda life: life.table.setup.fixture and life.table.ending)
    @invariant()
    def at_a_tournaments_table_whoever_did_not_play_gets_no_points(self):
        outcome, no_shows = seating.outcome(self.table), self.witness.no_shows
        assert len(outcome.places) == self.table.roster.seats
        for seat, place in enumerate(outcome.places):
            player = self.table.roster.at(seat)
            if not player.seated or player.user in no_shows:
                assert points_for(place, outcome.places, gone=seat in outcome.gone) == 0

    @precondition(lambda life: life.table.setup.daily)
    @invariant()
    def a_daily_has_a_lead_just_when_it_was_played_out(self):
        sql = "SELECT lead FROM attempts WHERE match_id = ?"
        [(lead,)] = self.run(self.club.database.fetch(sql, self.table.id))
        assert (lead is not None) == (self.table.ending is Ending.WON)

    @invariant()
    def a_reload_gives_the_same_table(self):
        assert self.run(self.club.matches.load(self.table.id)) == self.table


TestLife = Life.TestCase
TestLife.settings = settings(max_examples=30, stateful_step_count=40)


def bilal_never_moves(life):
    while life.table.running and life.table.roster.find(BILAL.id).attending:
        life.serve_next_deadline() if life.table.awaited == BILAL.id else life.move()


TROUBLES = {
    "a leaver": lambda life: life.change(seats.leave, person=BILAL),
    "two leavers": lambda life: [life.change(seats.leave, person=each) for each in PEOPLE[1:]],
    "a kick": lambda life: life.kick(MODERATOR if life.table.setup.fixture else ASHA, BILAL),
    "an absence": bilal_never_moves,
    "none": lambda life: None,
}
ENDINGS = {
    "played out": lambda life: life.finish_deals(3),
    "stopped": lambda life: life.agree_to_stop(PEOPLE),
    "ended": lambda life: life.change(play.end, by=ASHA),
    "left paused": lambda life: life.pause(ASHA, for_good=True),
}


@pytest.mark.parametrize("kind", ["rated", "tournament"])
@pytest.mark.parametrize("trouble", TROUBLES)
def test_the_principles_hold_for_each_trouble_and_each_ending(kind, trouble):
    """Random lives seldom put the two together."""
    life, satti = Life(), GAMES["satti"]
    setup = Setup(satti, satti.rules(deals=2)).in_channel(Channel(GUILD, 7))
    try:
        for ending, count, a_deal_in in product(ENDINGS.values(), (2, 3), (False, True)):
            life.open(kind, setup, count, 0, a_deal_in)
            TROUBLES[trouble](life)
            ending(life)
            life.change(play.end, by=MODERATOR)
            life.nobody_gains_anything_from_a_person_who_has_not_finished_a_deal()
            life.nobody_escapes_a_loss_by_leaving_pausing_kicking_or_being_kicked()
            life.the_records_have_the_places_of_the_result()
            if kind == "tournament":
                life.at_a_tournaments_table_whoever_did_not_play_gets_no_points()
    finally:
        life.teardown()
