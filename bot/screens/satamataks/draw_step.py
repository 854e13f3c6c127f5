"""The first step of a turn's panel: draw, take the discard, or look at a dig and make it."""

from bot.games.satamataks.deal import foreseen
from bot.games.satamataks.legality import diggable, lays
from bot.games.satamataks.moves import Dig, Draw, write_move
from bot.games.satamataks.offers import offers
from bot.games.satamataks.refusals import MustDrawStock
from bot.games.satamataks.views import PublicView, SeatView
from bot.screens.game import Controls
from bot.screens.language import _
from bot.screens.satamataks.moves import dug_for, move_name, priced, with_those_above
from bot.screens.satamataks.reasons import explain
from bot.screens.satamataks.steps import OFFER_BUTTONS, TO_DIG, Step, cancel, draft_code, with_span
from bot.screens.screen import (
    Button,
    Choice,
    Menu,
    Row,
    Style,
    menu_pages,
    move_button,
    move_choice,
    rows_of,
)
from bot.screens.text import lines, spaced


def draw_step(view: SeatView, controls: Controls) -> Step:
    digs = diggable(view) if view.on_turn else ()
    name, *codes = controls.draft or ("",)
    chosen = next((dig for dig in digs if name == TO_DIG and _code(dig) in codes), None)
    rows = _dig_rows(view, controls, digs, chosen)
    if chosen:
        return _preview(view, controls, chosen, rows)
    or_dig = _("Draw, or **Dig** for a buried discard. You see what comes with it first.")
    return Step(
        draw_prompt(view, or_dig if digs else ""),
        (_draws(view, controls), *rows),
        dug={place_of(view.public, dig) for dig in digs},
        caption=_("You can dig for the gold cards.") if digs else "",
    )


def _code(dig: Dig) -> str:
    return draft_code(dig.card, dig.nth)


def place_of(table: PublicView, dig: Dig) -> int:
    return len(table.discards) - len(table.down_to(dig))


def draw_names(table: PublicView) -> tuple[str, str]:
    """Name drawing from the stock, and taking the top discard."""
    top = table.top_discard
    return (
        move_name(Draw.STOCK) if table.stock else _("End the deal"),
        _("Take {card}").format(card=top) if top else move_name(Draw.DISCARD),
    )


def _draws(view: SeatView, controls: Controls) -> Row:
    public = view.public
    stock, take = draw_names(public)
    drawing, taking = (controls.move(write_move(move)) for move in (Draw.STOCK, Draw.DISCARD))
    return (
        Button(stock, drawing, Style.PRIMARY if public.stock else Style.DANGER, view.on_turn),
        move_button(take, taking, enabled=view.on_turn and not public.must_draw_stock),
    )


def draw_prompt(view: SeatView, or_dig: str) -> str:
    """Ask for a draw. `or_dig` is the wording that says how to dig too, if they can."""
    if view.public.must_draw_stock:
        return " ".join(explain(MustDrawStock()))
    if view.public.stock:
        return or_dig or _("Start your turn by taking a card.")
    if or_dig:
        return _("The stock is empty. Take the discard, dig, or end the deal.")
    return _("The stock is empty. Take the discard, or end the deal.")


def _dig_rows(
    view: SeatView, controls: Controls, digs: tuple[Dig, ...], chosen: Dig | None
) -> tuple[Row, ...]:
    if len(digs) <= OFFER_BUTTONS:
        others = (dig for dig in digs if dig != chosen)
        return rows_of(
            *(
                move_button(move_name(dig) + "…", controls.pick(TO_DIG, _code(dig)))
                for dig in others
            )
        )
    return tuple(
        Menu(
            with_span(_("Dig for a buried card"), [dig.card for dig in page], len(digs)),
            controls.pick(TO_DIG, str(number)),
            tuple(_choice(view, dig, chosen=dig == chosen) for dig in page),
        )
        for number, page in enumerate(menu_pages(digs))
    )


def _choice(view: SeatView, dig: Dig, *, chosen: bool) -> Choice:
    what = _("Takes {cards}").format(cards=with_those_above(view.public, dig))
    return move_choice(move_name(dig), _code(dig), what, chosen=chosen)


def foretold(view: SeatView, dig: Dig) -> tuple[str, str]:
    """Say what a dig brings and what must follow it, and name the button that makes it."""
    table, taken = view.public, view.public.down_to(dig)
    later = foreseen(view, dig)
    then = _("Then you must table {card}: {move}.")
    if len(lays(later)) > 1:
        then = _("Then you must table {card}, for instance: {move}.")
    comes_with = _("{card} comes with {cards}.").format(card=dug_for(dig), cards=spaced(taken[1:]))
    prompt = lines(
        comes_with[0].upper() + comes_with[1:],
        then.format(card=dig.card, move=priced(table, offers(later)[0])),
    )
    return prompt, _("Take {count} cards").format(count=len(taken))


def _preview(view: SeatView, controls: Controls, dig: Dig, others: tuple[Row, ...]) -> Step:
    table, (prompt, take) = view.public, foretold(view, dig)
    confirm = Button(take, controls.move(write_move(dig)), Style.SUCCESS)
    return Step(
        prompt,
        ((confirm, cancel(controls)), *others),
        dug=range(place_of(table, dig), len(table.discards)),
        caption=_("You would take the gold cards."),
    )
