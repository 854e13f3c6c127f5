"""What a server can set for every table, and what a person can set for themselves."""

from typing import Literal

from bot.games.options import Options
from bot.tables.clock import TurnTime

Language = Literal["en", "hi"]
Hints = Literal["casual", "always", "never"]


class TableRules(Options):
    clock: TurnTime = "2m"
    auto_pass: bool = False
    hints: Hints = "casual"
    language: Language = "en"


class Preferences(Options):
    dm: bool = True
    pings: bool = True
    auto_pass: Literal["table", "on", "off"] = "table"
    auto_play: bool = False
    text_only: bool = False
    four_colour: bool = False
    sort: Literal["suit", "rank"] = "suit"
    language: Literal["auto", Language] = "auto"

    def passes_automatically(self, at_this_table: bool) -> bool:
        return at_this_table if self.auto_pass == "table" else self.auto_pass == "on"
