"""The controls that walk a player through a turn: draw, table what you like, discard."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from bot.games.cards import JOKER, Card, Hand, distinct, naturals
from bot.games.game import WhichMove
from bot.games.satamataks.legality import check, lays, places_for, resolve_lay_off
from bot.games.satamataks.melds import LONGEST_RUN, melds_of
from bot.games.satamataks.moves import Discard, Lay, LayDown, write_move
from bot.games.satamataks.offers import offers
from bot.games.satamataks.refusals import Illegal
from bot.games.satamataks.views import SeatView
from bot.screens.game import Controls, Look, Panel
from bot.screens.language import _
from bot.screens.satamataks.draw_step import draw_step
from bot.screens.satamataks.moves import confirmation, kinds_of, move_name, priced
from bot.screens.satamataks.reasons import explain
from bot.screens.satamataks.steps import (
    OFFER_BUTTONS,
    TO_DISCARD,
    TO_TABLE,
    Step,
    cancel,
    draft_code,
    with_span,
)
from bot.screens.satamataks.table import hand_picture, in_order
from bot.screens.screen import (
    MENU_LENGTH,
    ROW_WIDTH,
    Button,
    Menu,
    Row,
    menu_pages,
    move_button,
    move_choice,
    rows_of,
    rows_of_cards,
)
from bot.screens.text import spaced

_CARD_ROWS = 3
_MOST_CARD_BUTTONS = _CARD_ROWS * ROW_WIDTH


def panel(view: SeatView, controls: Controls, look: Look) -> Panel:
    drawn = view.on_turn and view.public.has_drawn
    step = _Turn(view, controls, look).step() if drawn else draw_step(view, controls)
    shown = hand_picture(view, look, step.picked, step.dug)
    return Panel(step.prompt, replace(shown, caption=step.caption), step.rows)


@dataclass(frozen=True)
class _Turn:
    """Builds the steps of a player who has drawn."""

    view: SeatView
    controls: Controls
    look: Look

    @cached_property
    def _offers(self) -> list[Lay]:
        return offers(self.view)

    @cached_property
    def _has_more(self) -> bool:
        """Whether a joker allows lays that are not offered."""
        return JOKER in self.view.hand and len(lays(self.view)) > len(self._offers)

    @cached_property
    def _pickable(self) -> dict[str, Card]:
        """One of each card, and every joker, by its value in a draft."""
        cards = in_order(distinct(naturals(self.view.hand)), self.look)
        jokers = (draft_code(JOKER, nth + 1) for nth in range(self.view.hand.count(JOKER)))
        return {card.code: card for card in cards} | dict.fromkeys(jokers, JOKER)

    def step(self) -> Step:
        name, *codes = self.controls.draft or ("",)
        # A draft can be stale, so only cards that are in the hand count.
        picked = {code: card for code, card in self._pickable.items() if code in codes}
        if name == TO_TABLE:
            return self._tabling(dict([*picked.items()][:LONGEST_RUN]))
        if owed := self.view.public.owed:
            return self._settling(owed)
        if name == TO_DISCARD and len(picked) == 1:
            [card] = picked.values()
            if card in self.view.discardable:
                return self._discarding(card)
        return self._choosing()

    def _settling(self, owed: Card) -> Step:
        more = self._has_more or len(self._offers) > MENU_LENGTH
        pick = rows_of(Button(_("Pick cards"), self.controls.pick(TO_TABLE))) if more else ()
        prompt = _("Now table {card}.").format(card=owed)
        return Step(f"{confirmation(self.view)} {prompt}", (*self._offer_rows(self._offers), *pick))

    def _choosing(self) -> Step:
        can_lay = bool(self._offers) or self._has_more
        rows: tuple[Row, ...]
        if len(distinct(self.view.hand)) > _MOST_CARD_BUTTONS:
            rows = tuple(self._discard_menus())
            prompt = _("{lay}, or choose a discard.") if can_lay else _("Choose a discard.")
        else:
            rows = rows_of_cards(*self._discard_buttons(), rows=_CARD_ROWS + (not can_lay))
            if can_lay:
                prompt = _("{lay}, or tap a card below to discard it.")
            elif len(self.view.hand) == 1:
                prompt = _("Discard your last card to go out.")
            else:
                prompt = _("Tap a card below to discard it.")
        prompt = prompt.format(lay=kinds_of(self._offers))
        return Step(f"{confirmation(self.view)} {prompt}", (*self._best(), *rows))

    def _best(self) -> tuple[Row, ...]:
        """Offer the best lays as buttons: a grey menu would be overlooked above the cards."""
        if len(self._offers) <= OFFER_BUTTONS and not self._has_more:
            return self._offer_rows(self._offers)
        best = map(self._lay_button, self._offers[: OFFER_BUTTONS - 1])
        label = _("More melds") if self._offers else _("Build a meld")
        return rows_of(*best, Button(label, self.controls.pick(TO_TABLE)))

    def _tabling(self, picked: dict[str, Card]) -> Step:
        menus, back = self._table_menus(picked), cancel(self.controls)
        cards = tuple(picked.values())
        if not cards:
            ready = self._offer_rows(self._offers) if len(menus) < _CARD_ROWS else ()
            return Step(_("Pick the cards to put down."), (*ready, *menus, (back,)))
        try:
            moves = _moves_of(self.view, cards)
        except Illegal as refusal:
            moves, verdict = [], " ".join(explain(refusal))
        else:
            which = _("What should the joker be?") if cards[1:] else _("Where should it go?")
            verdict = which if len(moves) > 1 else _("Tap to put it down.")
        prompt = _("You picked {cards}.").format(cards=spaced(cards)) + "\n" + verdict
        if len(moves) < ROW_WIDTH:
            return Step(prompt, (*menus, (*map(self._lay_button, moves), back)), cards)
        return Step(prompt, tuple(self._which(verdict, moves, picked)), cards)

    def _discarding(self, card: Card) -> Step:
        move = Discard(card)
        uses = [lay for lay in self._offers if card in lay.used]
        confirm = move_button(move_name(move), self.controls.move(write_move(move)))
        rows = (*self._offer_rows(uses), (confirm, cancel(self.controls)))
        return Step(discard_question(self.view, card, useful=bool(uses)), rows, (card,))

    def _offer_rows(self, ready: Sequence[Lay]) -> tuple[Row, ...]:
        if len(ready) <= OFFER_BUTTONS:
            return rows_of(*map(self._lay_button, ready))
        # Any that do not fit in the menu score least, and can still be picked by hand.
        return (self._lay_menu(_("Melds and lay-offs you can make"), ready[:MENU_LENGTH]),)

    def _lay_button(self, lay: Lay) -> Button:
        return move_button(priced(self.view.public, lay), self.controls.move(write_move(lay)))

    def _lay_menu(self, placeholder: str, moves: Sequence[Lay]) -> Menu:
        choices = (move_choice(priced(self.view.public, lay), write_move(lay)) for lay in moves)
        return Menu(placeholder, self.controls.move(), tuple(choices))

    def _which(self, question: str, moves: list[Lay], picked: Iterable[str]) -> list[Row]:
        """List many moves a menu at a time. The draft says which page is shown."""
        pages = menu_pages(moves)
        shown = next((n for n in range(len(pages)) if f"page{n}" in self.controls.draft), 0)
        turn = self.controls.pick(TO_TABLE, f"page{(shown + 1) % len(pages)}", *picked)
        buttons = [Button(_("Other places"), turn)] if pages[1:] else []
        buttons += (
            Button(_("Pick other cards"), self.controls.pick(TO_TABLE)),
            cancel(self.controls),
        )
        return [self._lay_menu(question, pages[shown]), tuple(buttons)]

    def _discard_buttons(self) -> list[Button]:
        """Offer each card. One tap ends the turn, unless it could have scored, or they ask."""
        hand, wanted = self.view.hand, worth_keeping(self.view, self._offers)
        return [
            move_button(
                self._counted(card),
                self.controls.pick(TO_DISCARD, card.code)
                if card in wanted or self.look.confirm_discard
                else self.controls.move(write_move(Discard(card))),
                enabled=card in self.view.discardable,
            )
            for card in in_order(distinct(hand), self.look)
        ]

    def _discard_menus(self) -> list[Menu]:
        cards = in_order(self.view.discardable, self.look)
        return [
            Menu(
                with_span(_("Discard a card"), page, len(cards)),
                self.controls.pick(TO_DISCARD, str(number)),
                tuple(move_choice(self._counted(card), card.code) for card in page),
            )
            for number, page in enumerate(menu_pages(cards))
        ]

    def _counted(self, card: Card) -> str:
        """Label the one control that twins share."""
        copies = self.view.hand.count(card)
        return f"{card} ×{copies}" if copies > 1 else str(card)

    def _table_menus(self, picked: dict[str, Card]) -> list[Menu]:
        """Offer the hand in menus. Each one's action carries the cards picked in another."""
        cards = self._pickable
        jokers = [code for code in cards if cards[code] == JOKER]
        labels = {code: f"{JOKER} {nth}" for nth, code in enumerate(jokers, 1) if jokers[1:]}
        return [
            Menu(
                with_span(
                    _("Pick cards to meld or lay off"), [*map(cards.__getitem__, page)], len(cards)
                ),
                self.controls.pick(TO_TABLE, str(number), *(c for c in picked if c not in page)),
                tuple(
                    move_choice(labels.get(code, str(cards[code])), code, chosen=code in picked)
                    for code in page
                ),
                least=0,
                most=min(len(page), LONGEST_RUN),
            )
            for number, page in enumerate(menu_pages([*cards]))
        ]


def worth_keeping(view: SeatView, ready: Sequence[Lay]) -> set[Card]:
    """Return the cards that are discarded only after a question."""
    hand = view.hand
    wanted = {card for lay in ready for card in lay.used if hand.count(card) == 1}
    return wanted | {JOKER} if hand[1:] else wanted


def discard_question(view: SeatView, card: Card, *, useful: bool) -> str:
    if card == JOKER and view.hand[1:]:
        line = _("{card} stands for any card, and the next player can take it. Discard it anyway?")
    elif useful:
        line = _("{card} could go on the table. Discard it anyway?")
    else:
        line = _("Discard {card} and end your turn?")
    return line.format(card=card)


def _moves_of(view: SeatView, picked: Hand) -> list[Lay]:
    """List what the picked cards can do. Raises the refusal that says why they can do nothing."""
    if len(picked) > 1:
        melds: list[Lay] = [LayDown(cards) for cards in melds_of(picked)]
        check(view, melds[0])
        return melds
    # Asked only for its refusals: the buttons show each end that a card could take, too.
    with suppress(WhichMove):
        resolve_lay_off(view, picked[0])
    return list(places_for(view.public, picked[0]))
