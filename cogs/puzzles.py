"""Mistakes as puzzles: those of a review, and Practise."""

from discord.ext import commands

from bot.competitions.progress import PastMistake, Posed
from bot.screens.records import practise, review
from bot.screens.records.puzzle import answer, puzzle
from bot.screens.screen import Private, Verb
from cogs.support.request import Request
from cogs.support.services import OpenPuzzle
from cogs.support.taps import route


async def pose(request: Request, table_id: int, deal: int, choice: int, *draft: str) -> None:
    found = await request.app.coach.mistake(request.actor, table_id, deal, choice)
    _leave_open(request, PastMistake(table_id, deal, choice))
    await request.show(puzzle(*found, review.frame(*found), request.look, draft))


async def retry(
    request: Request, table_id: int, deal: int, choice: int, written: str, *_rest: str
) -> None:
    found = reviewed, mistake = await request.app.coach.mistake(
        request.actor, table_id, deal, choice
    )
    move, frame = reviewed.game.read_move(written), review.frame(*found)
    if mistake.is_mended_by(move):
        await in_place_of_a_puzzle(request, answer(*found, frame, request.look, move))
    else:
        _leave_open(request, PastMistake(table_id, deal, choice))
        await request.show(puzzle(*found, frame, request.look, tried=move))


async def reveal(request: Request, table_id: int, deal: int, choice: int) -> None:
    found = await request.app.coach.mistake(request.actor, table_id, deal, choice)
    await in_place_of_a_puzzle(request, answer(*found, review.frame(*found), request.look))


async def practise_next(request: Request) -> None:
    if posed := await request.app.practising.deal(request.actor):
        await _show_posed(request, posed)
    else:
        none_left = practise.none_left(in_server=bool(request.actor.server))
        await in_place_of_a_puzzle(request, none_left)


async def practise_draft(
    request: Request, table_id: int, deal: int, choice: int, *draft: str
) -> None:
    posed = await request.app.practising.pose(request.actor, PastMistake(table_id, deal, choice))
    await _show_posed(request, posed, draft)


async def practise_move(
    request: Request, table_id: int, deal: int, choice: int, written: str | None = None, *_rest: str
) -> None:
    """Try a move or, with none, ask for the answer."""
    at = PastMistake(table_id, deal, choice)
    posed = await request.app.practising.attempt(request.actor, at, written)
    if posed.tried is None or posed.mistake.is_mended_by(posed.tried):
        await in_place_of_a_puzzle(request, practise.answered(posed, request.look))
    else:
        await _show_posed(request, posed)


async def in_place_of_a_puzzle(request: Request, screen: Private) -> None:
    request.services.puzzles.pop(request.actor.id, None)
    await request.show(screen)


async def _show_posed(request: Request, posed: Posed, draft: tuple[str, ...] = ()) -> None:
    at = PastMistake(posed.deal.table.id, posed.deal.deal, posed.mistake.choice)
    _leave_open(request, at, practising=True)
    await request.show(practise.posed(posed, request.look, draft))


def _leave_open(request: Request, at: PastMistake, *, practising: bool = False) -> None:
    request.services.puzzles[request.actor.id] = OpenPuzzle(request.actor.here.id, at, practising)


async def setup(bot: commands.Bot) -> None:
    route(
        bot,
        {
            Verb.MISTAKE: pose,
            Verb.RETRY: retry,
            Verb.REVEAL: reveal,
            Verb.PRACTISE: practise_next,
            Verb.PRACTISE_DRAFT: practise_draft,
            Verb.PRACTISE_MOVE: practise_move,
            Verb.PRACTISE_REVEAL: practise_move,
        },
    )
