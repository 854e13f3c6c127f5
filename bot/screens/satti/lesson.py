"""The two-minute lesson. Its positions are played by the real rules."""

from bot.games.cards import BY_CODE, Suit
from bot.games.game import Refusal
from bot.games.satti.deal import Deal
from bot.games.satti.moves import PASS, Move, Played, read_move, write_move
from bot.games.satti.rules import Rules
from bot.games.satti.views import Lane, PublicView
from bot.screens.game import Look
from bot.screens.language import _
from bot.screens.satti import panel, table
from bot.screens.satti.refusals import explain
from bot.screens.screen import Button, Private, Style, Verb, action, rows_of

_LEARNER = 0
_PAGES = 4


def lesson(step: str, look: Look) -> Private:
    """A step is the moves that the learner has tried, the latest last."""
    deal, made, note = _first_position(), [], ""
    for text in step.split():
        move = read_move(text)
        try:
            deal = deal.after(move)
        except Refusal as refusal:
            note = "❌ " + " ".join(explain(refusal))
            break
        made.append(text)
        note = "✅ " + panel.confirmation(deal.view(_LEARNER), move)
        if deal.turn is not None:
            reply = next(iter(deal.view(deal.turn).playable), PASS)
            deal = deal.after(reply)

    view = deal.view(_LEARNER)
    hand = _("**Your hand:** {cards}").format(cards=panel.hand_text(view))
    choices: tuple[Move, ...] = () if deal.turn is None else (*view.hand, PASS)
    return Private(
        title=_("Learn Satti · {page} of {pages}").format(page=len(made) + 1, pages=_PAGES),
        text="\n\n".join(
            filter(None, (note, _teaching(len(made)), table.layout(view.public), hand))
        ),
        picture=panel.picture(view, look),
        rows=rows_of(*(_button(made, move) for move in choices)),
    )


def _first_position() -> Deal:
    """Nobody holds 9♣, so the learner must pass and is left with the ten."""
    hands = tuple(
        tuple(sorted(BY_CODE[code] for code in hand.split())) for hand in ("6C 10C 7D", "7H 8H 9H")
    )
    public = PublicView(
        Rules(opening="7C"),
        dealer=1,
        turn=_LEARNER,
        counts=(3, 3),
        lanes=tuple(Lane(7, 8) if suit is Suit.CLUBS else None for suit in Suit),
        history=(Played(_LEARNER, BY_CODE["7C"]), Played(1, BY_CODE["8C"])),
    )
    return Deal(public, hands, passes_left=(0, 0))


def _teaching(page: int) -> str:
    return (
        _(
            "Each suit has a lane that starts at its seven and grows one card at a time, up or "
            "down. The table has 7♣ 8♣. **Tap any card** and see what happens."
        ),
        _(
            "Your rival started hearts with 7♥. In the picture your gold cards fit now and your "
            "blue ones are waiting. While a card fits you can't pass. **Play another.**"
        ),
        _("Your rival played 8♥. Nobody has played 9♣, so nothing of yours fits. **Tap Pass.**"),
        _(
            "Your rival played their last card, which ends the deal. You take **1 penalty point** "
            "for each card left. After five deals the **lowest** total wins.\n\n"
            "A tip: open the way to your cards that are farthest from seven. "
            "Ready? Try `/satti new computers:3`."
        ),
    )[page]


def _button(made: list[str], move: Move) -> Button:
    step = " ".join([*made, write_move(move)])
    label = _("Pass") if move is PASS else str(move)
    style = Style.SECONDARY if move is PASS else Style.PRIMARY
    return Button(label, action(Verb.LESSON, "satti", step), style)
