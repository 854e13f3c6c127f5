"""What each post that is due would say, if there is anything to say."""

from contextlib import suppress
from datetime import date
from random import Random

from bot.app.boards import Boards
from bot.app.calling import MOST_CALLED
from bot.app.parts import Parts
from bot.competitions.calendar.moments import MONTH, month_at
from bot.competitions.daily.deals import last_closed
from bot.competitions.news import STALE_AFTER, Champions, Due, Kind, Morning, NewsPost, Reminder
from bot.competitions.tournaments.tournament import Stage
from bot.games.registry import GAMES
from bot.tables.options import TABLE, TableRules
from bot.tables.refusals import Denied


class NewsPosts:
    """Reads what a post is about. It writes nothing."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._stored = parts.stored
        self._boards = Boards(parts)

    async def post_for(self, due: Due) -> NewsPost | None:
        """Return the post, unless it is too late for it or it has no news."""
        if await self._stored.servers.has_left(due.server):
            return None
        if due.kind is Kind.NIGHT:
            return await self._reminder(due)
        calendar = await self._stored.calendars.of(due.server)
        if calendar.channel is None or self._parts.tables.now() - due.due_at > STALE_AFTER:
            return None
        about: Morning | Champions | None
        if due.kind is Kind.MORNING:
            about = await self._morning(due.server, last_closed(due.due_at))
        else:
            about = await self._champions(due.server, month_at(due.due_at, calendar.zone) - MONTH)
        if about is None:
            return None
        rules = await self._stored.servers.house_rules(due.server, TABLE, TableRules)
        post = NewsPost(calendar.channel, rules.language, about)
        # After a change of zone, one morning can come twice.
        return post if post.ordinal > due.posted else None

    async def _morning(self, server: int, day: date) -> Morning | None:
        board = self._stored.attempts.board
        boards = {name: found for name in GAMES if (found := await board(server, day, GAMES[name]))}
        return Morning(day, boards, await self._boards.streak(server, day)) if boards else None

    async def _champions(self, server: int, month: date) -> Champions | None:
        titles = [await self._boards.title(server, game, month) for game in GAMES]
        won = [title for title in titles if title.champions]
        return Champions(month, won) if won else None

    async def _reminder(self, due: Due) -> NewsPost | None:
        with suppress(Denied):
            night = await self._parts.tournaments.get(due.tournament)
            if night.stage is Stage.ENTRY and self._parts.tables.now() < (night.plan.night_at or 0):
                notified = await self._stored.calls.notified(due.server)
                entered = [user for n in night.playing if (user := night.entrants[n].user)]
                wanting = {*notified, *await self._stored.people.wanting_pings(entered)}
                others = [user for user in notified if user not in entered]
                # By a lot that comes out the same if it is tried again, and differs each week.
                Random(night.id).shuffle(others)
                mentioned = [user for user in entered if user in wanting]
                reminder = Reminder(night, mentioned, others[:MOST_CALLED])
                return NewsPost(night.setup.channel, night.setup.language, reminder)
        return None
