"""What the coach says: a hint during a deal, and a review after it."""

from collections.abc import Sequence
from typing import Any

from bot.games.game import Advice, AnyGame, Improvement
from bot.screens.game import Look, screens_of
from bot.screens.language import _
from bot.screens.screen import Private
from bot.screens.text import aside, dotted, lines, paragraphs


def hint(game: AnyGame, advice: Advice[Any]) -> str:
    screens = screens_of(game)
    return lines(f"💡 **{screens.move_name(advice.move)}**", screens.reason(advice))


def review(
    game: AnyGame,
    deal: int,
    choices: Sequence[tuple[Any, Any]],
    improvements: Sequence[Improvement[Any]],
) -> Private:
    found = [_improvement(game, *choices[each.choice], each) for each in improvements]
    return Private(
        title=dotted(_("Review"), _("Deal {deal}").format(deal=deal)),
        text=paragraphs(
            *(found or [_("Nothing stood out from the noise: no other move was clearly better.")]),
            aside(_("Judged only on what you could know at the time.")),
        ),
    )


def _improvement(game: AnyGame, view: Any, move: Any, improvement: Improvement[Any]) -> str:
    screens = screens_of(game)
    hand = screens.hand(view, Look())
    return lines(
        _("**Turn {number}.** You held {hand}").format(number=improvement.choice + 1, hand=hand),
        screens.confirmation(view, move),
        hint(game, improvement.better),
        aside(_("Better by about {points} points.").format(points=f"{improvement.gain:.1f}")),
    )
