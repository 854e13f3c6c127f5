"""The two-minute lesson: one turn, played by the real rules."""

from bot.games.cards import BY_CODE, PACK, Hand
from bot.games.satamataks.deal import Deal
from bot.games.satamataks.melds import Meld
from bot.games.satamataks.moves import Move, read_move
from bot.games.satamataks.refusals import Illegal
from bot.games.satamataks.rules import Rules
from bot.games.satamataks.views import PublicView
from bot.screens.game import Look
from bot.screens.language import N_, _
from bot.screens.satamataks import hand, table
from bot.screens.satamataks.moves import confirmation, move_name
from bot.screens.satamataks.refusals import explain
from bot.screens.screen import Button, Private, Style, Verb, action, rows_of

_LEARNER, _RIVAL = 0, 1

# What each page says, and the moves it offers. Those that the rules refuse teach why.
_PAGES = (
    (
        N_(
            "A turn is: draw, table what you can, discard. You draw from the face-down stock or "
            "take the top discard. Here 6♠ goes well with your 4♠ 5♠. **What comes first?**"
        ),
        ("discard KH", "draw discard"),
    ),
    (
        N_(
            "A meld is a **set** of three or four of one rank, or a **run** of three or more in "
            "one suit. **Try these.**"
        ),
        ("meld KH AH 2H", "layoff 10D 1", "meld 4S 5S 6S"),
    ),
    (
        N_(
            "Now that you have a meld, you can **lay off**: add a card to anyone's meld and "
            "score it yourself. **Which card fits?**"
        ),
        ("layoff 2H 2", "layoff 10D 1"),
    ),
    (
        N_(
            "A discard ends your turn. Cards left in your hand count against you: an ace 15, "
            "J, Q and K 10, the rest their number. **Let one go.**"
        ),
        ("discard AH", "discard 2H", "discard KH"),
    ),
    (
        N_(
            "The deal ends when someone's hand is empty. You score what you **tabled**, less "
            "what you **hold**, and the first to 500 wins.\n\n"
            "Ready? Try `/satamataks new computers:1`."
        ),
        (),
    ),
)


def lesson(step: str, look: Look) -> Private:
    """A step has a digit for each button that the learner has tapped, the latest last."""
    deal, made, note = _first_position(), "", ""
    for digit in step:
        move = _offered(len(made)).get(digit)
        if move is None:
            break
        try:
            deal = deal.after(move)
        except Illegal as refusal:
            note = "❌ " + " ".join(explain(refusal))
            break
        made += digit
        note = "✅ " + confirmation(deal.view(_LEARNER), move)

    page, view = len(made), deal.view(_LEARNER)
    teaching, _moves = _PAGES[page]
    cards = _("**Your hand:** {cards}").format(cards=hand.hand_text(view, look))
    buttons = (
        Button(move_name(move), action(Verb.LESSON, "satamataks", made + digit), Style.PRIMARY)
        for digit, move in _offered(page).items()
    )
    return Private(
        title=_("Learn Satamataks · {page} of {pages}").format(page=page + 1, pages=len(_PAGES)),
        text="\n\n".join(filter(None, (note, _(teaching), table.layout(view.public), cards))),
        picture=hand.picture(view, look),
        rows=rows_of(*buttons),
    )


def _offered(page: int) -> dict[str, Move]:
    _teaching, moves = _PAGES[page]
    return {str(digit): read_move(text) for digit, text in enumerate(moves)}


def _first_position() -> Deal:
    hands = (_cards("4S 5S AH 2H KH 10D"), _cards("9S JH 3C 8C"))
    run, discards = _cards("7D 8D 9D"), _cards("6S")
    stock = tuple(card for card in PACK if card not in (*hands[0], *hands[1], *run, *discards))
    public = PublicView(
        Rules(),
        dealer=_LEARNER,
        turn=_LEARNER,
        counts=tuple(map(len, hands)),
        stock=len(stock),
        discards=discards,
        melds=(Meld.laid(run, _RIVAL),),
    )
    return Deal(public, hands, stock)


def _cards(codes: str) -> Hand:
    return tuple(BY_CODE[code] for code in codes.split())
