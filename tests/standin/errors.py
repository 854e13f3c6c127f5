"""Discord's error replies."""

from typing import NamedTuple

ERRORS = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10013: (404, "Unknown User"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    20026: (403, "Your bot has been flagged by our anti-spam system"),
    30032: (400, "Maximum number of application commands reached"),
    30034: (429, "Maximum number of daily application command creates has been reached (200)"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40003: (400, "You are opening direct messages too fast"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation"),
    50278: (403, "Cannot send messages to this user due to having no mutual guilds"),
    160005: (403, "Thread is locked"),
    160006: (400, "Maximum number of active threads reached"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class Breach(NamedTuple):
    """Something a well-behaved bot would not have done."""

    code: int  # Discord's error code, or the HTTP status if there is none
    where: str
    why: str


class ApiError(Exception):
    """An error reply. `breach` says what the bot did wrong, if it is to blame."""

    def __init__(self, status, message, *, code=0, breach=None):
        super().__init__(message)
        self.status = status
        self.code = code
        self.breach = breach
        self.body = {"message": message, "code": code}
        self.headers = {}


def refusal(code, breach=None, *, errors=None):
    """`errors` says what is wrong with each field of the request."""
    error = ApiError(*ERRORS[code], code=code, breach=breach)
    if errors:
        error.body["errors"] = errors
    return error


def too_fast(retry_after, scope, *, code=0, breach=None):
    _status, message = ERRORS.get(code, (429, "You are being rate limited."))
    error = ApiError(429, message, code=code, breach=breach)
    error.body |= {"retry_after": retry_after, "global": scope == "global"}
    error.headers = {"Retry-After": str(int(retry_after) + 1), "X-RateLimit-Scope": scope}
    if scope == "global":
        error.headers["X-RateLimit-Global"] = "true"
    return error
