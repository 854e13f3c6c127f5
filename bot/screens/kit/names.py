"""Making each name pick out one person, or one computer."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Protocol

from bot.screens.language import N_, _, speaking, spoken
from bot.tables.roster import Person

# What is added here to tell people apart, which a nickname could imitate.
_OUR_SUFFIX = r"\(@|^@|#\d+$"
# Letters and symbols that draw nothing, and marks that only choose how another is drawn.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\ufffc\U0001d159"
    "\U000e0100-\U000e01ef]"
)
# By seat. Each has its own initial, for a picture that has room for no more.
_COMPUTERS = (
    ("🦛", N_("Hippo Bot")),
    ("🐯", N_("Tiger Bot")),
    ("🐼", N_("Panda Bot")),
    ("🦊", N_("Fox Bot")),
    ("🐳", N_("Whale Bot")),
    ("🦀", N_("Crab Bot")),
    ("🦓", N_("Zebra Bot")),
    ("🐝", N_("Bee Bot")),
    ("🦆", N_("Duck Bot")),
    ("🐨", N_("Koala Bot")),
)


class Named(Protocol):
    """Anyone who is listed by name: a player, an entrant or a line on a board."""

    @property
    def user(self) -> int | None: ...

    @property
    def name(self) -> str: ...

    @property
    def handle(self) -> str: ...


def told_apart(person: Named, among: Iterable[Named]) -> str:
    """Name a person, with their username if they could be taken for another. Not escaped."""
    if not person.name:
        return _("Former player")
    look = likeness(person.name)
    if _is_blank(look) and person.handle:
        return f"@{person.handle}"
    namesakes = {each.user or 0: each.handle for each in among if likeness(each.name) == look}
    if len(namesakes) < 2 and not (_is_ours(look) or _is_blank(look)):
        return person.name
    if person.handle and [*namesakes.values()].count(person.handle) < 2:
        return f"{person.name} (@{person.handle})"
    # No username is known of someone who has not been heard from since the first release.
    name = _("Player") if _is_blank(look) else person.name
    return f"{name} #{1 + sum(user < (person.user or 0) for user in namesakes)}"


def computer_name(seat: int, *, badge: bool = True) -> str:
    emoji, name = _COMPUTERS[seat]
    return f"{emoji} {_(name)}" if badge else _(name)


def alone(person: Person) -> str:
    """Name a person who is listed with nobody else. Not escaped."""
    return told_apart(person.as_player(), ())


@lru_cache(4096)
def likeness(name: str) -> str:
    """Return a key shared by names that differ only in case, width, spaces or invisible marks."""
    letters = _BLANK.sub("", unicodedata.normalize("NFKC", name).casefold())
    return "".join(each for each in letters if unicodedata.category(each) not in ("Cf", "Zs"))


def _is_blank(look: str) -> bool:
    """Return whether it has no letter, digit or symbol to be seen."""
    return all(unicodedata.category(each)[0] in "CMZ" for each in look)


def _is_ours(look: str) -> bool:
    """Return whether it is like a name that the bot gives."""
    return bool(_our_names(spoken()).search(look))


@cache
def _our_names(language: str) -> re.Pattern[str]:
    with speaking(language):
        within = [
            *(_(name) for _emoji, name in _COMPUTERS),
            _("Computer for {name}").format(name=""),
        ]
        whole = re.escape(likeness(_("Former player")))
    return re.compile("|".join([*map(re.escape, map(likeness, within)), f"^{whole}$", _OUR_SUFFIX]))
