"""The doctor's report, which is fit to be pasted where anyone can read it."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.cli import EXIT_PROBLEM, Problem
from bot.storage.database import BadDatabase


class Report:
    """Prints findings, and keeps the exit status that they call for."""

    def __init__(self) -> None:
        self.status = 0
        self.token = ""
        """Never printed, whatever an error quotes."""

    def say(self, subject: str, finding: object) -> None:
        line = f"{subject}: {finding}"
        # A real one has three parts. A stand-in such as "x" would blot out half the report.
        print(line.replace(self.token, "***") if self.token.count(".") == 2 else line, flush=True)

    def problem(self, subject: str, cause: object) -> None:
        self.say(subject, cause)
        self.status = EXIT_PROBLEM

    @contextmanager
    def checking(self, subject: str) -> Iterator[None]:
        """Report a problem in the block and go on, so that it does not hide the next."""
        try:
            yield
        except (Problem, BadDatabase) as problem:
            self.problem(subject, problem)
