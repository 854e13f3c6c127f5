"""Moves in words: as an order, as news for the table, and as an answer to the mover."""

from collections.abc import Iterator, Sequence

from bot.games.cards import Hand
from bot.games.satamataks.melds import arranged
from bot.games.satamataks.moves import Dig, Discard, Draw, End, Lay, LayDown, LayOff, Move, Played
from bot.games.satamataks.views import PublicView, SeatView
from bot.screens.language import N_, _
from bot.screens.text import spaced

_MOST_TOLD = 5
_MOST_NAMED = 8
_COPIES = {2: N_("the second {card}"), 3: N_("the third {card}"), 4: N_("the fourth {card}")}


def dug_for(dig: Dig) -> str:
    """Name a card in the pile so as to tell it from a twin that lies above it."""
    return _(_COPIES[dig.nth]).format(card=dig.card) if dig.nth in _COPIES else str(dig.card)


def kinds_of(offered: Sequence[Lay]) -> str:
    """Begin a prompt with what is on offer. With nothing, jokers can still make a meld."""
    lay_offs = sum(isinstance(lay, LayOff) for lay in offered)
    if not lay_offs:
        return _("Meld")
    return _("Lay off") if lay_offs == len(offered) else _("Meld or lay off")


def move_name(move: Move) -> str:
    match move:
        case Draw.STOCK:
            return _("Draw from the stock")
        case Draw.DISCARD:
            return _("Take the discard")
        case Dig():
            return _("Dig for {card}").format(card=dug_for(move))
        case LayDown(cards):
            return _("Meld {cards}").format(cards=spaced(cards))
        case LayOff(meld=number, wild=wild) if wild:
            return _("Lay off {card} on meld {number}").format(card=wild, number=number)
        case LayOff(card, number, end):
            name = {
                None: _("Lay off {card} on meld {number}"),
                End.LOW: _("Lay off {card} low on meld {number}"),
                End.HIGH: _("Lay off {card} high on meld {number}"),
            }[end]
            return name.format(card=card, number=number)
        case Discard(card):
            return _("Discard {card}").format(card=card)


def priced(table: PublicView, lay: Lay) -> str:
    """Name a lay with its points."""
    return f"{move_name(lay)} (+{table.points_for(lay)})"


def with_those_above(table: PublicView, dig: Dig) -> str:
    """Name all that a dig would take, briefly enough for a line of a menu."""
    return _in_short(table.down_to(dig))


def history(table: PublicView) -> Iterator[tuple[int, str]]:
    for age, played in enumerate(reversed(table.history)):
        ended_the_deal = age == 0 and table.turn is None and played.move is Draw.STOCK
        yield played.seat, _("found the stock empty") if ended_the_deal else _phrase(played)


def in_brief(table: PublicView, seat: int, latest: int) -> str:
    """Word a seat's latest moves, leaving out a draw from the stock if more followed."""
    *earlier, last = (played for played in table.history[-latest:] if played.seat == seat)
    told = [played for played in earlier if played.move is not Draw.STOCK]
    phrases = list(map(_phrase, (*told, last)))
    if len(told) > _MOST_TOLD + 1:
        phrases[1 : -_MOST_TOLD - 1] = ["…"]
    return ", ".join(phrases)


def confirmation(view: SeatView) -> str:
    """Tell a seat of the move that it has just made."""
    match view.public.history[-1].move:
        case Draw.STOCK if view.public.turn is None:
            return _("The stock was empty, so the deal is over.")
        case Draw.STOCK:
            return _("You drew {card}.").format(card=view.drawn)
        case Draw.DISCARD:
            return _("You took {card}.").format(card=view.drawn)
        case Dig():
            return _("You took {cards}.").format(cards=spaced(view.public.history[-1].taken))
        case LayDown(cards):
            return _("You melded {cards}.").format(cards=spaced(arranged(cards)))
        case LayOff(card, number, wild=wild):
            said = _("You laid off {card} on meld {number}.")
            return said.format(card=wild or card, number=number)
        case Discard(card):
            return _("You discarded {card}.").format(card=card)


def _phrase(played: Played) -> str:
    match played.move:
        case Draw.STOCK:
            return _("drew from the stock")
        case Draw.DISCARD:
            return _("took {card}").format(card=played.taken[0])
        case Dig():
            return _("took {cards}").format(cards=_in_short(played.taken))
        case LayDown(cards):
            return _("melded {cards}").format(cards=spaced(arranged(cards)))
        case LayOff(card, number, wild=wild):
            return _("laid off {card} on meld {number}").format(card=wild or card, number=number)
        case Discard(card):
            return _("discarded {card}").format(card=card)


def _in_short(taken: Hand) -> str:
    if len(taken) <= _MOST_NAMED:
        return spaced(taken)
    return _("{card} and {count} more").format(card=taken[0], count=len(taken) - 1)
