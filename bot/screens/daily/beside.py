"""A deal of a past daily, turn by turn: the player's way and the expert's."""

from itertools import islice

from bot.competitions.daily.deals import SEAT
from bot.games.game import AnyGame
from bot.screens.game import Look, screens_of
from bot.screens.language import _
from bot.screens.records import history
from bot.screens.records.puzzle import picture_of
from bot.screens.screen import Button, Private, Verb, action
from bot.screens.table import players
from bot.screens.table.wording import daily as words
from bot.screens.text import aside, dotted, lines, paragraphs, under
from bot.tables.past import PastMove, Way
from bot.tables.views import TableView

Turn = list[PastMove]


def beside(
    table: TableView, deal: int, ways: tuple[Way, Way], turn: int, side: int, look: Look
) -> Private:
    """Show one turn both ways, the player's first. `side` says whose table is pictured."""
    game, both = table.setup.game, [way.turns for way in ways]
    last, parting = max(map(len, both)), _parting(game, both)
    turn = max(1, min(turn, last))
    shown = both[side][:turn][-1][-1]
    whose = (_("Your table at turn {number}:"), _("The expert's table at turn {number}:"))[side]
    text = paragraphs(
        _turns(game, both, turn, look),
        lines(_standing(turn, parting), aside(whose.format(number=shown.turn))),
    )
    you, expert = (words.margin(game.lead(way.scores, SEAT)) for way in ways)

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
        text=text,
        unpictured=lines(text, players.layout(shown.seen.table, shown.seen.table.public)),
        footer=_("In this deal you finished {you}, and the expert {expert}").format(
            you=you, expert=expert
        ),
        picture=picture_of(shown, look),
        rows=(
            (*steps, step(_("First difference"), "parting", parting)),
            (other, words.my_result(table.id)),
            *history.to_compare(table, but=deal),
        ),
    )


def _parting(game: AnyGame, both: list[list[Turn]]) -> int:
    """Find the first turn that they played differently, or 0, however each move was typed."""
    pairs = enumerate(zip(*both, strict=False), 1)
    return next((number for number, (a, b) in pairs if _did(game, a) != _did(game, b)), 0)


def _did(game: AnyGame, turn: Turn) -> str:
    latest_first = islice(screens_of(game).moves(turn[-1].after), len(turn))
    return ", ".join(reversed([phrase for _seat, phrase in latest_first]))


def _turns(game: AnyGame, both: list[list[Turn]], number: int, look: Look) -> str:
    """Word both turns, each with its hand before the last move, when any drawn card is in it."""
    screens, said, hands = screens_of(game), [], []
    for name, turns in zip((_("**You**"), _("**The expert**")), both, strict=True):
        if number > len(turns):
            said.append(dotted(name, _("the deal was over by now")))
            hands.append("")
            continue
        moves = turns[number - 1]
        said.append(_("{name} {did}").format(name=name, did=_did(game, moves)))
        hands.append(under(_("from {hand}").format(hand=screens.hand(moves[-1].seen.own, look))))
    if hands[0] == hands[1]:
        return lines(*said, hands[0])
    return paragraphs(*map(lines, said, hands))


def _standing(turn: int, parting: int) -> str:
    if not parting:
        return _("You played this whole deal just as the expert did.")
    if turn < parting:
        return _("So far you have played alike.")
    if turn == parting:
        return _("👉 Here your play parts from the expert's.")
    return _("Your play parted at turn {number}.").format(number=parting)
