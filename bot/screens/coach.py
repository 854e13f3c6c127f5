"""What the coach says: a hint during a deal, and a review after it."""

from collections.abc import Sequence
from typing import Any

from bot.games.game import Advice, AnyGame, Improvement
from bot.screens.game import Look, screens_of
from bot.screens.language import _, ngettext
from bot.screens.screen import Private
from bot.screens.text import aside, dotted, lines, paragraphs
from bot.tables.views import Choice


def hint(game: AnyGame, advice: Advice[Any]) -> str:
    screens = screens_of(game)
    return lines(f"💡 **{screens.move_name(advice.move)}**", screens.reason(advice))


def review(
    game: AnyGame,
    deal: int,
    choices: Sequence[Choice],
    improvements: Sequence[Improvement[Any]],
) -> Private:
    """`improvements` are of the player's own choices."""
    own = [(turn, choice) for turn, choice in enumerate(choices, 1) if choice.own]
    found = [_improvement(game, *own[each.choice], each) for each in improvements]
    left_out = len(choices) - len(own)
    note = ngettext(
        "{count} move was made for you, and is left out.",
        "{count} moves were made for you, and are left out.",
        left_out,
    )
    return Private(
        title=dotted(_("Review"), _("Deal {deal}").format(deal=deal)),
        text=paragraphs(
            *(found or [_("Nothing stood out from the noise: no other move was clearly better.")]),
            lines(
                aside(_("Judged only on what you could know at the time.")),
                aside(note.format(count=left_out)) if left_out else "",
            ),
        ),
    )


def _improvement(game: AnyGame, turn: int, choice: Choice, improvement: Improvement[Any]) -> str:
    screens, (view, move, _own) = screens_of(game), choice
    hand = screens.hand(view, Look())
    return lines(
        _("**Turn {number}.** You held {hand}").format(number=turn, hand=hand),
        screens.confirmation(view, move),
        hint(game, improvement.better),
        aside(_("Better by about {points} points.").format(points=f"{improvement.gain:.1f}")),
    )
