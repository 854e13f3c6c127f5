"""Trouble on the way to Discord and back, on request."""

import asyncio
import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase

from tests.standin.errors import ApiError, refusal, too_fast


@dataclass
class Fault:
    """Strikes requests whose "METHOD /path" fits a glob, such as "PATCH /channels/*"."""

    error: Callable[[], Exception] | None
    pattern: str
    delay: float = 0.0
    times: float = math.inf
    chance: float = 1.0
    after: bool = False  # let the request take effect first, and spoil only the reply
    hits: int = 0

    async def strike(self):
        await asyncio.sleep(self.delay)
        if self.error:
            raise self.error()


class Faults:
    """Each method adds a Fault, takes its `times`, `chance` and `after`, and returns it."""

    def __init__(self, seed):
        self._random = random.Random(seed)
        self._faults = []

    def fail(self, status, pattern="*", **when):
        return self._add(lambda: ApiError(status, "Server error"), pattern, **when)

    def throttle(self, retry_after, pattern="*", *, scope="shared", code=0, **when):
        return self._add(lambda: too_fast(retry_after, scope, code=code), pattern, **when)

    def refuse(self, code, pattern="*", *, errors=None, **when):
        return self._add(lambda: refusal(code, errors=errors), pattern, **when)

    def slow(self, seconds, pattern="*", **when):
        return self._add(None, pattern, delay=seconds, **when)

    def drop(self, pattern="*", **when):
        return self._add(ConnectionResetError, pattern, **when)

    def clear(self):
        self._faults.clear()

    def pick(self, request_line):
        """Return the first fault that strikes this request, if any does."""
        for fault in self._faults:
            due = fault.hits < fault.times and fnmatchcase(request_line, fault.pattern)
            if due and self._random.random() < fault.chance:
                fault.hits += 1
                return fault
        return None

    def _add(self, error, pattern, **settings):
        fault = Fault(error, pattern, **settings)
        self._faults.append(fault)
        return fault
