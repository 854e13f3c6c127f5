"""The start of a turn: the stock, the top discard, or a dig that is shown before it is made."""

from bot.games.cards import Card, Hand
from bot.games.satamataks.legality import diggable, legal, settlements
from bot.games.satamataks.moves import Dig, Draw, write_move
from bot.games.satamataks.refusals import MustDrawStock
from bot.games.satamataks.views import SeatView
from bot.screens.game import Controls
from bot.screens.kit.cards import spaced
from bot.screens.language import _
from bot.screens.satamataks.moves import move_name, with_those_above
from bot.screens.satamataks.refusals import explain
from bot.screens.satamataks.step import OFFER_BUTTONS, TO_DIG, Step, cancel, priced, with_span
from bot.screens.screen import Button, Choice, Menu, Row, Style, menu_pages, rows_of
from bot.screens.text import lines


def draw_step(view: SeatView, controls: Controls) -> Step:
    buried = diggable(view) if view.on_turn else ()
    name, *codes = controls.draft or ("",)
    chosen = next((card for card in buried if name == TO_DIG and card.code in codes), None)
    digs = _digs(view, controls, buried, chosen)
    if chosen:
        return _preview(view, controls, chosen, digs)
    caption = _("You can dig for the gold cards.") if buried else ""
    return Step(_prompt(view, buried), (_draws(view, controls), *digs), buried, caption)


def _draws(view: SeatView, controls: Controls) -> Row:
    public, top, moves = view.public, view.public.top_discard, legal(view)
    stock = move_name(Draw.STOCK) if public.stock else _("End the deal")
    take = _("Take {card}").format(card=top) if top else move_name(Draw.DISCARD)
    return tuple(
        Button(label, controls.move(write_move(move)), style, move in moves)
        for label, move, style in (
            (stock, Draw.STOCK, Style.PRIMARY if public.stock else Style.DANGER),
            (take, Draw.DISCARD, Style.PRIMARY),
        )
    )


def _prompt(view: SeatView, buried: Hand) -> str:
    if view.public.must_draw_stock:
        return " ".join(explain(MustDrawStock()))
    if view.public.stock:
        return _("Draw, or choose a dig to see what comes with it.") if buried else ""
    if buried:
        return _("The stock is empty. Take the discard, dig, or end the deal.")
    return _("The stock is empty. Take the discard, or end the deal.")


def _digs(view: SeatView, controls: Controls, buried: Hand, chosen: Card | None) -> tuple[Row, ...]:
    if len(buried) <= OFFER_BUTTONS:
        others = (card for card in buried if card != chosen)
        return rows_of(
            *(
                Button(move_name(Dig(card)) + "…", controls.pick(TO_DIG, card.code), Style.PRIMARY)
                for card in others
            )
        )
    return tuple(
        Menu(
            with_span(_("Dig for a buried card"), page, buried),
            controls.pick(TO_DIG, str(number)),
            tuple(_choice(view, card, chosen=card == chosen) for card in page),
        )
        for number, page in enumerate(menu_pages(buried))
    )


def _choice(view: SeatView, card: Card, *, chosen: bool) -> Choice:
    what = _("Takes {cards}").format(cards=with_those_above(view.public, card))
    return Choice(move_name(Dig(card)), card.code, what, chosen)


def _preview(view: SeatView, controls: Controls, card: Card, others: tuple[Row, ...]) -> Step:
    taken = view.public.down_to(card)
    ways = settlements(view, card)
    then = _("Then you must table {card}: {move}.")
    if len(ways) > 1:
        then = _("Then you must table {card}, for instance: {move}.")
    prompt = lines(
        _("{card} comes with {cards}.").format(card=card, cards=spaced(taken[1:])),
        then.format(card=card, move=priced(view, max(ways, key=view.public.points_for))),
    )
    take = _("Take {count} cards").format(count=len(taken))
    confirm = Button(take, controls.move(write_move(Dig(card))), Style.SUCCESS)
    caption = _("You would take the gold cards.")
    return Step(prompt, ((confirm, cancel(controls)), *others), taken, caption)
