"""Each date's cards and par."""

from datetime import date

from bot.competitions.daily.deals import SEAT, Daily
from bot.games.game import AnyGame
from bot.games.match import Match
from bot.games.record import read_record, record_of, referee
from bot.storage.database import Repository
from bot.storage.tables.setups import deck_from, text_of
from bot.tables.setup import Decks


class Dailies(Repository):
    """Stores each date's decks and par, as a `DailyStore`."""

    async def get(self, day: date, game: AnyGame) -> Daily | None:
        sql = "SELECT decks, seed, expert FROM dailies WHERE day = ? AND game = ?"
        for decks, seed, record in await self._database.fetch(sql, str(day), game.name):
            given = tuple(map(deck_from, decks.splitlines()))
            expert = referee(read_record(record.encode())) if record else None
            return Daily(day, game, Decks(given, seed, only=True), expert)
        return None

    async def agree_on(self, daily: Daily) -> Daily:
        sql = """
            INSERT INTO dailies (decks, seed, day, game) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING
        """
        decks = "\n".join(map(text_of, daily.decks.given))
        await self._write(sql, decks, daily.decks.seed, *_key(daily))
        return await self.get(daily.day, daily.game) or daily

    async def claim_par(self, daily: Daily, now: float, lasting: float) -> bool:
        sql = """
            UPDATE dailies SET par_claimed_at = ?
            WHERE ABS(par_claimed_at - ?) > ? AND par IS NULL AND day = ? AND game = ?
        """
        return await self._changes_a_row(sql, now, now, lasting, *_key(daily))

    async def set_par(self, daily: Daily, expert: Match) -> None:
        names = ["Expert" if seat == SEAT else "Computer" for seat in range(expert.seats)]
        par, record = daily.game.lead(expert.totals, SEAT), record_of(expert, names)
        sql = "UPDATE dailies SET par = ?, expert = ? WHERE par IS NULL AND day = ? AND game = ?"
        await self._write(sql, par, record.model_dump_json(), *_key(daily))


def _key(daily: Daily) -> tuple[str, str]:
    return str(daily.day), daily.game.name
