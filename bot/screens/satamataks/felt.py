"""A Satamataks deal for the table in a browser."""

from collections import defaultdict

from bot.games.cards import Hand, codes, distinct
from bot.games.satamataks.legality import check, diggable, places_for
from bot.games.satamataks.melds import Meld, meld_points, melds_of
from bot.games.satamataks.moves import (
    Dig,
    Discard,
    Draw,
    Lay,
    LayDown,
    LayOff,
    Move,
    read_move,
    write_move,
)
from bot.games.satamataks.offers import offers
from bot.games.satamataks.refusals import Illegal, TooFew
from bot.games.satamataks.views import PublicView, SeatView
from bot.screens.game import Felt, Json, Look
from bot.screens.language import _, ngettext
from bot.screens.satamataks.draw_step import draw_names, draw_prompt, foretold, place_of
from bot.screens.satamataks.moves import confirmation, kinds_of, move_name, priced
from bot.screens.satamataks.panel import discard_question, worth_keeping
from bot.screens.satamataks.reasons import explain
from bot.screens.satamataks.table import in_order
from bot.screens.text import spaced

_MOST_OFFERS = 12
"""Any other lay can be made by picking its cards."""


def _table(table: PublicView) -> Json:
    return {
        "kind": "melds",
        "stock": table.stock,
        "pile": codes(table.in_reach),
        "melds": [*map(_meld, table.melds)],
        "tabled": [table.tabled(seat) for seat in range(len(table.counts))],
    }


def _meld(meld: Meld) -> Json:
    return {"cards": [card.code for card in meld.cards]}


def _flights(table: PublicView) -> list[Json]:
    _seat, move, taken = table.history[-1]
    match move:
        case Draw.STOCK:
            return [] if table.turn is None else [{"card": None, "from": "stock", "to": "seat"}]
        case Draw.DISCARD | Dig():
            cards, start, end = taken, "pile", "seat"
        case LayDown():
            cards, start, end = move.used, "seat", f"meld {len(table.melds)}"
        case LayOff():
            cards, start, end = move.used, "seat", f"meld {move.meld}"
        case Discard(card):
            cards, start, end = (card,), "seat", "pile"
    return [{"card": card.code, "from": start, "to": end} for card in cards]


def _hand(view: SeatView, look: Look) -> Json:
    marked = [view.drawn] if view.drawn else []
    return {"cards": codes(in_order(view.hand, look)), "marked": codes(marked)}


def _turn(view: SeatView, look: Look) -> Json:
    return _laying(view, look) if view.public.has_drawn else _drawing(view)


def _drawing(view: SeatView) -> Json:
    table, digs = view.public, diggable(view)
    drawing, taking = draw_names(table)
    # Ending the deal takes its button, so that a tap on the empty stock cannot.
    stock = {"at": "stock"} if table.stock else {"danger": True}
    found = [_offer(Draw.STOCK, drawing) | stock]
    if not table.must_draw_stock:
        found.append(_offer(Draw.DISCARD, taking) | {"at": "pile"})
    buried = [_offer(dig, move_name(dig)) | {"place": place_of(table, dig)} for dig in digs]
    prompt = draw_prompt(view, _("Draw, or tap a buried gold card to dig for it.") if digs else "")
    return {"prompt": prompt, "offers": found, "cards": {}, "digs": buried}


def _laying(view: SeatView, look: Look) -> Json:
    table, ready = view.public, offers(view)
    cards = defaultdict[str, list[Json]](list)
    for card in distinct(view.hand):
        for lay in places_for(table, card):
            if not _obstacle(view, lay):
                cards[card.code].append(_lay(table, lay))
    wanted, useful = worth_keeping(view, ready), {card for lay in ready for card in lay.used}
    for card in () if table.owed else view.discardable:
        discard = _offer(Discard(card), move_name(Discard(card))) | {"at": "pile"}
        if card in wanted or look.confirm_discard:
            discard["ask"] = discard_question(view, card, useful=card in useful)
        cards[card.code].append(discard)
    # Any other move was in plain view.
    drew = confirmation(view) if table.history[-1].move is Draw.STOCK else ""
    return {
        "prompt": f"{drew} {_what_now(view, ready)}".lstrip(),
        "offers": [_lay(table, lay) for lay in ready[:_MOST_OFFERS]],
        "cards": cards,
        "kept": _why_kept(view),
    }


def _what_now(view: SeatView, ready: list[Lay]) -> str:
    if owed := view.public.owed:
        return _("Now table {card}.").format(card=owed)
    if ready:
        return _("{lay}, or choose a discard.").format(lay=kinds_of(ready))
    return _("Choose a discard.") if view.hand[1:] else _("Discard your last card to go out.")


def _why_kept(view: SeatView) -> dict[str, str]:
    """Say why the discard that was just taken cannot go back."""
    taken = view.public.taken
    if taken is None or taken not in view.hand or taken in view.discardable:
        return {}
    return {taken.code: _obstacle(view, Discard(taken))}


def _picked(view: SeatView, cards: Hand) -> Json:
    """Price a meld at any time, and offer it if it can be made now."""
    try:
        melds = [LayDown(each) for each in melds_of(cards)]
    except TooFew:
        return {"prompt": _("Pick three or more cards for a meld."), "offers": []}
    except Illegal as refusal:
        return {"prompt": " ".join(explain(refusal)), "offers": []}
    points = meld_points(melds[0].cards)
    worth = ngettext(
        "{cards} would score **{count}** point.", "{cards} would score **{count}** points.", points
    ).format(cards=spaced(melds[0].cards), count=points)
    if not view.on_turn:
        return {"prompt": worth, "offers": []}
    if obstacle := _obstacle(view, melds[0]):
        return {"prompt": f"{worth} {obstacle}", "offers": []}
    prompt = _("What should the joker be?") if melds[1:] else worth
    return {"prompt": prompt, "offers": [_lay(view.public, meld) for meld in melds]}


def _previewed(view: SeatView, written: str) -> Json:
    dig = read_move(written)
    drawing = view.on_turn and not view.public.has_drawn
    if not (isinstance(dig, Dig) and drawing and dig in diggable(view)):
        return {"prompt": "", "offers": []}
    prompt, take = foretold(view, dig)
    return {"prompt": prompt, "offers": [_offer(dig, take)]}


def _obstacle(view: SeatView, move: Move) -> str:
    try:
        check(view, move)
    except Illegal as refusal:
        return " ".join(explain(refusal))
    return ""


def _lay(table: PublicView, lay: Lay) -> Json:
    at = f"meld {lay.meld}" if isinstance(lay, LayOff) else "melds"
    return _offer(lay, priced(table, lay)) | {"at": at}


def _offer(move: Move, label: str) -> Json:
    return {"label": label, "move": write_move(move)}


FELT = Felt(_table, _flights, _hand, _turn, _picked, _previewed)
