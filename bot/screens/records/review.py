"""The review of a deal: its accuracy, and each mistake as a puzzle to try again."""

from dataclasses import replace
from typing import Any

from bot.games.game import Improvement
from bot.games.review import Review
from bot.screens.game import Controls, Look, screens_of
from bot.screens.language import _, all_of, ngettext
from bot.screens.records import history
from bot.screens.screen import Button, Picture, Private, Style, Tone, Verb, action
from bot.screens.table import board, ending, news, players, results
from bot.screens.table.wording import wording_of
from bot.screens.text import aside, dotted, lines, paragraphs
from bot.tables.past import PastMove, Reviewed

_MOST_LISTED = 5


def summary(deal: Reviewed, reader: int) -> Private:
    """Show a deal's accuracy and mistakes. The better moves are left for the player to find."""
    table, mistakes = deal.table, deal.review.mistakes
    buttons = [ending.sheet(table)]
    if table.roster.find(reader) and not table.ending:
        buttons.insert(0, replace(board.my_hand(table), style=Style.SECONDARY))
    if mistakes:
        label = ngettext("Try it again", "Try them again", len(mistakes))
        buttons.insert(0, Button(label, _action(Verb.MISTAKE, deal, mistakes[0]), Style.PRIMARY))
    return Private(
        title=dotted(
            _("Review"), _("Deal {deal}").format(deal=deal.deal), wording_of(table.setup).name()
        ),
        text=paragraphs(_accuracy(deal.review), _mistakes(deal), _method(deal)),
        rows=(tuple(buttons), *history.to_review(table, reader, but=deal.deal)),
    )


def puzzle(
    deal: Reviewed,
    mistake: Improvement[Any],
    look: Look,
    draft: tuple[str, ...] = (),
    tried: Any = None,
) -> Private:
    """Show a mistake's position with its controls. `tried` is a move that did not solve it."""
    past, screens = deal.own[mistake.choice], screens_of(deal.game)
    controls = Controls(
        deal.table.id, f"{deal.deal}:{mistake.choice}", draft, Verb.RETRY, Verb.MISTAKE
    )
    panel = screens.panel(past.seen.own, controls, players.look_at(past.seen.table, look))
    if tried is None:
        task = _("Find a better move.")
    elif tried == past.move:
        task = _("❌ That is the move you made. Try another.")
    else:
        task = _("❌ There is better than **{move}**. Try another.")
    said = lines(
        _what_it_cost(deal, mistake),
        task.format(move="" if tried is None else screens.move_name(tried)),
        f"👉 {panel.prompt}" if panel.prompt else "",
    )
    reveal = Button(_("Show answer"), _action(Verb.REVEAL, deal, mistake))
    rows = (*panel.rows, (reveal, _back(deal)))
    return replace(_position(deal, mistake, look, said), picture=panel.picture, rows=rows)


def answer(deal: Reviewed, mistake: Improvement[Any], look: Look, found: Any = None) -> Private:
    """Show the expert's move. `found` is the move that solved it, unless the player gave up."""
    praise = ""
    if found == mistake.better.move:
        praise = _("✅ That is the expert's move.")
    elif found is not None:
        praise = _("✅ **{move}** is about as good as the expert's move.").format(
            move=screens_of(deal.game).move_name(found)
        )
    told = lines(praise, results.hint(deal.game, mistake.better))
    said = paragraphs(_what_it_cost(deal, mistake), told)
    later = deal.review.mistakes[deal.review.mistakes.index(mistake) + 1 :]
    onward = replace(_back(deal), style=Style.PRIMARY)
    if later:
        onward = Button(_("Next mistake"), _action(Verb.MISTAKE, deal, later[0]), Style.PRIMARY)
    rows = ((onward, _back(deal)) if later else (onward,),)
    picture = picture_of(deal.own[mistake.choice], look)
    return replace(_position(deal, mistake, look, said), picture=picture, rows=rows, tone=Tone.FELT)


