"""Carrying out only what a person has been told will follow."""

from bot.screens.kit.confirmation import asked_again, checksum
from bot.screens.screen import Private
from cogs.support.dispatch import Question

Agreed = int | None
"""The checksum of the question that a person has answered, or None if they are yet to be asked."""


def require_agreement(question: Private, agreed: Agreed) -> None:
    """Raises Question unless they have said yes to these very words.

    Call it inside the step, so that nothing can change between the check and the commit.
    """
    if agreed != checksum(question.text):
        raise Question(question if agreed is None else asked_again(question), in_place=True)
