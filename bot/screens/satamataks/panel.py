"""The controls that walk a player through a turn: draw, table what you like, discard."""

from contextlib import suppress
from dataclasses import dataclass, replace
from heapq import nlargest

from bot.games.cards import KING, Card, Hand
from bot.games.game import WhichMove
from bot.games.satamataks.legality import check, lays, places_for, resolve_lay_off
from bot.games.satamataks.melds import arranged
from bot.games.satamataks.moves import Discard, Lay, LayDown, write_move
from bot.games.satamataks.refusals import Illegal
from bot.games.satamataks.views import SeatView
from bot.screens.game import Controls, Look, Panel
from bot.screens.kit.cards import spaced
from bot.screens.language import _
from bot.screens.satamataks import table
from bot.screens.satamataks.draw_step import draw_step
from bot.screens.satamataks.hand import in_order, picture
from bot.screens.satamataks.moves import confirmation, move_name
from bot.screens.satamataks.refusals import explain
from bot.screens.satamataks.step import (
    NOTHING,
    OFFER_BUTTONS,
    TO_DISCARD,
    TO_TABLE,
    Step,
    cancel,
    lay_button,
    offer_rows,
    with_span,
)
from bot.screens.screen import (
    MENU_LENGTH,
    ROW_WIDTH,
    Button,
    Choice,
    Menu,
    Row,
    Style,
    menu_pages,
    rows_of,
)

_MOST_CARD_BUTTONS = 3 * ROW_WIDTH
_LONGEST_MELD = KING


def panel(view: SeatView, controls: Controls, look: Look) -> Panel:
    drawn = view.on_turn and view.public.has_drawn
    step = _Turn(view, controls, look).step() if drawn else draw_step(view, controls)
    # The hand is in the text, and only a picture can give it other colours.
    if look.four_colour:
        shown = picture(view, look, step.picked)
    else:
        shown = table.picture(view.public, look, step.picked)
    return Panel(step.prompt, replace(shown, caption=step.caption), step.rows)


@dataclass(frozen=True)
class _Turn:
    """Of a player who has drawn."""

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
            rows = rows_of(*self._discard_buttons(offers))
            if offers:
                prompt = _("Meld or lay off, or tap a card to discard.")
            elif len(view.hand) == 1:
                prompt = _("Discard your last card to go out.")
            else:
                prompt = _("Tap a card to discard.")
        return Step(f"{self._done()} {prompt}", (*self._best(offers), *rows))

    def _best(self, offers: list[Lay]) -> tuple[Row, ...]:
        """Always as buttons, since a grey menu would be overlooked above the bright cards."""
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
        confirm = Button(move_name(move), self.controls.move(write_move(move)), Style.PRIMARY)
        rows = (*offer_rows(self.view, self.controls, offers), (confirm, cancel(self.controls)))
        return Step(prompt.format(card=card), rows, (card,))

    def _discard_buttons(self, offers: list[Lay]) -> list[Button]:
        """One tap on a card ends the turn, unless that card could have scored."""
        wanted = {card for lay in offers for card in lay.cards}
        return [
            Button(
                str(card),
                self.controls.pick(TO_DISCARD, card.code)
                if card in wanted
                else self.controls.move(write_move(Discard(card))),
                Style.PRIMARY,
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
                tuple(Choice(str(card), card.code) for card in page),
            )
            for number, page in enumerate(menu_pages(cards))
        ]

    def _table_menus(self, picked: Hand) -> list[Menu]:
        """A menu sends only its own cards, so its action carries those picked in another."""
        hand = in_order(self.view.hand, self.look)
        return [
            Menu(
                with_span(_("Pick cards to meld or lay off"), page, hand),
                self.controls.pick(
                    TO_TABLE, str(number), *(c.code for c in picked if c not in page)
                ),
                tuple(Choice(str(card), card.code, chosen=card in picked) for card in page),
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
    """What the picked cards can do. Raises the refusal that says why they can do nothing."""
    if len(picked) > 1:
        meld = LayDown(arranged(picked))
        check(view, meld)
        return [meld]
    # Asked only for its refusals: the buttons show each end that an ace could take, too.
    with suppress(WhichMove):
        resolve_lay_off(view, picked[0])
    return list(places_for(view.public, picked[0]))
