"""Ending a match early: what End match and Stop here would lead to."""

from bot.screens.kit.confirmation import confirm_outcome
from bot.screens.language import _
from bot.screens.screen import Private, Verb, action
from bot.screens.table import board, ending
from bot.screens.table.wording import wording_of
from bot.screens.text import lines, paragraphs
from bot.tables.ending import Ending
from bot.tables.views import TableView


def confirm_stop(stopped: TableView, user: int) -> Private:
    """Ask before agreeing to stop. `stopped` is the table once everyone has agreed."""
    question = _("**Stop here?** The match ends once everyone present agrees.")
    return confirm_outcome(
        paragraphs(question, _by_its_totals(stopped, user)),
        _("Stop here"),
        action(Verb.STOP, stopped.id),
    )


def confirm_end(ended: TableView, user: int) -> Private:
    """Ask before ending a match. `ended` is the table once that person has ended it."""
    cost, fairer = wording_of(ended.setup).cost_of_ending(ended, user), []
    question = _("End the match for everyone? This deal will not be scored.")
    if ended.ending is Ending.STOPPED:
        question = paragraphs(question, _by_its_totals(ended, user))
    elif not ended.setup.shared:
        question = lines(_("End this match? You can't carry on with it later."), cost)
    elif ended.setup.can_stop and (own := ended.roster.find(user)) and not own.kicked_someone:
        way = _("**Stop here** ends it by its totals instead, if the others agree.")
        question, fairer = lines(question, cost, way), [board.stop(ended)]
    else:
        question = lines(question, cost)
    return confirm_outcome(question, _("End match"), action(Verb.CONFIRM_END, ended.id), *fairer)


def instead_of_ending(table: TableView, refusal: str) -> Private:
    """Offer Stop here to a player who may not end the match alone."""
    way = _("**Stop here** ends it if everyone agrees.")
    return Private(f"{refusal} {way}", rows=((board.stop(table),),))


def _by_its_totals(stopped: TableView, user: int) -> str:
    outcome = wording_of(stopped.setup).cost_of_ending(stopped, user)
    return paragraphs(outcome, ending.standing(stopped) if stopped.scores else "")