def picture_of(past: PastMove, look: Look) -> Picture:
    table, look = past.seen.table, players.look_at(past.seen.table, look)
    panel = screens_of(table.setup.game).panel(past.seen.own, Controls(table.id, ""), look)
    return replace(panel.picture, caption="")


def _position(deal: Reviewed, mistake: Improvement[Any], look: Look, said: str) -> Private:
    """Show the position of a mistake, without a picture or controls."""
    screens, mistakes = screens_of(deal.game), deal.review.mistakes
    past = deal.own[mistake.choice]
    seen = past.seen
    seats = news.seat_lines(seen, news.news_for(seen), None, whose_turn=False)
    below = paragraphs(lines(_("**Your hand then**"), screens.hand(seen.own, look)), said)
    number = _("Mistake {number} of {count}")
    return Private(
        title=dotted(
            number.format(number=mistakes.index(mistake) + 1, count=len(mistakes)),
            _("Deal {deal}").format(deal=deal.deal),
            _("Turn {number}").format(number=past.turn),
        ),
        text=paragraphs(seats, below),
        unpictured=paragraphs(seats, players.layout(seen.table, seen.table.public), below),
        tone=Tone.QUIET,
    )


def _accuracy(review: Review[Any]) -> str:
    if not review.choices:
        return _("You had no real choice in this deal, so there is nothing to grade.")
    if review.accuracy is None:
        return _("Little was at stake in your choices, so this deal has no accuracy.")
    line = ngettext(
        "🎯 **Accuracy {percent}%** over {count} real choice",
        "🎯 **Accuracy {percent}%** over {count} real choices",
        review.choices,
    )
    return line.format(percent=round(100 * review.accuracy), count=review.choices)


def _mistakes(deal: Reviewed) -> str:
    mistakes, name = deal.review.mistakes, screens_of(deal.game).move_name
    if not mistakes:
        return _("No mistakes: no other move was clearly better.") if deal.review.choices else ""
    heading = ngettext("**{count} mistake**", "**{count} mistakes**, worst first", len(mistakes))
    listed = (
        dotted(
            _("Turn {number}").format(number=deal.own[each.choice].turn),
            name(deal.own[each.choice].move),
            _("{points} points lost").format(points=_points(each.gain)),
        )
        for each in mistakes[:_MOST_LISTED]
    )
    rest = len(mistakes[_MOST_LISTED:])
    more = _("and {count} more").format(count=rest) if rest else ""
    return lines(heading.format(count=len(mistakes)), *listed, more)


def _method(deal: Reviewed) -> str:
    review = deal.review
    scale = _(
        "Accuracy compares the points that your choices gave up with what random picks would "
        "give up on average: none is 100%, and as many or more is 0%."
    )
    forced, made = len(deal.own) - review.choices, deal.made_for_them
    counted = {
        ngettext("{count} forced move", "{count} forced moves", forced): forced,
        ngettext("{count} move made for you", "{count} moves made for you", made): made,
    }
    left_out = [words.format(count=count) for words, count in counted.items() if count]
    sentences = (
        "" if review.accuracy is None else scale,
        _("Judged only on what you could know at the time.") if review.choices else "",
        _("Left out: {moves}.").format(moves=all_of(left_out)) if left_out else "",
    )
    return aside(" ".join(filter(None, sentences)))


def _what_it_cost(deal: Reviewed, mistake: Improvement[Any]) -> str:
    move = screens_of(deal.game).move_name(deal.own[mistake.choice].move)
    line = _("You chose **{move}**, which costs about {points} points on average.")
    return line.format(move=move, points=_points(mistake.gain))


def _points(cost: float) -> str:
    return f"{cost:.1f}" if cost < 3 else f"{cost:.0f}"


def _back(deal: Reviewed) -> Button:
    return Button(_("Back to the review"), action(Verb.REVIEW_DEAL, deal.table.id, "", deal.deal))


def _action(verb: Verb, deal: Reviewed, mistake: Improvement[Any]) -> str:
    return action(verb, deal.table.id, deal.deal, mistake.choice)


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
