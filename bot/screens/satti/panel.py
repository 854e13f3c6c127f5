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
from bot.screens.screen import ROW_WIDTH, Button, Picture, Style, rows_of
from bot.screens.text import in_groups

# A narrow phone wraps a fifth button, which would make three lines of two full rows.
_BUTTONS_ACROSS = 4


def panel(view: SeatView, controls: Controls, look: Look) -> Panel:
    moves = legal(view)
    buttons = [
        Button(str(card), controls.move(write_move(card)), Style.PRIMARY, enabled=card in moves)
        for card in view.playable
    ]
    if PASS in moves:
        style = Style.SECONDARY if buttons else Style.PRIMARY
        buttons.append(Button(_("Pass"), controls.move(write_move(PASS)), style))
    return Panel(
        prompt=_prompt(view),
        picture=picture(view, look),
        rows=rows_of(*buttons, width=_BUTTONS_ACROSS if len(buttons) > ROW_WIDTH else ROW_WIDTH),
    )


def hand_text(view: SeatView) -> str:
    cards = table.in_lane_order(view.hand, view.public.rules)
    suits = groupby(cards, key=lambda card: card.suit)
    return in_groups((suit for _suit, suit in suits), marked=view.playable)


def picture(view: SeatView, look: Look) -> Picture:
    yours = _("Your cards: gold fits now, blue is waiting.")
    draw = partial(
        draw_lanes, view.public, hand=view.hand, lit=view.playable, four_colour=look.four_colour
    )
    return Picture(f"{table.description(view.public)} {yours}", draw, caption=yours)


def move_name(move: Move) -> str:
    return _("Pass") if move is PASS else _("Play {card}").format(card=move)


def confirmation(view: SeatView, move: Move) -> str:
    return _("You passed.") if move is PASS else _("You played {card}.").format(card=move)


def what_fits(playable: tuple[Card, ...]) -> str:
    if not playable:
        return _("Nothing fits, so pass.")
    return _("You can play {cards}.").format(cards=any_of(playable))


def _prompt(view: SeatView) -> str:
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
