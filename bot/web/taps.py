"""What each of the page's buttons does."""

from pydantic import TypeAdapter, ValidationError

from bot.app.actor import Actor
from bot.app.people import preference_from
from bot.app.solo import Unfinished
from bot.app.wiring import App
from bot.games.game import Level
from bot.screens.game import Json
from bot.screens.page import results
from bot.screens.page.buttons import sheet
from bot.screens.screen import Verb
from bot.screens.settings import rules
from bot.screens.table.hints import hint
from bot.screens.tournament import standings
from bot.tables.refusals import Denied, Why
from bot.tables.views import View
from bot.web.requests import Id

Reply = tuple[str, Json]

_NUMBER = TypeAdapter[int](Id)
_PREFERENCES = ("auto_play", "four_colour", "sort", "language")


async def follow(app: App, actor: Actor, view: View, action: str) -> Reply | None:
    """Carry out an action at the page's own table, whichever table the action names."""
    table = view.table
    match action.split(":"):
        case [Verb.HAND, _]:
            await app.play.come_back(actor, table.id)
        case [Verb.RESUME, _]:
            await app.play.resume(actor, table.id)
        case [Verb.START, _]:
            await app.lobby.start(actor, table.id)
        case [Verb.PREFER, name, value] if name in _PREFERENCES:
            await app.people.prefer(actor, preference_from(name, value))
        case [Verb.HINT, _]:
            hinted, advice = await app.coach.hint(actor, table.id)
            stamp = hinted.seat.stamp if hinted.seat else ""
            return "hint", {"text": hint(table.setup.game, advice), "stamp": stamp}
        case [Verb.RULES, _]:
            return "sheet", sheet(rules.at_a_table(table))
        case [Verb.SCORES, _]:
            return "sheet", results.score_sheet(table)
        case [Verb.DEAL_RESULT, _, deal]:
            ended = await app.records.deal_result(actor, table.id, _number(deal))
            return "result", results.deal_result(*ended)
        case [Verb.STANDINGS, tournament, *page] if not page[1:]:
            found, _person = await app.tournaments.get(actor, _number(tournament))
            number = _number(page[0]) if page else None
            return "sheet", sheet(standings.page(found, actor.id, number, referee=False))
        case [Verb.REMATCH, _]:
            return _going_to(app, (await app.opening.rematch(actor, table.id)).view)
        case [Verb.NEW_MATCH, _, computers, level] if level in [*Level]:
            return await _new_match(app, actor, table.id, _number(computers), Level(level))
        case _:
            raise Denied(Why.STALE)
    return None


async def _new_match(app: App, actor: Actor, after: int, computers: int, level: Level) -> Reply:
    try:
        return _going_to(app, (await app.solo.play_next(actor, after, computers, level)).view)
    except Unfinished as unfinished:
        # Giving that one up takes a question, which chat asks.
        return "go", {"table": str(unfinished.table.id)}


def _going_to(app: App, view: View) -> Reply:
    # Before the page gets there, or chat would send the first hand too.
    app.presence.arrive(view.table, view.user)
    return "go", {"table": str(view.table.id)}


def _number(word: str) -> int:
    try:
        return _NUMBER.validate_python(word)
    except ValidationError:
        raise Denied(Why.STALE) from None
