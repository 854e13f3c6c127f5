"""The controls that walk a player through a turn: draw, table what you like, discard."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from heapq import nlargest
from typing import NamedTuple

from bot.games.cards import KING, Card, Hand
from bot.games.game import WhichMove
from bot.games.satamataks.legality import (
    check,
    diggable,
    lays,
    legal,
    places_for,
    resolve_lay_off,
    settlements,
)
from bot.games.satamataks.melds import arranged
from bot.games.satamataks.moves import Dig, Discard, Draw, Lay, LayDown, write_move
from bot.games.satamataks.refusals import Illegal, MustDrawStock
from bot.games.satamataks.views import SeatView
from bot.screens.game import Controls, Look, Panel
from bot.screens.language import _
from bot.screens.satamataks.moves import confirmation, move_name, with_those_above
from bot.screens.satamataks.reasons import explain
from bot.screens.satamataks.table import hand_picture, in_order
from bot.screens.screen import (
    MENU_LENGTH,
    ROW_WIDTH,
    Button,
    Choice,
    Menu,
    Row,
    Style,
    menu_pages,
    move_button,
    move_choice,
    rows_of,
    rows_of_cards,
)
from bot.screens.text import dotted, lines, spaced

# The names of drafts.
TO_DIG, TO_TABLE, TO_DISCARD, NOTHING = "dig", "table", "discard", "nothing"
# Their labels are long, and more would wrap onto a third line of a phone.
OFFER_BUTTONS = 3

_CARD_ROWS = 3
_MOST_CARD_BUTTONS = _CARD_ROWS * ROW_WIDTH
_LONGEST_MELD = KING


class Step(NamedTuple):
    """What the panel shows at one point in a turn."""

    prompt: str
    rows: tuple[Row, ...]
    picked: Hand = ()
    caption: str = ""


def offer_rows(view: SeatView, controls: Controls, lays: Sequence[Lay]) -> tuple[Row, ...]:
    """Offer ready-made melds and lay-offs, those that score most first."""
    lays = sorted(lays, key=view.public.points_for, reverse=True)
    if len(lays) <= OFFER_BUTTONS:
        return rows_of(*(lay_button(view, controls, lay) for lay in lays))
    # Any that do not fit in the menu score least, and can still be picked by hand.
    choices = (move_choice(priced(view, lay), write_move(lay)) for lay in lays[:MENU_LENGTH])
    return (Menu(_("Melds and lay-offs you can make"), controls.move(), tuple(choices)),)


def lay_button(view: SeatView, controls: Controls, lay: Lay) -> Button:
    return move_button(priced(view, lay), controls.move(write_move(lay)))


def priced(view: SeatView, lay: Lay) -> str:
    return f"{move_name(lay)} (+{view.public.points_for(lay)})"


def cancel(controls: Controls) -> Button:
    return Button(_("Cancel"), controls.pick(NOTHING))


def with_span(placeholder: str, page: Sequence[Card], cards: Sequence[Card]) -> str:
    """Add its first and last card to the placeholder of a menu that holds only some cards."""
    span = _("{low} to {high}").format(low=page[0], high=page[-1])
    return dotted(placeholder, span if len(page) < len(cards) else "")


def panel(view: SeatView, controls: Controls, look: Look) -> Panel:
    drawn = view.on_turn and view.public.has_drawn
    step = _Turn(view, controls, look).step() if drawn else draw_step(view, controls)
    shown = hand_picture(view, look, step.picked)
    return Panel(step.prompt, replace(shown, caption=step.caption), step.rows)


@dataclass(frozen=True)
class _Turn:
    """Builds the steps of a player who has drawn."""

    view: SeatView
    controls: Controls
    look: Look

    def step(self) -> Step:
        name, *codes = self.controls.draft or (NOTHING,)
        # A draft can be stale, so only cards that are in the hand count.
        picked = in_order((card for card in self.view.hand if card.code in codes), self.look)
        if name == TO_TABLE:
            return self._tabling(picked[:_LONGEST_MELD])
        if owed := self.view.public.owed:
            return self._settling(owed)
        if name == TO_DISCARD and len(picked) == 1 and picked[0] in self.view.discardable:
            return self._discarding(picked[0])
        return self._choosing()

    def _settling(self, owed: Card) -> Step:
        offers = lays(self.view)
        rows = offer_rows(self.view, self.controls, offers)
        more = [self._pick_cards()] if len(offers) > MENU_LENGTH else []
        prompt = _("Now table {card}.").format(card=owed)
        return Step(f"{self._done()} {prompt}", (*rows, *rows_of(*more)))

    def _choosing(self) -> Step:
        view, offers = self.view, lays(self.view)
        rows: tuple[Row, ...]
        if len(view.hand) > _MOST_CARD_BUTTONS:
            rows = tuple(self._discard_menus())
            prompt = (
                _("Meld or lay off, or choose a discard.") if offers else _("Choose a discard.")
            )
        else:
            rows = rows_of_cards(*self._discard_buttons(offers), rows=_CARD_ROWS + (not offers))
            if offers:
                prompt = _("Meld or lay off, or tap a card below to discard it.")
            elif len(view.hand) == 1:
                prompt = _("Discard your last card to go out.")
            else:
                prompt = _("Tap a card below to discard it.")
        return Step(f"{self._done()} {prompt}", (*self._best(offers), *rows))

    def _best(self, offers: list[Lay]) -> tuple[Row, ...]:
        """Offer the best lays as buttons: a grey menu would be overlooked above the cards."""
        if len(offers) <= OFFER_BUTTONS:
            return offer_rows(self.view, self.controls, offers)
        best = nlargest(OFFER_BUTTONS - 1, offers, key=self.view.public.points_for)
        others = Button(_("More melds"), self.controls.pick(TO_TABLE))
        return rows_of(*(lay_button(self.view, self.controls, lay) for lay in best), others)

    def _tabling(self, picked: Hand) -> Step:
        menus, back = self._table_menus(picked), cancel(self.controls)
        if not picked:
            offers = offer_rows(self.view, self.controls, lays(self.view))
            return Step(_("Pick the cards to put down."), (*offers, *menus, (back,)))
        try:
            moves = _moves_of(self.view, picked)
        except Illegal as refusal:
            moves, verdict = [], " ".join(explain(refusal))
        else:
            verdict = _("Where should it go?") if len(moves) > 1 else _("Tap to put it down.")
        prompt = _("You picked {cards}.").format(cards=spaced(picked)) + "\n" + verdict
        buttons = (*(lay_button(self.view, self.controls, move) for move in moves), back)
        return Step(prompt, (*menus, buttons), picked)

    def _discarding(self, card: Card) -> Step:
        move = Discard(card)
        offers = [lay for lay in lays(self.view) if card in lay.cards]
        prompt = (
            _("{card} could go on the table. Discard it anyway?")
            if offers
            else _("Discard {card} and end your turn?")
        )
        confirm = move_button(move_name(move), self.controls.move(write_move(move)))
        rows = (*offer_rows(self.view, self.controls, offers), (confirm, cancel(self.controls)))
        return Step(prompt.format(card=card), rows, (card,))

    def _discard_buttons(self, offers: list[Lay]) -> list[Button]:
        """Offer each card. One tap ends the turn, unless it could have scored, or they ask."""
        wanted = {card for lay in offers for card in lay.cards}
        return [
            move_button(
                str(card),
                self.controls.pick(TO_DISCARD, card.code)
                if card in wanted or self.look.confirm_discard
                else self.controls.move(write_move(Discard(card))),
                enabled=card in self.view.discardable,
            )
            for card in in_order(self.view.hand, self.look)
        ]

    def _discard_menus(self) -> list[Menu]:
        cards = in_order(self.view.discardable, self.look)
        return [
            Menu(
                with_span(_("Discard a card"), page, cards),
                self.controls.pick(TO_DISCARD, str(number)),
                tuple(move_choice(str(card), card.code) for card in page),
            )
            for number, page in enumerate(menu_pages(cards))
        ]

    def _table_menus(self, picked: Hand) -> list[Menu]:
        """Offer the hand in menus. Each one's action carries the cards picked in another."""
        hand = in_order(self.view.hand, self.look)
        return [
            Menu(
                with_span(_("Pick cards to meld or lay off"), page, hand),
                self.controls.pick(
                    TO_TABLE, str(number), *(c.code for c in picked if c not in page)
                ),
                tuple(move_choice(str(card), card.code, chosen=card in picked) for card in page),
                least=0,
                most=min(len(page), _LONGEST_MELD),
            )
            for number, page in enumerate(menu_pages(hand))
        ]

    def _pick_cards(self) -> Button:
        return Button(_("Pick cards"), self.controls.pick(TO_TABLE))

    def _done(self) -> str:
        return confirmation(self.view, self.view.public.history[-1].move)


