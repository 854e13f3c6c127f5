"""What a server can set for every table, and what a person can set for themselves."""

from typing import Literal, NamedTuple

from bot.games.options import Options
from bot.tables.clock import TurnTime

Language = Literal["en", "hi"]
Hints = Literal["casual", "always", "never"]
TABLE = "table"
"""The name under which `TableRules` stand beside each game's."""


class TableRules(Options):
    """The house rules that every game shares."""

    clock: TurnTime = "2m"
    auto_pass: bool = False
    hints: Hints = "casual"
    language: Language = "en"


class Preferences(Options):
    """What a person has chosen for themselves."""

    dm: bool = True
    pings: bool = True
    auto_pass: Literal["table", "on", "off"] = "table"
    auto_play: bool = False
    text_only: bool = False
    four_colour: bool = False
    sort: Literal["suit", "rank"] = "suit"
    confirm_discard: bool = False
    language: Literal["auto", Language] = "auto"

    def passes_automatically(self, at_this_table: bool) -> bool:
        return at_this_table if self.auto_pass == "table" else self.auto_pass == "on"


class Profile(NamedTuple):
    """A person's preferences, and how to reach them."""

    preferences: Preferences = Preferences()
    app_language: str = "en"
    """Of their Discord app, when they last took a seat."""
    dm_channel: int | None = None

    @property
    def language(self) -> str:
        return self.language_in(self.app_language)

    def language_in(self, app_language: str) -> str:
        chosen = self.preferences.language
        return app_language if chosen == "auto" else chosen
