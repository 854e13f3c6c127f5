"""What one player sees of a Satti deal, and the buttons they play with."""

from functools import partial
from itertools import groupby

from bot.games.cards import Card
from bot.games.satti.moves import PASS, Move, write_move
from bot.games.satti.views import SeatView, legal
from bot.screens.game import Controls, Look, Panel
from bot.screens.language import _, any_of, ngettext
from bot.screens.satti import table
from bot.screens.satti.drawing import draw_lanes
from bot.screens.screen import Button, Picture, Style, move_button, rows_of_cards
from bot.screens.text import in_groups, spaced

_ROWS = 4


def panel(view: SeatView, controls: Controls, look: Look) -> Panel:
    moves = legal(view)
    buttons = [
        move_button(str(card), controls.move(write_move(card)), enabled=card in moves)
        for card in view.playable
    ]
    if PASS in moves:
        style = Style.SECONDARY if buttons else Style.PRIMARY
        buttons.append(Button(_("Pass"), controls.move(write_move(PASS)), style))
    return Panel(turn_prompt(view), picture(view, look), rows_of_cards(*buttons, rows=_ROWS))


def hand_text(view: SeatView) -> str:
    cards = table.in_lane_order(view.hand, view.public.rules)
    suits = groupby(cards, key=lambda card: card.suit)
    return in_groups((suit for _suit, suit in suits), marked=view.playable)


def picture(view: SeatView, look: Look) -> Picture:
    hand, key = table.in_lane_order(view.hand, view.public.rules), ""
    if view.playable and view.public.turn == view.seat:
        key = _("Cards in gold, or in [ ], fit. Tap a button below to play one.")
    elif view.playable:
        key = _("Cards in gold, or in [ ], fit as the table stands.")
    yours = _("Your hand: {cards}.").format(cards=spaced(hand)) if hand else ""
    draw = partial(draw_lanes, view.public, hand=hand, lit=view.playable, filled=look.four_colour)
    return Picture(f"{table.description(view.public)} {yours}".strip(), draw, caption=key)


def move_name(move: Move) -> str:
    return _("Pass") if move is PASS else _("Play {card}").format(card=move)


def confirmation(view: SeatView, move: Move) -> str:
    return _("You passed.") if move is PASS else _("You played {card}.").format(card=move)


def what_fits(playable: tuple[Card, ...]) -> str:
    if not playable:
        return _("Nothing fits, so pass.")
    return _("You can play {cards}.").format(cards=any_of(playable))


def turn_prompt(view: SeatView) -> str:
    prompt = "" if view.playable else what_fits(view.playable)
    if view.public.bonus_turn:
        earned = _("{card} earned you an extra turn.").format(card=view.public.last_card)
        return earned + " " + (prompt or _("Play a card, or pass at no cost."))
    if view.public.rules.chosen_passes:
        left = ngettext(
            "You have {count} free pass left.",
            "You have {count} free passes left.",
            view.passes_left,
        )
        prompt += " " + left.format(count=view.passes_left)
    return prompt.strip()