def _moves_of(view: SeatView, picked: Hand) -> list[Lay]:
    """List what the picked cards can do. Raises the refusal that says why they can do nothing."""
    if len(picked) > 1:
        meld = LayDown(arranged(picked))
        check(view, meld)
        return [meld]
    # Asked only for its refusals: the buttons show each end that an ace could take, too.
    with suppress(WhichMove):
        resolve_lay_off(view, picked[0])
    return list(places_for(view.public, picked[0]))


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
    drawing, taking = (controls.move(write_move(move)) for move in (Draw.STOCK, Draw.DISCARD))
    return (
        Button(
            stock, drawing, Style.PRIMARY if public.stock else Style.DANGER, Draw.STOCK in moves
        ),
        move_button(take, taking, enabled=Draw.DISCARD in moves),
    )


def _prompt(view: SeatView, buried: Hand) -> str:
    if view.public.must_draw_stock:
        return " ".join(explain(MustDrawStock()))
    if view.public.stock:
        if buried:
            return _("Draw, or choose a dig to see what comes with it.")
        return _("Start your turn by taking a card.")
    if buried:
        return _("The stock is empty. Take the discard, dig, or end the deal.")
    return _("The stock is empty. Take the discard, or end the deal.")


def _digs(view: SeatView, controls: Controls, buried: Hand, chosen: Card | None) -> tuple[Row, ...]:
    if len(buried) <= OFFER_BUTTONS:
        others = (card for card in buried if card != chosen)
        return rows_of(
            *(
                move_button(move_name(Dig(card)) + "…", controls.pick(TO_DIG, card.code))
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
    return move_choice(move_name(Dig(card)), card.code, what, chosen=chosen)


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
