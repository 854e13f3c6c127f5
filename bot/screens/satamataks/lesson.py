"""The two-minute lesson and its sequel on jokers: a turn each, played by the real rules."""

from dataclasses import replace
from typing import NamedTuple

from bot.games.cards import BY_CODE, Hand, without
from bot.games.satamataks.deal import Deal
from bot.games.satamataks.moves import Move, read_move
from bot.games.satamataks.refusals import Illegal
from bot.games.satamataks.rules import Rules, cards_for, held_points
from bot.screens.game import Look
from bot.screens.language import N_, _
from bot.screens.satamataks import table
from bot.screens.satamataks.moves import confirmation, move_name
from bot.screens.satamataks.reasons import explain
from bot.screens.screen import Private, Verb, action, move_button, rows_of
from bot.screens.text import lines, paragraphs

_LEARNER = 0
JOKERS = "j"
"""What every step of the lesson on jokers begins with."""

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


_JOKER_PAGES = (
    (
        N_(
            "With the house rule `jokers`, or the preset Family, each pack has two. A joker "
            "stands for any one card, in a run or a set. **Try these.**"
        ),
        ("meld 5H JK=6H 9H", "meld 5H JK=6H 7H"),
    ),
    (
        N_(
            "A tabled joker shows what it stands for, and never changes or moves. A spare one "
            "can be laid off wherever there is room. **Which of these works?**"
        ),
        ("layoff 9H 2", "layoff JK 2"),
    ),
    (
        N_(
            "A joker counts 15 whatever it stands for: for you on the table, and against you in "
            "your hand. So you have tabled {tabled}.\n\n"
            "Five to eight players use two packs, so each card has a **twin**. No meld holds "
            "both, and if you take one from the pile you may discard neither in that turn."
        ),
        (),
    ),
)


class _Lesson(NamedTuple):
    title: str
    pages: tuple[tuple[str, tuple[str, ...]], ...]
    rules: Rules
    hand: str
    opening: tuple[str, ...] = ()
    """The learner's moves before the first page."""

    def offered(self, page: int) -> dict[str, Move]:
        _teaching, moves = self.pages[page]
        return {str(digit): read_move(text) for digit, text in enumerate(moves)}

    def first_position(self) -> Deal:
        """Return a deal for two, after the rival's first turn."""
        hands = zip(_cards("6S 9S JS QS JH 8C QC 7D 8D KD"), _cards(self.hand), strict=True)
        top = [*(card for pair in hands for card in pair), BY_CODE["9D"]]
        deck = [*top, *without(cards_for(self.rules, 2), top)]
        deal = Deal.from_deck(self.rules, seats=2, dealer=_LEARNER, deck=deck)
        for text in ("draw discard", "meld 7D 8D 9D", "discard 6S", *self.opening):
            deal = deal.after(read_move(text))
        return deal


_LESSONS = {
    "": _Lesson(
        N_("Learn Satamataks · {page} of {pages}"),
        _PAGES,
        Rules(),
        "4S 5S AH 2H KH 3C 5C 2D 4D 10D",
    ),
    JOKERS: _Lesson(
        N_("Learn jokers · {page} of {pages}"),
        _JOKER_PAGES,
        Rules(jokers=True),
        "JK JK 5H 7H 9H 10C 3C KC 2D 4D",
        ("draw stock",),
    ),
}


def lesson(step: str, look: Look) -> Private:
    """Show the page after `step`, which has a digit for each button tapped, the latest last."""
    name = JOKERS if step.startswith(JOKERS) else ""
    taught, step = _LESSONS[name], step.removeprefix(name)
    deal, made, note = taught.first_position(), "", ""
    for digit in step:
        move = taught.offered(len(made)).get(digit)
        if move is None:
            break
        try:
            deal = deal.after(move)
        except Illegal as refusal:
            note = "❌ " + " ".join(explain(refusal))
            break
        made += digit
        note = "✅ " + confirmation(deal.view(_LEARNER))

    page, view = len(made), deal.view(_LEARNER)
    tabled, held = view.public.tabled(_LEARNER), held_points(view.hand)
    teaching, _moves = taught.pages[page]
    teaching = _(teaching).format(tabled=tabled, held=held, score=tabled - held)
    look = replace(look, names=(_("YOU"), _("RIVAL")))
    on_the_table = lines(
        table.melds(view.public, (_("You"), _("Rival"))), table.layout(view.public)
    )
    cards = _("**Your hand:** {cards}").format(cards=table.hand_text(view, look))
    buttons = (
        move_button(move_name(move), action(Verb.LESSON, "satamataks", name + made + digit))
        for digit, move in taught.offered(page).items()
    )
    return Private(
        title=_(taught.title).format(page=page + 1, pages=len(taught.pages)),
        text=paragraphs(note, teaching, cards),
        unpictured=paragraphs(note, teaching, on_the_table, cards),
        picture=table.hand_picture(view, look),
        rows=rows_of(*buttons),
    )


def _cards(codes: str) -> Hand:
    return tuple(BY_CODE[code] for code in codes.split())
