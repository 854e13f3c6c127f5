"""The review of a deal: its accuracy, and the mistakes that can be tried again."""

from dataclasses import replace
from typing import Any

from bot.games.game import Improvement
from bot.games.review import Review
from bot.screens.game import screens_of
from bot.screens.language import _, all_of, ngettext
from bot.screens.records import history
from bot.screens.records.puzzle import IN_A_REVIEW, Frame, at, in_points
from bot.screens.screen import Button, Private, Style, Verb, action
from bot.screens.table import board, ending, grades
from bot.screens.table.wording import wording_of
from bot.screens.text import aside, dotted, lines, paragraphs
from bot.tables.past import Reviewed

_MOST_LISTED = 5


def summary(deal: Reviewed, reader: int) -> Private:
    """Show a deal's accuracy and mistakes. The better moves are left for the player to find."""
    table, mistakes = deal.table, deal.review.mistakes
    buttons = [ending.sheet(table)]
    if table.roster.find(reader) and not table.ending:
        buttons.insert(0, replace(board.my_hand(table), style=Style.SECONDARY))
    if mistakes:
        label = ngettext("Try it again", "Try them again", len(mistakes))
        buttons.insert(0, Button(label, at(Verb.MISTAKE, deal, mistakes[0]), Style.PRIMARY))
    return Private(
        title=dotted(
            _("Review"), _("Deal {deal}").format(deal=deal.deal), wording_of(table.setup).name()
        ),
        text=paragraphs(_accuracy(deal.review), _mistakes(deal), _method(deal)),
        rows=(tuple(buttons), *history.to_review(table, reader, but=deal.deal)),
    )


def frame(deal: Reviewed, mistake: Improvement[Any]) -> Frame:
    """Frame a puzzle as one of a deal's mistakes, which leads on to the next."""
    mistakes, back = deal.review.mistakes, _back(deal)
    number = mistakes.index(mistake) + 1
    onward = [
        Button(_("Next mistake"), at(Verb.MISTAKE, deal, later), Style.PRIMARY)
        for later in mistakes[number : number + 1]
    ]
    return Frame(
        dotted(
            _("Mistake {number} of {count}").format(number=number, count=len(mistakes)),
            _("Deal {deal}").format(deal=deal.deal),
            _("Turn {number}").format(number=deal.own[mistake.choice].turn),
        ),
        IN_A_REVIEW,
        back,
        (*onward, back) if onward else (replace(back, style=Style.PRIMARY),),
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
    return line.format(percent=grades.percent(review.accuracy), count=review.choices)


def _mistakes(deal: Reviewed) -> str:
    mistakes, name = deal.review.mistakes, screens_of(deal.game).move_name
    if not mistakes:
        return _("No mistakes: no other move was clearly better.") if deal.review.choices else ""
    heading = ngettext("**{count} mistake**", "**{count} mistakes**, worst first", len(mistakes))
    listed = (
        dotted(
            _("Turn {number}").format(number=deal.own[each.choice].turn),
            _("you chose: {move}").format(move=name(deal.own[each.choice].move)),
            _("{points} points lost").format(points=in_points(each.gain)),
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
    made, wide = deal.made_for_them, review.unjudged
    forced = len(deal.own) - review.choices - wide
    counted = {
        ngettext("{count} forced move", "{count} forced moves", forced): forced,
        ngettext("{count} move made for you", "{count} moves made for you", made): made,
        ngettext(
            "{count} choice with too many moves to weigh",
            "{count} choices with too many moves to weigh",
            wide,
        ): wide,
    }
    left_out = [words.format(count=count) for words, count in counted.items() if count]
    sentences = (
        "" if review.accuracy is None else scale,
        _("Judged only on what you could know at the time.") if review.choices else "",
        _("Left out: {moves}.").format(moves=all_of(left_out)) if left_out else "",
    )
    return aside(" ".join(filter(None, sentences)))


def _back(deal: Reviewed) -> Button:
    return Button(_("Back to the review"), action(Verb.REVIEW_DEAL, deal.table.id, "", deal.deal))
