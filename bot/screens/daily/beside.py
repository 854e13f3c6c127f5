"""A deal of a past daily, turn by turn: the player's way and the expert's."""

from collections.abc import Sequence
from itertools import groupby, islice
from typing import NamedTuple

from bot.events.daily.deals import SEAT
from bot.games.game import AnyGame, Scores
from bot.screens import deal_menus
from bot.screens.daily import words
from bot.screens.game import Controls, Look, screens_of
from bot.screens.language import _
from bot.screens.screen import Button, Private, Verb, action
from bot.screens.text import aside, dotted, lines, paragraphs
from bot.tables.past import PastMove
from bot.tables.views import TableView

Turn = list[PastMove]


class Way(NamedTuple):
    """How one of the two played the deal."""

    moves: Sequence[PastMove]
    scores: Scores

    @property
    def turns(self) -> list[Turn]:
        return [list(moves) for _turn, moves in groupby(self.moves, key=lambda move: move.turn)]


def beside(
    table: TableView, deal: int, ways: tuple[Way, Way], turn: int, side: int, look: Look
) -> Private:
    """The player's way comes first, and `side` says whose table is shown."""
    game, screens = table.setup.game, screens_of(table.setup.game)
    mine, experts = both = [way.turns for way in ways]
    last = max(map(len, both))
    turn = max(1, min(turn, last))
    parting = next(
        (n for n, (a, b) in enumerate(zip(*both, strict=False), 1) if a[-1].after != b[-1].after), 0
    )
    seen = both[side][:turn][-1][-1].seen
    whose = (_("Your table, before your move:"), _("The expert's table, before its move:"))[side]
    above = paragraphs(
        _line(game, _("**You**"), mine, turn, look),
        _line(game, _("**The expert**"), experts, turn, look),
        _standing(turn, parting),
    )
    leads = (words.signed(game.lead(way.scores, SEAT)) for way in ways)

    def step(label: str, control: str, to: int, showing: int = side) -> Button:
        going = action(Verb.BESIDE, table.id, to, showing, control, deal)
        return Button(label, going, enabled=1 <= to <= last and (to, showing) != (turn, side))

    steps = step(_("Back"), "back", turn - 1), step(_("Next"), "next", turn + 1)
    other = step((_("Expert's table"), _("My table"))[side], "side", turn, 1 - side)
    return Private(
        title=dotted(
            _("Deal {deal}").format(deal=deal),
            _("Turn {number} of {count}").format(number=turn, count=last),
        ),
        text=paragraphs(above, aside(whose)),
        unpictured=paragraphs(above, lines(aside(whose), screens.layout(seen.table.public))),
        footer=_("Lead in this deal: you {you}, the expert {expert}").format(
            you=next(leads), expert=next(leads)
        ),
        picture=screens.panel(seen.own, Controls(table.id, ""), look).picture,
        rows=(
            (*steps, step(_("First difference"), "parting", parting)),
            (other, words.my_result(table.id)),
            *deal_menus.to_compare(table, but=deal),
        ),
    )


def _line(game: AnyGame, name: str, turns: list[Turn], number: int, look: Look) -> str:
    """The hand is shown before the turn's last move, when any card that was drawn is in it."""
    if number > len(turns):
        return dotted(name, _("the deal was over by now"))
    screens, moves = screens_of(game), turns[number - 1]
    did = [phrase for _seat, phrase in islice(screens.moves(moves[-1].after), len(moves))]
    said = _("{name} {did}").format(name=name, did=", ".join(reversed(did)))
    return lines(said, screens.hand(moves[-1].seen.own, look))


def _standing(turn: int, parting: int) -> str:
    if not parting:
        return _("You played this whole deal just as the expert did.")
    if turn < parting:
        return _("So far you have played alike.")
    if turn == parting:
        return _("👉 Here your play parts from the expert's.")
    return _("Your play parted at turn {number}.").format(number=parting)
