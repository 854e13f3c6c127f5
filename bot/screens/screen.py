"""A message, described as plain data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Literal, NamedTuple, TypeVar

from bot.screens.text import first_card, lines

T = TypeVar("T")

# Discord's limits.
ROW_WIDTH = 5
MOST_ROWS = 5
MENU_LENGTH = 25
LONGEST_CHOICE = 100
LONGEST_ACTION = 100


class Verb(StrEnum):
    """What a control does. Controls outlive restarts and upgrades, so these values are fixed."""

    JOIN = auto()
    LEAVE = auto()
    CONFIRM_LEAVE = auto()
    ADD_COMPUTER = auto()
    REMOVE_COMPUTER = auto()
    PRESET = auto()
    LEVEL = auto()
    CLOCK = auto()
    FRIENDLY = auto()
    RATED = auto()
    START = auto()
    CONFIRM_START = auto()
    MORE = auto()
    PAUSE = auto()
    RESUME = auto()
    HAND_OVER = auto()
    KICK = auto()
    CONFIRM_KICK = auto()
    END = auto()
    CONFIRM_END = auto()
    STOP = auto()
    PLAY_ON = auto()
    REMATCH = auto()
    NEW_MATCH = auto()
    GIVE_UP = auto()
    DAILY = auto()
    BEGIN_DAILY = auto()
    DAILY_RESULT = auto()
    MY_DAILIES = auto()
    OPEN_DAILY = auto()
    SHARE_DAILY = auto()
    BESIDE = auto()
    HAND = auto()
    HAND_BENEATH = auto()
    MOVE = auto()
    DRAFT = auto()
    SORT = auto()
    AUTO_PLAY = auto()
    HINT = auto()
    REVIEW = auto()
    REVIEW_DEAL = auto()
    MISTAKE = auto()
    RETRY = auto()
    REVEAL = auto()
    SCORES = auto()
    RULES = auto()
    HELP = auto()
    COMMANDS = auto()
    LESSON = auto()
    SOLO = "first_match"
    LEADERBOARD = auto()
    SHARE_BOARD = auto()
    SHARE_STATS = auto()
    HISTORY = auto()
    EXPORT = auto()
    REPLAY = auto()
    PREFER = auto()
    CONFIRM_FORGET = auto()
    CONFIRM_RESET = auto()
    HOUSE_RULES = auto()
    HOUSE_RULE = auto()
    SET_RULE = auto()
    SET_PRESET = auto()
    CANCEL = auto()
    NEW_TABLE = auto()
    CALL = auto()
    CALL_ENTRANTS = auto()
    NO_ROLE = auto()
    ENTER = auto()
    WITHDRAW = auto()
    CONFIRM_WITHDRAW = auto()
    START_ROUND = auto()
    PAUSE_ROUNDS = auto()
    END_TOURNAMENT = auto()
    CONFIRM_END_TOURNAMENT = auto()
    TOURNAMENT_MORE = auto()
    TOURNAMENT_RULES = auto()
    MY_TABLE = auto()
    STANDINGS = auto()
    STANDINGS_FILE = auto()
    TOURNAMENTS = auto()
    RULINGS = auto()
    VOID_MATCH = auto()
    RESTORE_MATCH = auto()
    VOID_TOURNAMENT = auto()
    RESTORE_TOURNAMENT = auto()
    FRIENDS = auto()
    OPEN_TABLE = auto()
    OPEN_TOURNAMENT = auto()
    WHICH_GAME = auto()
    RIVALS = auto()
    NOTIFY = auto()
    EVERYTHING_ELSE = auto()
    MY_TABLES = auto()
    STATS = auto()
    PREFERENCES = auto()
    FORGET = auto()
    GAME_RULES = auto()
    SETTINGS = auto()
    INVITE = auto()
    UNINVITE = auto()
    DECLINE = auto()
    INVITED_ONLY = auto()
    DEAL_RESULT = auto()
    OPEN_NIGHT = auto()
    SKIP_NIGHT = auto()
    STOP_SERIES = auto()
    REMOVE_ENTRANT = auto()
    SERVER = auto()
    NEWS_CHANNEL = auto()
    NO_NEWS = auto()
    TIME_ZONE = auto()
    SEASON = auto()
    SHARE_SEASON = auto()
    HONOURS = auto()
    SHARE_HONOURS = auto()
    PRACTISE = auto()
    PRACTISE_DRAFT = auto()
    PRACTISE_MOVE = auto()
    PRACTISE_REVEAL = auto()
    BROWSER = auto()
    SIGN_OUT = auto()
    BENEATH = auto()
    """Before another action: answer beneath the tapped message, and leave that as it is."""


def action(verb: Verb, *arguments: object) -> str:
    """Return a control's custom id. It says what to do, never who is doing it."""
    return ":".join(map(str, (verb, *arguments)))


