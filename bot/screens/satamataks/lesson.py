"""The two-minute lesson: one turn, played by the real rules."""

from dataclasses import replace

from bot.games.cards import BY_CODE, PACK, Hand
from bot.games.satamataks.deal import Deal
from bot.games.satamataks.moves import Move, read_move
from bot.games.satamataks.refusals import Illegal
from bot.games.satamataks.rules import Rules, held_points
from bot.screens.game import Look
from bot.screens.language import N_, _
from bot.screens.satamataks import table
from bot.screens.satamataks.moves import confirmation, move_name
from bot.screens.satamataks.reasons import explain
from bot.screens.screen import Private, Verb, action, move_button, rows_of
from bot.screens.text import lines, paragraphs

_LEARNER = 0

# What each page says, and the moves it offers. Those that the rules refuse teach why.
# Buttons already posted name a move by its place here, so the order is fixed.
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
            "one suit in sequence. An ace is low (A-2-3) or high (Q-K-A). **Try these.**"
        ),
        ("meld KH AH 2H", "layoff 10D 1", "meld 4S 5S 6S"),
    ),
    (
        N_(
            "Now that you have a meld, you can **lay off**: add a card to anyone's meld and "
            "score it yourself. Whatever you table, keep one card to discard. **Which card fits?**"
        ),
        ("layoff 2H 2", "layoff 10D 1"),
    ),
    (
        N_(
            "A discard ends your turn. Cards that you tabled count for you, and those left in "
            "your hand against you: 2 to 10 their number, J, Q and K 10, and an ace 15, or 1 at "
            "the low end of a run. **Let one go.**"
        ),
        ("discard AH", "discard 2H", "discard KH"),
    ),
    (
        N_(
            "The deal ends when someone's hand is empty, or someone draws from an empty stock. "
            "You score what you **tabled**, less what you **hold**: for now, "
            "{tabled} less {held}, which is {score}.\n\n"
            "Whoever leads alone with 500 or more at the end of a deal wins. "
            "House rules can differ, and `/rules` shows them."
        ),
        (),
    ),
)


def lesson(step: str, look: Look) -> Private:
    """Show the page after `step`, which has a digit for each button tapped, the latest last."""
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
    tabled, held = view.public.tabled(_LEARNER), held_points(view.hand)
    teaching, _moves = _PAGES[page]
    teaching = _(teaching).format(tabled=tabled, held=held, score=tabled - held)
    look = replace(look, names=(_("YOU"), _("RIVAL")))
    on_the_table = lines(
        table.melds(view.public, (_("You"), _("Rival"))), table.layout(view.public)
    )
    cards = _("**Your hand:** {cards}").format(cards=table.hand_text(view, look))
    buttons = (
        move_button(move_name(move), action(Verb.LESSON, "satamataks", made + digit))
        for digit, move in _offered(page).items()
    )
    return Private(
        title=_("Learn Satamataks · {page} of {pages}").format(page=page + 1, pages=len(_PAGES)),
        text=paragraphs(note, teaching, cards),
        unpictured=paragraphs(note, teaching, on_the_table, cards),
        picture=table.hand_picture(view, look),
        rows=rows_of(*buttons),
    )


def _offered(page: int) -> dict[str, Move]:
    _teaching, moves = _PAGES[page]
    return {str(digit): read_move(text) for digit, text in enumerate(moves)}


def _first_position() -> Deal:
    """Return a deal for two, after the rival's first turn."""
    mine, theirs = _cards("4S 5S AH 2H KH 3C 5C 2D 4D 10D"), _cards("6S 9S JS 5H JH 8C QC 7D 8D KD")
    deck = [card for pair in zip(theirs, mine, strict=True) for card in pair] + [BY_CODE["9D"]]
    deck += [card for card in PACK if card not in deck]
    deal = Deal.from_deck(Rules(), seats=2, dealer=_LEARNER, deck=deck)
    for text in ("draw discard", "meld 7D 8D 9D", "discard 6S"):
        deal = deal.after(read_move(text))
    return deal


def _cards(codes: str) -> Hand:
    return tuple(BY_CODE[code] for code in codes.split())
