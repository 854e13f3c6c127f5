"""Witnesses of whom some play on the page, while one more person watches there."""

from collections import Counter, defaultdict
from functools import partial
from itertools import cycle

from bot.games.cards import codes
from bot.tables import admission
from bot.tables.views import player_view
from tests.process.host import TIMEOUT
from tests.process.witness import Witnesses
from tests.standin.page import Page
from tests.standin.player import Move, Turn


class PageWitnesses(Witnesses):
    """The rest play in their DMs. A turn on the page has its scene in place of a screen."""

    plays = "page"

    def __init__(self, host, channel, people):
        super().__init__(host, channel, people)
        self.pages = {}
        self.watcher = channel.guild.add_person("Watcher")
        self._sent = defaultdict(set)
        self._scenes = defaultdict(list)

    @classmethod
    async def sit_down(cls, host, game, *, pages=1, sites=None, tls=True, **options):
        """The last `pages` people open the page, through each of `sites` in turn."""
        party = await super().sit_down(host, game, **options)
        await party.check()
        board, sites = party._embeds()[-1], cycle(sites or host.sites)
        for person in *party.people[-pages:], party.watcher:
            page = party.pages[person] = Page(person, through=next(sites), tls=tls)
            page.watchers.append(partial(party._note, person))
            await page.open(board, TIMEOUT)
            assert page.is_current, page.latest["shut"]
        return party

    async def aclose(self):
        for page in self.pages.values():
            await page.close()

    def check_moves(self, table):
        super().check_moves(table)
        for (person, stamp), written in self._moves_in(table).items():
            if person in self.pages:
                assert written in self._sent[person, stamp], f"no page sent {written} at {stamp}"

    async def check(self):
        table = await super().check()
        for person in self.pages:
            self._check_scenes(table, person)
        return table

    def _note(self, person, message):
        if message["type"] == "scene":
            self._scenes[person].append(message)

    def _check_scenes(self, table, person):
        """Each scene that their socket has had is of a stored state, and has their hand alone."""
        seat = None if person is self.watcher else admission.seat_of(table, person.id)
        hands, scenes = _hands_of(table, seat), self._scenes[person]
        versions = [scene["version"] for scene in scenes]
        assert versions == sorted(versions), "the table went back"
        for scene in scenes:
            you = scene["you"]
            assert you["seat"] == seat
            assert not any(each["hand"] for each in scene["table"]["seats"])
            if seat is None or scene["over"]:
                assert (you["hand"], you["turn"]) == (None, None)
            else:
                assert Counter(you["hand"]["cards"]) == hands[you["stamp"]], "another's hand"

    async def _check_screens(self):
        table = await super()._check_screens()
        for person, page in self.pages.items():
            assert page.is_current, f"{person.name}'s page is not connected: {page.latest.keys()}"
            assert page.scene["version"] == table.version, f"{person.name}'s page is behind"
            assert page.scene["over"] == bool(table.ending)
            assert bool(page.moves) == (table.awaited == person.id)
        return table

    def _check_own_screen(self, table, person):
        if person not in self.pages:
            super()._check_own_screen(table, person)
        elif not table.ending:
            assert self.pages[person].stamp == player_view(table, person.id).stamp

    async def _make(self, turn, by, within):
        if (page := self.pages.get(turn.person)) is None:
            return await super()._make(turn, by, within)
        written = page.moves[0]
        self._sent[turn.person, turn.stamp].add(written)
        return Move(turn, written, None, await page.move(written, within))

    async def _repeat(self, table, person, stamp):
        if (page := self.pages.get(person)) is None:
            await super()._repeat(table, person, stamp)
        else:
            assert not await page.move(self.confirmed[person, stamp], TIMEOUT, stamp=stamp)
            assert "refused" in page.latest

    def _places(self, by):
        return [*super()._places(by), *self.pages.values()]

    def _screens(self, by):
        return {p: screen for p, screen in super()._screens(by).items() if p not in self.pages}

    def _offered(self, by):
        for person, page in self.pages.items():
            if page.is_current and page.moves:
                return Turn(person, page.scene, page.stamp)
        return super()._offered(by)

    def _over(self, by):
        return any(page.scene["over"] for page in self.pages.values())


def _hands_of(table, seat):
    """What a seat held at each of its stamps, as only its own moves change that."""
    hands = {}
    for index in range(len(table.match.log) if seat is not None else 0):
        made = 0
        for position in table.match.positions(index):
            hands[f"{index + 1}.{made}"] = Counter(codes(position.hands[seat]))
            made += position.turn == seat
    return hands