class Style(Enum):
    """A button's colour."""

    PRIMARY = auto()
    SECONDARY = auto()
    SUCCESS = auto()
    DANGER = auto()


class Tone(Enum):
    """The colour of the stripe beside a screen."""

    FELT = 0x1F7A4D
    YOUR_TURN = 0xF5B820
    QUIET = 0x80848E


@dataclass(frozen=True)
class Button:
    """A control that carries out its action when it is tapped."""

    label: str
    action: str
    style: Style = Style.SECONDARY
    enabled: bool = True
    card: str = ""
    """The card, as it is written, whose emoji it bears."""
    url: str = field(default="", repr=False)
    """For a link, which has no action."""


def move_button(label: str, action: str, *, enabled: bool = True) -> Button:
    """Make a move's button. It is blue, as a ♠ or ♣ that is drawn as an emoji vanishes on grey."""
    return Button(label, action, Style.PRIMARY, enabled, first_card(label))


@dataclass(frozen=True)
class Choice:
    """One line of a menu."""

    label: str
    value: str
    description: str | None = None
    chosen: bool = False
    card: str = ""
    """The card, as it is written, whose emoji it bears."""


def move_choice(
    label: str, value: str, description: str | None = None, *, chosen: bool = False
) -> Choice:
    return Choice(label, value, description, chosen, first_card(label))


@dataclass(frozen=True)
class Menu:
    """A control that lists choices. The values picked follow the action's own arguments."""

    placeholder: str
    action: str
    choices: tuple[Choice, ...]
    least: int = 1
    most: int = 1
    filled_with: Literal["members", "channels"] | None = None
    """For one with no choices of its own, which of the server's Discord lists."""


def member_menu(placeholder: str, action: str) -> Menu:
    return Menu(placeholder, action, (), filled_with="members")


def channel_menu(placeholder: str, action: str) -> Menu:
    return Menu(placeholder, action, (), filled_with="channels")


Row = tuple[Button, ...] | Menu


def rows_of(*buttons: Button, width: int = ROW_WIDTH) -> tuple[Row, ...]:
    return tuple(buttons[start : start + width] for start in range(0, len(buttons), width))


def rows_of_cards(*buttons: Button, rows: int) -> tuple[Row, ...]:
    """Set cards three to a row, as a phone wraps a fourth, and wider only to fit the `rows`."""
    laid: list[Row] = []
    while buttons:
        width = max(3, len(buttons) - (rows - len(laid) - 1) * ROW_WIDTH)
        laid.append(buttons[:width])
        buttons = buttons[width:]
    return tuple(laid)


def menu_pages(items: Sequence[T]) -> list[tuple[T, ...]]:
    """Split items into as many at a time as one menu holds."""
    return [tuple(items[at : at + MENU_LENGTH]) for at in range(0, len(items), MENU_LENGTH)]


@dataclass(frozen=True)
class Picture:
    """An image that is drawn later, and only if it will be shown."""

    description: str
    draw: Callable[[], bytes] = field(compare=False)
    caption: str = ""
    slow: bool = False
    """Whether drawing it can take long enough to hold up other tables."""


class Attachment(NamedTuple):
    """A file to download."""

    name: str
    data: bytes


class Call(NamedTuple):
    """A line above a screen that mentions these people. Inside an embed it could not notify."""

    text: str
    users: tuple[int, ...]


@dataclass(frozen=True)
class Screen:
    """A message. With a title it is shown as an embed, and without one as plain text."""

    text: str = field(repr=False)
    title: str = ""
    footer: str = ""
    tone: Tone = Tone.FELT
    picture: Picture | None = field(default=None, repr=False)
    rows: tuple[Row, ...] = field(default=(), repr=False)
    attachment: Attachment | None = field(default=None, repr=False)
    call: Call | None = None
    unpictured: str = field(default="", repr=False)
    """In place of a text that relies on the picture, whenever that cannot be shown."""
    about: str = ""
    """A first line that names its table, where that is not plain."""

    def words(self, *, pictured: bool) -> str:
        return lines(self.about, self.text if pictured else self.unpictured or self.text)


class Public(Screen):
    """A screen for a channel, built from public views alone."""


class Private(Screen):
    """A screen for one person: an ephemeral answer or a DM."""
