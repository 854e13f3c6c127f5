"""The two-minute lesson. Its positions are played by the real rules."""

from dataclasses import replace

from bot.games.cards import BY_CODE
from bot.games.satti.deal import Deal
from bot.games.satti.moves import PASS, Illegal, Move, write_move
from bot.games.satti.rules import Rules
from bot.games.satti.views import PublicView
from bot.screens.game import Look
from bot.screens.language import N_, _
from bot.screens.satti import panel, table
from bot.screens.satti.reasons import explain
from bot.screens.screen import Button, Private, Verb, action, move_button, rows_of
from bot.screens.text import paragraphs

_LEARNER, _RIVAL = 0, 1

# Whichever card the learner plays first, the rival's replies are the same.
_PAGES = (
    N_(
        "Whoever holds 7♥ opens the deal with it. Each suit has a lane that starts at its seven "
        "and grows one card a turn, up or down.\n\n"
        "A real deal uses the whole pack, and this one only a few cards. Your rival opened, and "
        "then came 7♣ and 8♣. **Tap any button** and see what happens."
    ),
    N_(
        "Your rival played 8♥. A marked card in your hand fits now, and while one fits you "
        "can't pass. **Play another.**"
    ),
    N_("Your rival played 9♥. Nobody has played 9♣, so nothing of yours fits. **Tap Pass.**"),
    N_(
        "Your rival played 10♥, their last card, which ends the deal. You take **1 penalty "
        "point** for each card left. After five deals the **lowest** total wins.\n\n"
        "A tip: open the way to your cards that are farthest from seven. "
        "House rules can differ, and `/rules` shows them."
    ),
)


def lesson(step: str, look: Look) -> Private:
    """Show the page after `step`: the moves that the learner has tried, the latest last."""
    deal, made, note = _first_position(), [], ""
    for text in step.split():
        move = _offered(deal).get(text)
        if move is None:
            break
        try:
            deal = deal.after(move)
        except Illegal as refusal:
            note = "❌ " + " ".join(explain(refusal))
            break
        made.append(text)
        note = "✅ " + panel.confirmation(deal.view(_LEARNER), move)
        deal = deal.after(deal.view(_RIVAL).playable[0])

    page, view = len(made), deal.view(_LEARNER)
    hand = _("**Your hand:** {cards}").format(cards=panel.hand_text(view))
    return Private(
        title=_("Learn Satti · {page} of {pages}").format(page=page + 1, pages=len(_PAGES)),
        text=paragraphs(note, _(_PAGES[page]), hand),
        unpictured=paragraphs(note, _(_PAGES[page]), table.layout(view.public), hand),
        picture=replace(panel.picture(view, look), caption=""),
        rows=rows_of(*(_button(made, move) for move in _offered(deal).values()), width=3),
    )


def _offered(deal: Deal) -> dict[str, Move]:
    moves: tuple[Move, ...] = () if deal.turn is None else (*deal.hands[_LEARNER], PASS)
    return {write_move(move): move for move in moves}


def _first_position() -> Deal:
    """Deal without 9♣, so that the learner must pass and is left with the ten."""
    hands = tuple(
        tuple(BY_CODE[code] for code in hand.split())
        for hand in ("6C 7C 10C 7D", "7H 8H 9H 10H 8C")
    )
    public = PublicView(Rules(), dealer=_LEARNER, turn=_RIVAL, counts=tuple(map(len, hands)))
    deal = Deal(public, hands, passes_left=(0, 0))
    for code in ("7H", "7C", "8C"):
        deal = deal.after(BY_CODE[code])
    return deal


def _button(made: list[str], move: Move) -> Button:
    step = " ".join([*made, write_move(move)])
    making = action(Verb.LESSON, "satti", step)
    return Button(_("Pass"), making) if move is PASS else move_button(str(move), making)
