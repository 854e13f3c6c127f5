"""What works, but not as whoever set it up would expect."""

import os
import tempfile
from pathlib import Path

from bot.storage import schema
from bot.storage.postgres_url import is_less_safe_than_asked

_WIPED = (
    "THIS HOST WIPES ITS DISK at each deploy, if not sooner, and the SQLite database with it: "
    "every match, rating and house rule will be lost."
)
_ON_HEROKU = "On Heroku, add Heroku Postgres, which sets DATABASE_URL."
_ON_DOKKU = "On Dokku, add a volume with dokku storage:mount, and point SATTI_DATABASE into it."
_NO_CHANNEL_BINDING = (
    "The database's URL asks for channel_binding, which Satti's driver cannot do. To keep out a "
    "server that poses as yours, put sslmode=verify-full&sslrootcert=system in the URL."
)


def database_caution(location: str) -> str | None:
    if schema.is_postgres(location):
        return _NO_CHANNEL_BINDING if is_less_safe_than_asked(location) else None
    if "DYNO" not in os.environ or _is_on_a_volume(Path(location)):
        return None
    # Both hosts set DYNO, and since its release 0.38 Dokku may set nothing of its own.
    if any(name.startswith("DOKKU_") for name in os.environ):
        return f"{_WIPED} {_ON_DOKKU}"
    return f"{_WIPED} {_ON_HEROKU} {_ON_DOKKU}"


def _is_on_a_volume(database: Path) -> bool:
    """Whether it is on another device than the folders that come and go with a container."""
    try:
        wiped = {Path(folder).stat().st_dev for folder in ("/", ".", tempfile.gettempdir())}
        return database.resolve().parent.stat().st_dev not in wiped
    except OSError:
        return False
