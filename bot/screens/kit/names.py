"""Making each name pick out one person."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol

from bot.screens.language import _

# What is added here to tell people apart, which a nickname could imitate.
_OUR_SUFFIX = re.compile(r"\(@|#\d+$")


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
    namesakes = {each.user or 0: each.handle for each in among if likeness(each.name) == look}
    if len(namesakes) < 2 and not _is_ours(look):
        return person.name
    if person.handle and [*namesakes.values()].count(person.handle) < 2:
        return f"{person.name} (@{person.handle})"
    # No username is known of someone who has not been heard from since the first release.
    return f"{person.name} #{1 + sum(user < (person.user or 0) for user in namesakes)}"


@lru_cache(4096)
def likeness(name: str) -> str:
    """Return a key shared by names that differ only in case, width, spaces or invisible marks."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in letters if unicodedata.category(each) not in ("Cf", "Zs"))


def _is_ours(look: str) -> bool:
    """Return whether it is like a name that the bot gives."""
    return (
        look.rstrip("0123456789") == likeness(_("Computer {number}").format(number=""))
        or likeness(_("Computer for {name}").format(name="")) in look
        or look == likeness(_("Former player"))
        or bool(_OUR_SUFFIX.search(look))
    )
