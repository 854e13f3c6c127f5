"""What a server can set for every table, and what a person can set for themselves."""

from typing import Literal

from bot.games.options import Options

Language = Literal["en", "hi"]

_CLOCK_SECONDS = {"30s": 30, "2m": 120, "10m": 600, "1d": 86_400}


class TableRules(Options):
    clock: Literal["2m", "30s", "10m", "1d", "off"] = "2m"
    auto_pass: bool = False
    hints: Literal["casual", "always", "never"] = "casual"
    language: Language = "en"

    @property
    def turn_seconds(self) -> int | None:
        return _CLOCK_SECONDS.get(self.clock)


class Preferences(Options):
    dm: bool = True
    pings: bool = True
    auto_pass: Literal["table", "on", "off"] = "table"
    text_only: bool = False
    four_colour: bool = False
    sort: Literal["suit", "rank"] = "suit"
    language: Literal["auto", Language] = "auto"

    def passes_automatically(self, table: TableRules) -> bool:
        return table.auto_pass if self.auto_pass == "table" else self.auto_pass == "on"
