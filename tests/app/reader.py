"""The real screens, drawn from what the use cases return, with no Discord in between."""

import re
from functools import partial

import pytest

from bot.competitions.standings import Ranking
from bot.games.registry import GAMES
from bot.screens.daily.result import result
from bot.screens.game import Look
from bot.screens.kit.paging import window
from bot.screens.player import menus, my_tables, seats
from bot.screens.player.panel import Framing
from bot.screens.records import history
from bot.screens.screen import Menu
from bot.screens.settings import rules
from bot.screens.settings.table import settings
from bot.screens.standings import boards, seasons
from bot.screens.standings.dailies import today_and_this_week
from bot.screens.standings.record import stats
from bot.screens.table import results
from bot.screens.table.players import plain_name
from bot.screens.text import lines
from bot.screens.tournament import history as of_tournaments
from bot.tables.views import Views
from cogs.delivery.live.screens import Drafts, private_screen, public_screen
from tests.night import CARD
from tests.plain import plain


class Shown(str):
    """A screen's words, with its controls."""

    def __new__(cls, screen):
        call = screen.call.text if screen.call else ""
        words = lines(call, screen.title, screen.words(pictured=True), screen.footer)
        shown = super().__new__(cls, plain(words))
        shown.screen = screen
        return shown

    @property
    def actions(self):
        """Of the buttons that can be tapped, by label."""
        rows = (row for row in self.screen.rows if not isinstance(row, Menu))
        return {button.label: button.action for row in rows for button in row if button.enabled}

    @property
    def buttons(self):
        return list(self.actions)

    @property
    def moves(self):
        return [label for label in self.buttons if re.fullmatch(f"{CARD}|Pass", label)]

    @property
    def hand(self):
        return re.findall(CARD, self.split("**Your hand**\n")[1].split("\n\n")[0])

    def choices(self, placeholder):
        """Those of a menu. None if there is no such menu."""
        menus = (row for row in self.screen.rows if isinstance(row, Menu))
        return next((menu.choices for menu in menus if placeholder in menu.placeholder), None)


class _Asked(Exception):
    pass


async def question(screen, use_case, *arguments):
    """Return what a use case asks before it acts, and leave that unanswered."""

    def confirm(*about):
        raise _Asked(screen(*about))

    with pytest.raises(_Asked) as asked:
        await use_case(*arguments, confirm)
    return Shown(asked.value.args[0])


class Reader:
    """Gives each screen as `Shown`. Where no reader is named, it is the watcher."""

    def __init__(self, room):
        self._room = room

    async def table(self, table_id, can_call=False):
        views = Views(await self._room.table(table_id))
        return Shown(public_screen(views, embeds=True, files=True, can_call=can_call))

    async def result(self, table_id, deal):
        return Shown(results.deal_result(Views(await self._room.table(table_id)).deal_end(deal)))

    async def panel(self, table_id, actor, **framed):
        view, profile = await self._room.view(table_id, actor), self._room.app.people.profile
        framing = Framing((await profile(actor.id)).preferences, actor.in_dm, **framed)
        return Shown(private_screen(Drafts(lambda: 0), view, framing))

    async def more(self, table_id, actor):
        table, person, may_pause = await self._room.app.play.powers(actor, table_id)
        return Shown(menus.more(table, person, may_pause=may_pause))

    async def settings(self, table_id, actor):
        return Shown(settings(await self._room.app.lobby.settings(actor, table_id)))

    async def games(self, actor):
        app = self._room.app
        own, open_seats = await app.find.every(actor), await app.calling.open_seats(actor)
        return Shown(my_tables.games(actor.id, own, *open_seats))

    async def rules(self, table_id):
        return Shown(rules.at_a_table(await self._room.seen(table_id)))

    async def before_ending(self, table_id, actor):
        screen = partial(menus.confirm_end, user=actor.id)
        return await question(screen, self._room.app.play.end, actor, table_id)

    async def before_stopping(self, table_id, actor):
        screen = partial(menus.confirm_stop, user=actor.id)
        return await question(screen, self._room.app.play.stop, actor, table_id)

    async def before_leaving(self, table_id, actor):
        return await question(seats.confirm_leave, self._room.app.seating.leave, actor, table_id)

    async def sheet(self, table_id, actor=None):
        room, actor = self._room, actor or self._room.watcher
        table, listed_at = await room.app.records.score_sheet(actor, table_id)
        referee = actor.manages(table.setup.server)
        return Shown(history.sheet(table, actor.id, room.now, listed_at, referee=referee))

    async def replay(self, table_id, deal, step=0):
        position = await self._room.app.records.replay(self._room.watcher, table_id, deal, step)
        return Shown(history.replay(position, Look()))

    async def record(self, table_id, actor=None):
        """The file that is downloaded."""
        export = self._room.app.records.export(actor or self._room.watcher, table_id, plain_name)
        return history.download(*await export).attachment.data

    async def history(self, actor=None, page=0):
        actor = actor or self._room.watcher
        matches, tournaments, more = await self._room.app.records.history(actor, window(page))
        if tournaments and not matches:
            return Shown(of_tournaments.recent(page, tournaments, more=more))
        return Shown(history.recent(page, matches, tournaments, more=more))

    async def leaderboard(self, by="rating", game="satti"):
        game, by = GAMES[game], Ranking(by)
        board = await self._room.app.boards.leaderboard(self._room.watcher, game, by)
        return Shown(boards.leaderboard(game, by, 0, board))

    async def season(self, month=None, game="satti"):
        found = await self._room.app.boards.season(self._room.watcher, GAMES[game], month)
        return Shown(seasons.board(GAMES[game], found, 0))

    async def roll_of_honour(self):
        titles = await self._room.app.boards.roll_of_honour(self._room.watcher)
        return Shown(seasons.roll_of_honour(titles, GAMES["satti"], 0))

    async def daily_boards(self, game="satti"):
        found = await self._room.app.boards.daily(self._room.watcher, GAMES[game])
        return Shown(today_and_this_week(GAMES[game], found, 0))

    async def stats(self, whose, asker=None):
        asker = asker or whose
        record = await self._room.app.records.record_of(asker, whose.person)
        return Shown(stats(record, asker.person))

    async def daily(self, table_id, actor, page=0):
        return Shown(result(await self._room.app.daily.outcome(actor, table_id), page))

    async def winners(self, table_id):
        """Who won the one match so far, provided that its result and every screen agree."""
        room, table = self._room, await self._room.seen(table_id)
        winners = [each.player.name for each in table.result if each.won]
        people = {each.person.name: each for each in room.actors.values()}
        for found in (
            re.search("🏆.*", await self.table(table_id)),
            re.search("🏆.*?!", await self.history()),
            re.search("🏆.*", await self.sheet(table_id)),
            re.search(r"(?s)`1`.*", await self.leaderboard("tonight", table.setup.game.name)),
        ):
            assert [name for name in people if found and name in found[0]] == winners
        assert [name for name in people if "1 win" in await self.stats(people[name])] == winners
        return winners
