"""Players who remember what they were told, and hold the database and their screens to it."""

import math
import re
from collections import Counter
from contextlib import suppress
from copy import copy

from bot.tables import admission
from bot.tables.ending import Ending
from bot.tables.views import Views, player_view
from cogs.delivery.live.screens import public_screen
from tests.plain import plain
from tests.process.host import TIMEOUT, eventually
from tests.standin.player import By, Party, tap, text_of

CARD = r"(?:10|[2-9AJQK])[♠♥♣♦]"


class Witnesses(Party):
    """A move is known by its person and stamp: the deal, and how many they had made in it."""

    usually = By.DM
    plays = "shared"

    def __init__(self, host, channel, people):
        super().__init__(channel, people)
        self.host = host
        self.offered = {}
        self.confirmed = {}

    @classmethod
    async def sit_down(cls, host, game, *, guild=None, people=3, **options):
        """Deal a match, in a new channel, to people who have never played before."""
        guild = guild or host.discord.add_guild()
        names = ("Asha", "Bilal", "Chanda")[:people]
        party = cls(host, guild.add_channel(), [guild.add_person(name) for name in names])
        # Typed, because on a busy machine the lobby and its buttons can come after the answer.
        first, *others = party.people
        await first.run(f"{game} new", party.channel, **options).reply(TIMEOUT)
        for person, verb in (*((other, "join") for other in others), (first, "start")):
            party.panels[person] = await person.run(f"{game} {verb}", party.channel).reply(TIMEOUT)
        return party

    async def turn(self, by=None, within=TIMEOUT):
        if turn := await super().turn(by or self.usually, within):
            self.offered[turn.person, turn.stamp] = copy(turn.screen)
        return turn

    async def move(self, by=None, within=TIMEOUT):
        move = await super().move(by or self.usually, within)
        if move and move.confirmed:
            self.confirmed[move.turn.person, move.turn.stamp] = move.written
        return move

    async def play(self, moves, by=None):
        """Make this many moves, or as many as the match has left. Each must be confirmed."""
        for _ in range(moves):
            move = await self.move(by)
            if move is None:
                return
            assert move.confirmed

    async def keep_trying(self, moves=math.inf, within=TIMEOUT):
        """Play as people do in a storm: what gets no answer is tried again.

        A deal's last card is tapped twice, so that the second tap meets the next deal's DM.
        """
        enough = len(self.confirmed) + moves
        while len(self.confirmed) < enough:
            with suppress(TimeoutError):
                move = await self.move(within=within)
                if move is None:
                    return
                turn = move.turn
                in_dm = turn.screen in turn.person.dm.messages[-2:]
                if move.confirmed and in_dm and text_of(turn.screen).startswith("Result"):
                    tap(turn._replace(screen=self.offered[turn.person, turn.stamp]), move.written)

    def turn_back(self, confirmed):
        """Forget all moves but these, as a restored backup has."""
        self.confirmed = confirmed
        self._spent.clear()

    async def table(self):
        return await self.host.table_in(self.channel)

    async def check(self):
        """Everything that must be true once the bot has been left alone. Returns the table."""
        table = await eventually(self._check_screens)
        self.check_moves(table)
        self.check_no_hand_is_public()
        await self._check_scores(table)
        return table

    async def check_old_buttons(self):
        """The table's button still answers, and one that has made its move makes no other."""
        before = self._moves_in(table := await self.table())
        if table.setup.shared and not table.ending:
            host = self.people[0]
            asked = host.click(self._embeds()[-1], "My hand")
            self.panels[host] = await asked.private_reply(TIMEOUT)
        if self.confirmed:
            await self._repeat(table, *next(reversed(self.confirmed)))
        assert self._moves_in(await self.table()) == before, "an old button made a move"

    def check_moves(self, table):
        stored = self._moves_in(table)
        lost = self.confirmed.items() - stored.items()
        assert not lost, f"confirmed, but not in the database: {lost}"
        unasked = stored.keys() - self.offered.keys()
        assert not unasked, f"in the database, but nobody made them: {unasked}"

    def check_no_hand_is_public(self):
        assert not [each for each in self.channel.messages if "**Your hand**" in text_of(each)]

    async def _repeat(self, table, person, stamp):
        screen = self.offered[person, stamp]
        used = f"move:{table.id}:{stamp}:{self.confirmed[person, stamp]}"
        if any(control["custom_id"] == used for control in screen.controls):
            self.panels[person] = await person.click(screen, used).reply(TIMEOUT)

    async def _check_scores(self, table):
        sql = "SELECT deal, seat, points FROM scores WHERE match_id = ? ORDER BY deal, seat"
        assert await self.host.fetch(sql, table.id) == [
            (deal, seat, points)
            for deal, scores in enumerate(table.match.scores, 1)
            for seat, points in enumerate(scores)
        ]
        for person in self.people:
            total = table.match.totals[admission.seat_of(table, person.id)]
            results = await self.host.fetch(
                "SELECT total FROM results WHERE user_id = ?", person.id
            )
            rated = await self.host.fetch(
                "SELECT matches FROM ratings WHERE user_id = ?", person.id
            )
            assert results == ([(total,)] if table.ending and table.setup.stakes.server else [])
            assert rated == ([(1,)] if table.ending and table.rated else [])

    async def _check_screens(self):
        table = await self.table()
        assert table.awaited or table.ending, "a computer has yet to move"
        assert self._embeds(), "the table is not in its channel"
        *results, live = (message.embeds[0] for message in self._embeds())
        titles = [result["title"] for result in results]
        # The result of the deal that wins a match is part of the final message.
        apart = table.deals_finished - (table.ending is Ending.WON)
        assert len(set(titles)) == len(titles) == apart, titles
        assert all(title.startswith("Result") for title in titles), titles
        wanted = public_screen(Views(table), embeds=True, files=True)
        shown = live["title"], plain(live["description"])
        assert shown == (wanted.title, plain(wanted.text)), (shown, wanted.text)
        for person in self.people:
            self._check_own_screen(table, person)
        return table

    def _check_own_screen(self, table, person):
        if person.accepts_dms:
            assert 0 < len(person.dm.messages) <= table.deal_number, "one DM for each deal"
            check_panel(table, person, person.dm.messages[-1])

    def _embeds(self):
        return [message for message in self.channel.messages if message.embeds]

    def _moves_in(self, table):
        """The people's moves in the stored log."""
        people = {admission.seat_of(table, person.id): person for person in self.people}
        moves = {}
        for index, log in enumerate(table.match.log):
            made = Counter()
            for position, move in zip(table.match.positions(index), log.moves, strict=False):
                if person := people.get(position.turn):
                    moves[person, f"{index + 1}.{made[person]}"] = table.setup.game.write_move(move)
                    made[person] += 1
        return moves


def check_panel(table, person, panel):
    title, text = panel.embeds[0]["title"], plain(panel.embeds[0]["description"])
    if table.ending:
        assert title.endswith("Match over"), title
        return
    view = player_view(table, person.id)
    _, _, hand = text.partition("**Your hand**")
    shown = re.findall(CARD, hand.partition("\n\n")[0])
    assert set(shown) == set(map(str, view.own.hand)), "it shows its own player's hand"
    assert title.startswith("Your turn") == (table.awaited == person.id), title
    if table.awaited == person.id:
        assert f":{table.id}:{view.stamp}" in panel.controls[0]["custom_id"]
