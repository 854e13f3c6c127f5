"""Starting a match of one's own while another is unfinished."""

from bot.games.game import AnyGame, Level
from bot.screens.game import screens_of
from bot.screens.language import _, ngettext
from bot.screens.screen import Button, Private, Style, Verb, action
from bot.screens.table import board
from bot.screens.table.lobby import LEVEL_NAMES
from bot.screens.text import aside, lines
from bot.tables.views import TableView


def which_match(unfinished: TableView, computers: int, level: Level) -> Private:
    had = len(unfinished.roster.computers)
    question = lines(
        _("You have an unfinished match against {rivals}: **{title}**.").format(
            rivals=_rivals(had, unfinished.setup.level), title=board.title(unfinished)
        ),
        _("Carry on with it, or give it up for a new one against {rivals}?").format(
            rivals=_rivals(computers, level)
        ),
    )
    replacing = action(Verb.GIVE_UP, unfinished.id, computers, level)
    buttons = (
        Button(_("Carry on"), action(Verb.HAND, unfinished.id), Style.PRIMARY),
        Button(_("New match"), replacing, Style.DANGER),
    )
    return Private(question, rows=(buttons,))


def also_waiting(game: AnyGame) -> str:
    line = _("Your match of {title} is waiting too: `/solo game:{game}`.")
    return aside(line.format(title=_(screens_of(game).title), game=game.name))


def _rivals(computers: int, level: Level) -> str:
    rivals = ngettext("{count} computer ({level})", "{count} computers ({level})", computers)
    return rivals.format(count=computers, level=_(LEVEL_NAMES[level]))
