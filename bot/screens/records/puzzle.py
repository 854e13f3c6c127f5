"""A mistake as a puzzle: the position as it was, with its controls, and then the answer."""

from dataclasses import replace
from typing import Any, NamedTuple

from bot.games.game import Improvement
from bot.screens.game import Controls, Look, screens_of
from bot.screens.language import _
from bot.screens.screen import Button, Picture, Private, Style, Tone, Verb, action
from bot.screens.table import hints, news, players
from bot.screens.text import lines, paragraphs
from bot.tables.past import PastMove, Reviewed


class Verbs(NamedTuple):
    """What a puzzle's controls do."""

    move: Verb
    draft: Verb
    reveal: Verb


IN_A_REVIEW = Verbs(Verb.RETRY, Verb.MISTAKE, Verb.REVEAL)
IN_PRACTISE = Verbs(Verb.PRACTISE_MOVE, Verb.PRACTISE_DRAFT, Verb.PRACTISE_REVEAL)


class Frame(NamedTuple):
    """What a puzzle is one of, and so where it leads."""

    title: str
    verbs: Verbs
    away: Button
    """For someone who leaves it unsolved."""
    onward: tuple[Button, ...]
    """Beneath its answer."""
    afterword: str = ""


def puzzle(
    deal: Reviewed,
    mistake: Improvement[Any],
    frame: Frame,
    look: Look,
    draft: tuple[str, ...] = (),
    tried: Any = None,
) -> Private:
    """Show a mistake's position with its controls. `tried` is a move that did not solve it."""
    past, screens = deal.own[mistake.choice], screens_of(deal.game)
    controls = Controls(
        deal.table.id, f"{deal.deal}:{mistake.choice}", draft, frame.verbs.move, frame.verbs.draft
    )
    panel = screens.panel(past.seen.own, controls, players.look_at(past.seen.table, look))
    if tried is None:
        task = _("Find a better move.")
    elif _is_same(deal, mistake, tried, past.move):
        task = _("❌ That is the move you made. Try another.")
    else:
        task = _("❌ There is better than **{move}**. Try another.")
    said = lines(
        _what_it_cost(deal, mistake),
        task.format(move="" if tried is None else screens.move_name(tried)),
        f"👉 {panel.prompt}" if panel.prompt else "",
    )
    reveal = Button(_("Show answer"), at(frame.verbs.reveal, deal, mistake))
    rows = (*panel.rows, (reveal, frame.away))
    return replace(_position(deal, mistake, frame, look, said), picture=panel.picture, rows=rows)


def answer(
    deal: Reviewed, mistake: Improvement[Any], frame: Frame, look: Look, found: Any = None
) -> Private:
    """Show the expert's move. `found` is the move that solved it, unless the player gave up."""
    praise = ""
    if found is not None and _is_same(deal, mistake, found, mistake.better.move):
        praise = _("✅ That is the expert's move.")
    elif found is not None:
        praise = _("✅ **{move}** is about as good as the expert's move.").format(
            move=screens_of(deal.game).move_name(found)
        )
    told = lines(praise, hints.hint(deal.game, mistake.better))
    said, rows = paragraphs(_what_it_cost(deal, mistake), told, frame.afterword), (frame.onward,)
    picture = picture_of(deal.own[mistake.choice], look)
    return replace(
        _position(deal, mistake, frame, look, said), picture=picture, rows=rows, tone=Tone.FELT
    )


def picture_of(past: PastMove, look: Look) -> Picture:
    table, look = past.seen.table, players.look_at(past.seen.table, look)
    panel = screens_of(table.setup.game).panel(past.seen.own, Controls(table.id, ""), look)
    return replace(panel.picture, caption="")


def _position(
    deal: Reviewed, mistake: Improvement[Any], frame: Frame, look: Look, said: str
) -> Private:
    """Show the position of a mistake, without a picture or controls."""
    screens, past = screens_of(deal.game), deal.own[mistake.choice]
    seen = past.seen
    seats = news.seat_lines(seen, news.news_for(seen), None, whose_turn=False)
    below = paragraphs(lines(_("**Your hand then**"), screens.hand(seen.own, look)), said)
    return Private(
        title=frame.title,
        text=paragraphs(seats, below),
        unpictured=paragraphs(seats, players.layout(seen.table, seen.table.public), below),
        tone=Tone.QUIET,
    )


def _is_same(deal: Reviewed, mistake: Improvement[Any], one: Any, other: Any) -> bool:
    """Return whether two moves differ only in spelling, such as the order of a meld's cards."""
    view = deal.own[mistake.choice].seen.own
    return bool(deal.game.as_listed(view, one) == deal.game.as_listed(view, other))


def _what_it_cost(deal: Reviewed, mistake: Improvement[Any]) -> str:
    move = screens_of(deal.game).move_name(deal.own[mistake.choice].move)
    line = _("You chose **{move}**, which costs about {points} points on average.")
    return line.format(move=move, points=in_points(mistake.gain))


def in_points(cost: float) -> str:
    return f"{cost:.1f}" if cost < 3 else f"{cost:.0f}"


def typed_under_a_puzzle(in_the_puzzle: str, in_the_match: str) -> Private:
    """Ask where a typed move is meant. Each argument is the action that carries on there."""
    buttons = (
        Button(_("In the puzzle"), in_the_puzzle, Style.PRIMARY),
        Button(_("In my match"), in_the_match),
    )
    question = _("You have a puzzle open, and a match in play. Where is that move for?")
    return Private(question, rows=(buttons,))


def no_move_of_the_puzzle(back_to_it: str) -> Private:
    text = _("That isn't one move that you can make in the puzzle. Its buttons show those.")
    return Private(text, rows=((Button(_("Back to the puzzle"), back_to_it, Style.PRIMARY),),))


def at(verb: Verb, deal: Reviewed, mistake: Improvement[Any]) -> str:
    return action(verb, deal.table.id, deal.deal, mistake.choice)
