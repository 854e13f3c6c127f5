"""/hint, and /review with another go at each mistake."""

from discord import app_commands
from discord.ext import commands

from bot.screens.language import N_
from bot.screens.records import review
from bot.screens.screen import Private, Verb, action
from bot.screens.table import results
from cogs.support.dispatch import one_table, with_request
from cogs.support.panels import show_panel
from cogs.support.request import Request
from cogs.support.services import OpenPuzzle
from cogs.support.taps import route


async def hint(request: Request, table_id: int) -> None:
    view, advice = await request.app.coach.hint(request.actor, table_id)
    words = results.hint(view.table.setup.game, advice)
    await (show_panel(request, view, words) if request.tapped else request.tell(Private(words)))


async def open_review(request: Request, table_id: int, deal: int | None = None) -> None:
    reviewed = await request.app.coach.review(request.actor, table_id, deal)
    await request.tell(review.summary(reviewed, request.actor.id))


async def turn_to(request: Request, table_id: int, _control: str, deal: int) -> None:
    reviewed = await request.app.coach.review(request.actor, table_id, deal)
    await _in_place_of_a_puzzle(request, review.summary(reviewed, request.actor.id))


async def pose(request: Request, table_id: int, deal: int, choice: int, *draft: str) -> None:
    found = await request.app.coach.mistake(request.actor, table_id, deal, choice)
    _leave_open(request, table_id, deal, choice)
    await request.show(review.puzzle(*found, request.look, draft))


def _leave_open(request: Request, table_id: int, deal: int, choice: int) -> None:
    actor = request.actor
    request.services.puzzles[actor.id] = OpenPuzzle(actor.here.id, table_id, deal, choice)


async def _in_place_of_a_puzzle(request: Request, screen: Private) -> None:
    request.services.puzzles.pop(request.actor.id, None)
    await request.show(screen)


async def retry(
    request: Request, table_id: int, deal: int, choice: int, written: str, *_rest: str
) -> None:
    reviewed, mistake = await request.app.coach.mistake(request.actor, table_id, deal, choice)
    move = reviewed.game.read_move(written)
    if mistake.is_mended_by(move):
        await _in_place_of_a_puzzle(request, review.answer(reviewed, mistake, request.look, move))
    else:
        _leave_open(request, table_id, deal, choice)
        await request.show(review.puzzle(reviewed, mistake, request.look, tried=move))


async def reveal(request: Request, table_id: int, deal: int, choice: int) -> None:
    found = await request.app.coach.mistake(request.actor, table_id, deal, choice)
    await _in_place_of_a_puzzle(request, review.answer(*found, request.look))


class Coach(commands.Cog):
    """/hint and /review."""

    @app_commands.command(name="hint", description=N_("Ask the expert what to play, and why"))
    @with_request
    async def give_hint(self, request: Request) -> None:
        mine = request.app.find.mine(request.actor, dealt=True)
        await hint(request, await one_table(mine, lambda view: action(Verb.HINT, view.table.id)))

    @app_commands.command(
        name="review", description=N_("See how well you played a deal, and retry your mistakes")
    )
    @app_commands.describe(deal=N_("Which deal of your latest match; the last, if left out"))
    @with_request
    async def give_review(
        self, request: Request, deal: app_commands.Range[int, 1] | None = None
    ) -> None:
        latest, named = request.app.find.match_to_review(request.actor), [deal] if deal else []
        table_id = await one_table(latest, lambda view: action(Verb.REVIEW, view.table.id, *named))
        await open_review(request, table_id, deal)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Coach())
    route(
        bot,
        {
            Verb.HINT: hint,
            Verb.REVIEW: open_review,
            Verb.REVIEW_DEAL: turn_to,
            Verb.MISTAKE: pose,
            Verb.RETRY: retry,
            Verb.REVEAL: reveal,
        },
    )
