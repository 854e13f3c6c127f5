"""A tournament in the room."""

from bot.app.tournaments import NewTournament
from bot.competitions.tournaments.points import standings
from bot.competitions.tournaments.tournament import tournament_view
from bot.games.registry import GAMES
from bot.screens.language import speaking
from bot.screens.tournament import answers, message
from bot.screens.tournament import standings as sheets
from bot.tables.setup import Channel
from tests.app.reader import Shown


class Club:
    """The tournament that was opened last."""

    def __init__(self, room):
        self._room = room
        self.people = [room.sara, room.ali, room.khala, room.dev]

    async def open(self, people=4, game="satti", length=None, **asked):
        """The first person organises. A match is as short as can be, unless it has a `length`."""
        room = self._room
        self.people += [room.person(f"Player{n}") for n in range(len(self.people), people)]
        del self.people[people:]
        length = length or ({"target": 50} if game == "satamataks" else {"deals": 1})
        asked = NewTournament(GAMES[game], length=length, **asked)
        self.id = (await room.app.tournaments.open(self.people[0], asked)).id
        for actor in self.people[1:]:
            await self.do("join", actor)

    async def start(self, people=4, **asked):
        """Returns the tables of the first round."""
        await self.open(people, **asked)
        await self.do("start", self.people[0])
        return await self.in_play()

    async def do(self, use_case, actor, *arguments):
        """Ask one of `app.tournaments` about this tournament, and wait for its tables to follow."""
        answer = await getattr(self._room.app.tournaments, use_case)(actor, self.id, *arguments)
        await self._room.settle()
        return answer

    async def finish_round(self):
        for table_id in await self.in_play():
            await self._room.finish_match(table_id)

    async def next_round(self):
        await self.finish_round()
        await self._room.wait(61)

    async def finish(self):
        for _ in range(12):
            if (await self.stored()).ending:
                return
            await self.next_round()
        raise AssertionError("the tournament is stuck")

    async def stored(self):
        return await self._room.parts.tournaments.get(self.id)

    async def in_play(self):
        """The round's tables that have not finished."""
        tournament = await self.stored()
        sittings = () if tournament.ending else tournament.unreported.values()
        return [sitting.venue.table for sitting in sittings if sitting.venue]

    async def seated_at(self, table_id):
        people = (await self._room.table(table_id)).roster.people
        return [self._room.actors[player.user] for player in people]

    async def table_of(self, actor):
        """The table in play at which they have a seat, if any."""
        seated = [each for each in await self.in_play() if actor in await self.seated_at(each)]
        return seated[0] if seated else None

    async def at(self, table_id, actor):
        """The actor, asking from that table's thread."""
        setup = (await self._room.table(table_id)).setup
        return self._room.inside(actor, Channel(setup.server, setup.channel, setup.seen_from))

    async def points(self):
        """By name, in the order of the standings."""
        return {line.entrant.name: line.points for line in standings(await self.stored())}

    async def message(self, can_call=False):
        tables = {each: await self._room.table(each) for each in await self.in_play()}
        view = tournament_view(await self.stored(), tables.get)
        with speaking(view.tournament.setup.language):
            return Shown(message.message(view, can_call=can_call))

    async def my_table(self, actor):
        tournament, kicked = await self.do("whereabouts", actor)
        return Shown(answers.whereabouts(tournament, actor.id, kicked=kicked))

    async def standings(self, actor, page=None):
        tournament, _person = await self.do("get", actor)
        referee = actor.manages(tournament.setup.server)
        return Shown(sheets.page(tournament, actor.id, page, referee=referee))
