"""What a failed request to Discord means for the one who made it."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import Self

import aiohttp
import discord

REQUEST_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


class Fault(Enum):
    """Why a request failed."""

    TRANSIENT = auto()
    """Worth another try. None of the others is."""
    MESSAGE_GONE = auto()
    NOT_EDITABLE = auto()
    CHANNEL_GONE = auto()
    NO_ACCESS = auto()
    NO_UPLOADS = auto()
    TOO_MANY_THREADS = auto()
    DMS_CLOSED = auto()
    DMS_TOO_FAST = auto()
    TOKEN_SPENT = auto()
    OUR_BUG = auto()


_BY_CODE = {
    10003: Fault.CHANNEL_GONE,
    10004: Fault.CHANNEL_GONE,  # the whole server
    10008: Fault.MESSAGE_GONE,
    10013: Fault.DMS_CLOSED,  # no such user
    10015: Fault.TOKEN_SPENT,
    10062: Fault.TOKEN_SPENT,  # answered too late
    20026: Fault.DMS_TOO_FAST,  # the application is in quarantine
    30046: Fault.NOT_EDITABLE,  # too many edits to a message over an hour old
    40003: Fault.DMS_TOO_FAST,
    40060: Fault.TOKEN_SPENT,  # answered already, by another process
    50007: Fault.DMS_CLOSED,
    50027: Fault.TOKEN_SPENT,
    50083: Fault.NOT_EDITABLE,  # archived thread, which a new message reopens
    50278: Fault.DMS_CLOSED,  # no server in common
    160005: Fault.NO_ACCESS,  # locked thread
    160006: Fault.TOO_MANY_THREADS,
    160007: Fault.TOO_MANY_THREADS,  # in announcement channels
    400001: Fault.NO_UPLOADS,  # Discord has limited the whole server
}


class Undelivered(Exception):
    """A request failed on the way, or Discord refused it."""

    def __init__(self, fault: Fault, cause: Exception) -> None:
        # Only the code: a network error's text can hold an interaction's token.
        super().__init__(getattr(cause, "code", None) or type(cause).__name__)
        self.fault = fault
        self.retry_after = cause.retry_after if isinstance(cause, discord.RateLimited) else 0
        """Seconds that Discord asked the bot to wait, if they were too many to sit out."""

    @property
    def is_transient(self) -> bool:
        return self.fault is Fault.TRANSIENT

    def as_transient(self) -> Self:
        """Mark it as worth another try, whatever its cause."""
        self.fault = Fault.TRANSIENT
        return self


@contextmanager
def unless_transient() -> Iterator[None]:
    """Suppress Undelivered, unless it is worth another try."""
    try:
        yield
    except Undelivered as error:
        if error.is_transient:
            raise


@contextmanager
def reaching_discord() -> Iterator[None]:
    """Raise Undelivered for a fault on the way or at the other end. Our own bugs pass through."""
    try:
        yield
    except REQUEST_ERRORS as error:
        if (fault := fault_of(error)) is Fault.OUR_BUG:
            raise
        raise Undelivered(fault, error) from error


def fault_of(error: BaseException) -> Fault:
    if not isinstance(error, discord.HTTPException):
        return Fault.TRANSIENT
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status == 429 or error.status >= 500:
        return Fault.TRANSIENT
    return Fault.NO_ACCESS if error.status == 403 else Fault.OUR_BUG
