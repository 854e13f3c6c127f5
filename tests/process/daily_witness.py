"""A witness who plays the daily. All of them choose alike, so all must meet the same replies."""

from bot.competitions.daily.deals import SEAT
from bot.storage.tables.matches import Matches
from tests.process.solo_witness import SoloWitness


class DailyWitness(SoloWitness):
    plays = "daily"

    async def check(self):
        table = await super().check()
        await self._check_attempt(table)
        await self._check_against_the_first(table)
        return table

    async def _check_attempt(self, table):
        lead = table.setup.game.lead(table.match.totals, SEAT) if table.ending else None
        sql = "SELECT match_id, lead FROM attempts WHERE user_id = ?"
        assert await self.host.fetch(sql, self.people[0].id) == [(table.id, lead)]

    async def _check_against_the_first(self, table):
        sql = "SELECT MIN(match_id) FROM attempts WHERE day = ? AND game = ?"
        [(earliest,)] = await self.host.fetch(sql, str(table.setup.daily), table.setup.game.name)
        async with self.host.looking() as database:
            first = await Matches(database).load(earliest)
        assert table.setup.decks == first.setup.decks, "two people were dealt different cards"
        for ours, theirs in zip(table.match.log, first.match.log, strict=False):
            both = min(len(ours.moves), len(theirs.moves))
            assert ours.moves[:both] == theirs.moves[:both], "the same moves met other replies"
