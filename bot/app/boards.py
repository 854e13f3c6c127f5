"""A server's leaderboards: ratings, wins, seasons and the daily."""

from collections.abc import Mapping
from datetime import date, time

from bot.app.access import UseCases, require_server
from bot.app.actor import Actor
from bot.competitions.calendar.moments import NIGHT_ENDS, last_time, moment_of, month_at
from bot.competitions.daily.attempts import DailyBoards, over_a_week, streak_of
from bot.competitions.daily.deals import DAY
from bot.competitions.seasons import SeasonBoard, Title, leaders
from bot.competitions.standings import Leaderboard, Ranking
from bot.games.game import AnyGame
from bot.games.registry import GAMES
from bot.storage.records.ladders import LadderKey
from bot.tables.refusals import Denied, Why

_TONIGHT_IN_NO_ZONE = 12 * 60 * 60


class Boards(UseCases):
    """Reads the boards, without what is void and whoever is barred."""

    async def leaderboard(self, actor: Actor, game: AnyGame, by: Ranking) -> Leaderboard:
        """Rank by rating, or by wins tonight or this month."""
        require_server(actor)
        standings, now = self._stored.standings, self._tables.now()
        calendar = await self._stored.calendars.of(actor.server)
        zone, chosen = calendar.zone, calendar.chosen_zone
        if by is Ranking.RATING:
            return Leaderboard(await standings.by_rating(actor.server, game.name), chosen)
        if by is Ranking.MONTH:
            since = moment_of(month_at(now, zone), time(), zone)
        else:
            # Six in the morning in UTC is the middle of someone's evening.
            since = last_time(NIGHT_ENDS, now, zone) if chosen else now - _TONIGHT_IN_NO_ZONE
        return Leaderboard(await standings.by_wins(actor.server, game.name, since), chosen)

    async def daily(self, actor: Actor, game: AnyGame) -> DailyBoards:
        require_server(actor)
        today, board = self._parts.dailies.today, self._stored.attempts.board
        days = (today - n * DAY for n in range(today.weekday() + 1))
        week = [await board(actor.server, day, game) for day in days]
        return DailyBoards(
            today, week[0], over_a_week(week), await self.streak(actor.server, today)
        )

    async def season(self, actor: Actor, game: AnyGame, month: date | None = None) -> SeasonBoard:
        """Return the season in play, or that of an earlier month."""
        require_server(actor)
        zone = (await self._stored.calendars.of(actor.server)).zone
        this_month = month_at(self._tables.now(), zone)
        month = month or this_month
        if month.day != 1 or month > this_month:
            raise Denied(Why.STALE)
        points = await self._stored.seasons.points(LadderKey(actor.server, game.name), month)
        standings = await self._stored.standings.with_names(actor.server, points)
        titles = await self._titles(actor.server, game.name, this_month)
        return SeasonBoard(month, month < this_month, standings, titles, zone.key)

    async def roll_of_honour(self, actor: Actor) -> list[Title]:
        """List the title of every season that is over, in every game, the latest first."""
        require_server(actor)
        zone = (await self._stored.calendars.of(actor.server)).zone
        this_month = month_at(self._tables.now(), zone)
        titles = [t for game in GAMES for t in await self._titles(actor.server, game, this_month)]
        return sorted(titles, key=lambda title: title.month, reverse=True)

    async def title(self, server: int, game: str, month: date) -> Title:
        points = await self._stored.seasons.points(LadderKey(server, game), month)
        return (await self._champions(server, game, {month: points}))[0]

    async def streak(self, server: int, day: date) -> int:
        """Return the server's streak of dailies, as it stood on a date."""
        return streak_of(await self._stored.attempts.days_played(server, day), day).current

    async def _titles(self, server: int, game: str, this_month: date) -> list[Title]:
        seasons = await self._stored.seasons.before(LadderKey(server, game), this_month)
        return [title for title in await self._champions(server, game, seasons) if title.champions]

    async def _champions(
        self, server: int, game: str, seasons: Mapping[date, Mapping[int, int]]
    ) -> list[Title]:
        barred, titles = await self._stored.bars.of(server), []
        for month, points in seasons.items():
            best = leaders({user: won for user, won in points.items() if user not in barred})
            titles.append(Title(game, month, await self._stored.standings.with_names(server, best)))
        return titles
