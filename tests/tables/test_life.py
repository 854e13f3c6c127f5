"""Random lives of a table of any kind, on a real database, checked after every step."""

import asyncio
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.games.cards import shuffled
from bot.games.game import Level
from bot.games.registry import GAMES
from bot.storage import schema
from bot.tables import lobby, play, seats
from bot.tables.clock import Deadline, Timing
from bot.tables.refusals import Denied
from bot.tables.result import result_of
from bot.tables.roster import Person, Status
from bot.tables.setup import PRIVATE, Decks, Place, Setup, Stakes
from bot.tables.store import Shard
from bot.tables.views import view_on_turn
from tests.storage.club import GUILD, PEOPLE, Club, rest_of_deal

SHARD = Shard(0, 1)
MODERATOR = Person(1, "Moderator", moderator=True)
LENGTH = {"satti": {"deals": 3}, "satamataks": {"target": 150}}

people = st.sampled_from([*PEOPLE, MODERATOR])
setups = st.sampled_from(list(GAMES.values())).flatmap(
    lambda game: st.builds(
        Setup,
        place=st.sampled_from([Place(GUILD, 7), Place(GUILD, 7), PRIVATE]),
        game=st.just(game),
        rules=st.just(game.rules(**LENGTH[game.name])),
        decks=st.sampled_from([Decks(), Decks((shuffled(Random(1)),), seed=2**70)]),
        stakes=st.builds(Stakes, counts=st.booleans(), practice=st.booleans()),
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
in_lobby = precondition(lambda life: not life.table.match)
in_play = precondition(lambda life: life.table.running)
while_open = precondition(lambda life: not life.table.ending)


class Life(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner = TemporaryDirectory(), asyncio.Runner()
        self.run, self.seen = self.runner.run, {}
        self.club = Club(self.run(schema.connect(str(Path(self.folder.name, "satti.db")))))

    def teardown(self):
        self.run(self.club.database.close())
        self.runner.close()
        self.folder.cleanup()

    def change(self, step, **arguments):
        """Anyone may try anything. A refusal must leave the table as it was."""
        self.club.now += 1
        with suppress(Denied):
            self.table = self.run(self.club.hall.change(self.table.id, partial(step, **arguments)))

    def serve_next_deadline(self):
        before = self.table
        for due in sorted(before.deadlines.values()):
            self.club.now = max(self.club.now, due)
            self.run(self.club.timekeeper.serve(before))
            self.table = self.run(self.club.hall.get(before.id))
            if self.table.version > before.version:
                return
        raise AssertionError("every deadline passed, and nothing happened")

    @initialize(setup=setups, count=st.integers(2, 3), computers=st.integers(0, 1))
    def open(self, setup, count, computers):
        self.table = self.run(self.club.hall.open(setup, PEOPLE[:count], computers))

    @precondition(lambda life: life.table.ending)
    @rule()
    def open_again(self):
        self.open(self.table.setup, count=3, computers=0)

    @precondition(
        lambda life: life.table.ending and life.table.match and life.table.roster.company()
    )
    @rule()
    def rematch(self):
        setup, roster = self.table.setup, self.table.roster
        if setup.timing.lobby_lapse:
            host, *invited = roster.company().values()
            opening = self.club.hall.open(setup, [host], len(roster.computers), invited=invited)
            self.table = self.run(opening)

    @rule(step=st.sampled_from([seats.join, seats.leave, seats.come_back]), person=people)
    def join_leave_or_return(self, step, person):
        self.change(step, person=person)

    @precondition(lambda life: life.table.match and not life.table.ending)
    @rule(leaver=people, hopefuls=st.lists(people, min_size=2, max_size=4))
    def one_leaves_and_several_want_the_seat(self, leaver, hopefuls):
        self.change(seats.leave, person=leaver)
        for person in hopefuls:
            self.change(seats.join, person=person)

    @rule(by=people, whom=people)
    def kick(self, by, whom):
        self.change(seats.kick, by=by, user=whom.id)

    @rule(step=st.sampled_from([play.pause, play.resume, play.resume, play.end]), by=people)
    def pause_resume_or_end(self, step, by):
        self.change(step, by=by)

    @in_lobby
    @rule(step=st.sampled_from([lobby.start, lobby.add_computer, lobby.remove_computer]), by=people)
    def arrange(self, step, by):
        self.change(step, by=by)

    @in_play
    @rule()
    def move(self):
        move = self.table.setup.game.computers[Level.STEADY](view_on_turn(self.table), Random(0))
        self.change(play.person_moves, by=Person(self.table.awaited or 0, ""), move=move)

    @in_play
    @rule()
    def finish_deal(self):
        self.change(rest_of_deal)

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
        self.club.now = stopped_at + down_for
        self.run(self.club.matches.give_back_downtime(SHARD, self.club.now))

        self.table = self.run(self.club.hall.get(before.id))
        assert (self.table.roster, self.table.match) == (before.roster, before.match)
        assert self.table.deadlines == {
            name: due + down_for for name, due in before.deadlines.items()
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
    def an_open_table_has_one_host_unless_it_is_being_played_out_for_a_substitute(self):
        roster = self.table.roster
        hosts = sum(player.host for player in roster.people)
        assert self.table.ending or hosts == 1 or (roster.waiting and not roster.people)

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
        on_record = [f for f in result if f.player.user and f.player.status is not Status.KICKED]
        expected = [(f.player.user, f.place, f.won) for f in on_record if self.table.counts]
        assert sorted(map(tuple, stored)) == sorted(expected)
        walkers = {p.user for p in self.table.roster.players if p.status is Status.LEFT}
        assert not any(finisher.won for finisher in result if finisher.player.user in walkers)

    @invariant()
    def a_reload_gives_the_same_table(self):
        assert self.run(self.club.matches.load(self.table.id)) == self.table


TestLife = Life.TestCase
TestLife.settings = settings(max_examples=25, stateful_step_count=40)
