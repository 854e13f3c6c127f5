"""The controls that walk a player through a turn: draw, table what you like, discard."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from bot.games.cards import Card, Hand
from bot.games.game import WhichMove
from bot.games.satamataks.legality import check, lays, legal, places_for, resolve_lay_off
from bot.games.satamataks.melds import arranged
from bot.games.satamataks.moves import Discard, Draw, Lay, LayDown, write_move
from bot.games.satamataks.refusals import Illegal, MustDrawStock
from bot.games.satamataks.views import SeatView
from bot.screens.cards import spaced
from bot.screens.game import Controls, Look, Panel
from bot.screens.language import _
from bot.screens.satamataks import table
from bot.screens.satamataks.hand import in_order, picture
from bot.screens.satamataks.moves import confirmation, move_name
from bot.screens.satamataks.refusals import explain
from bot.screens.screen import Button, Choice, Menu, Row, Style, rows_of

# The names of drafts.
_TO_TABLE, _TO_DISCARD, _NOTHING = "table", "discard", "nothing"
_MENU_LENGTH = 25
# Their labels are long, and more would wrap onto a third line of a phone.
_OFFER_BUTTONS = 3


class _Step(NamedTuple):
    prompt: str
    rows: tuple[Row, ...]
    picked: Hand = ()


def panel(view: SeatView, controls: Controls, look: Look) -> Panel:
    step = _Turn(view, controls, look).step()
    # The hand is in the text, and only a picture can give it other colours.
    shown = (
        picture(view, look, step.picked) if look.four_colour else table.picture(view.public, look)
    )
    return Panel(step.prompt, shown, step.rows)


@dataclass(frozen=True)
class _Turn:
    view: SeatView
    controls: Controls
    look: Look

    def step(self) -> _Step:
        if not (self.view.on_turn and self.view.public.has_drawn):
            return self._drawing()
        name, *codes = self.controls.draft or (_NOTHING,)
        # A draft can be stale, so only cards that are in the hand count.
        picked = in_order((card for card in self.view.hand if card.code in codes), self.look)
        if name == _TO_TABLE:
            return self._tabling(picked)
        if name == _TO_DISCARD and len(picked) == 1 and picked[0] in self.view.discardable:
            return self._discarding(picked[0])
        return self._choosing()

    def _drawing(self) -> _Step:
        public, top = self.view.public, self.view.public.top_discard
        stock = move_name(Draw.STOCK) if public.stock else _("End the deal")
        take = _("Take {card}").format(card=top) if top else move_name(Draw.DISCARD)
        buttons = tuple(
            Button(label, self.controls.move(write_move(move)), style, move in legal(self.view))
            for label, move, style in (
                (stock, Draw.STOCK, Style.PRIMARY if public.stock else Style.DANGER),
                (take, Draw.DISCARD, Style.PRIMARY),
            )
        )
        if public.must_draw_stock:
            prompt = " ".join(explain(MustDrawStock()))
        elif public.stock:
            prompt = ""
        else:
            prompt = _("The stock is empty. Take the discard, or end the deal.")
        return _Step(prompt, (buttons,))

    def _choosing(self) -> _Step:
        """One tap on a card ends the turn, unless that card could have scored."""
        view = self.view
        offers = sorted(lays(view), key=view.public.points_for, reverse=True)
        wanted = {card for lay in offers for card in _cards_of(lay)}
        buttons = [
            Button(
                str(card),
                self.controls.pick(_TO_DISCARD, card.code)
                if card in wanted
                else self.controls.move(write_move(Discard(card))),
                Style.PRIMARY,
                enabled=card in view.discardable,
            )
            for card in in_order(view.hand, self.look)
        ]
        if len(offers) > _OFFER_BUTTONS:
            buttons.append(Button(_("Pick cards"), self.controls.pick(_TO_TABLE)))

        if offers:
            prompt = _("Meld or lay off, or tap a card to discard.")
        elif len(view.hand) == 1:
            prompt = _("Discard your last card to go out.")
        else:
            prompt = _("Tap a card to discard.")
        done = confirmation(view, view.public.history[-1].move)
        return _Step(f"{done} {prompt}", (*self._offers(offers), *rows_of(*buttons)))

    def _tabling(self, picked: Hand) -> _Step:
        if not picked:
            return _Step(
                _("Pick the cards to put down."), (self._table_menu(()), (self._cancel(),))
            )
        try:
            moves = _moves_of(self.view, picked)
        except Illegal as refusal:
            moves, verdict = [], " ".join(explain(refusal))
        else:
            verdict = _("Where should it go?") if len(moves) > 1 else _("Tap to put it down.")
        prompt = _("You picked {cards}.").format(cards=spaced(picked)) + "\n" + verdict
        buttons = (*map(self._button, moves), self._cancel())
        return _Step(prompt, (self._table_menu(picked), buttons), picked)

    def _discarding(self, card: Card) -> _Step:
        move = Discard(card)
        offers = [lay for lay in lays(self.view) if card in _cards_of(lay)]
        offers.sort(key=self.view.public.points_for, reverse=True)
        prompt = (
            _("{card} could go on the table. Discard it anyway?")
            if offers
            else _("Discard {card} and end your turn?")
        )
        confirm = Button(move_name(move), self.controls.move(write_move(move)), Style.PRIMARY)
        rows = (*self._offers(offers), (confirm, self._cancel()))
        return _Step(prompt.format(card=card), rows, (card,))

    def _offers(self, offers: list[Lay]) -> tuple[Row, ...]:
        if len(offers) <= _OFFER_BUTTONS:
            return rows_of(*map(self._button, offers))
        # Any that do not fit in the menu score least, and can still be picked by hand.
        choices = (Choice(self._priced(lay), write_move(lay)) for lay in offers[:_MENU_LENGTH])
        return (Menu(_("Melds and lay-offs you can make"), self.controls.move(), tuple(choices)),)

    def _table_menu(self, picked: Hand) -> Menu:
        hand = in_order(self.view.hand, self.look)
        choices = tuple(Choice(str(card), card.code, chosen=card in picked) for card in hand)
        action = self.controls.pick(_TO_TABLE)
        return Menu(_("Pick cards to meld or lay off"), action, choices, most=len(choices))

    def _button(self, lay: Lay) -> Button:
        return Button(self._priced(lay), self.controls.move(write_move(lay)), Style.SUCCESS)

    def _cancel(self) -> Button:
        return Button(_("Cancel"), self.controls.pick(_NOTHING))

    def _priced(self, lay: Lay) -> str:
        return f"{move_name(lay)} (+{self.view.public.points_for(lay)})"


def _cards_of(lay: Lay) -> Hand:
    return lay.cards if isinstance(lay, LayDown) else (lay.card,)


def _moves_of(view: SeatView, picked: Hand) -> list[Lay]:
    """What the picked cards can do. Raises the refusal that says why they can do nothing."""
    if len(picked) > 1:
        meld = LayDown(arranged(picked))
        check(view, meld)
        return [meld]
    # Asked only for its refusals: the buttons show each end that an ace could take, too.
    with suppress(WhichMove):
        resolve_lay_off(view, picked[0])
    return list(places_for(view.public, picked[0]))
