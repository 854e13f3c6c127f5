"""Settings, from the environment and then from a config file in the working directory."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bot.config_files import BadSettings, config_files, lines_of, read_as_line, written_name

__all__ = [
    "BadSettings",
    "Settings",
    "cannot_listen",
    "load_settings",
    "unread_settings",
    "with_home",
]

_LONGEST_LINK = 512
"""It has to fit in /help."""
_LONGEST_SITE = 300
"""With a table and a secret, it has to fit in a button."""
_MOST_NOTES = 10
# It is put in the page's content security policy, where other characters have meanings.
_ORIGIN = re.compile(r"https?://[][a-z0-9._:-]+")
_ADDRESS = re.compile(
    r"([A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})*|\[[0-9A-Fa-f:.]+\]):([0-9]{1,5})"
)
_INJECTED = re.compile(
    r"SATTI_(\w+_)?(SERVICE_(HOST|PORT)|PORT=\w+://|PORT_\d+_(TCP|UDP|SCTP)|NAME=/|ENV_)"
)
"""What Kubernetes and Docker's links set for a service called satti, or satti-something."""


class Settings(BaseSettings):
    """The bot's settings. Each is read from the variable of the same name, in capitals."""

    model_config = SettingsConfigDict(hide_input_in_errors=True, frozen=True)

    discord_token: SecretStr = SecretStr("")
    satti_database: str = Field("", repr=False)
    database_url: str = Field("", repr=False)
    satti_backups: int = Field(14, ge=0)
    satti_pace: float = Field(1.5, ge=0, le=30)
    satti_user_rate: int = Field(30, ge=0)
    satti_tables_per_server: int = Field(500, ge=1)
    satti_request_rate: int = Field(50, ge=0)
    satti_shard_count: int | None = Field(None, ge=1)
    satti_shard_ids: Annotated[tuple[int, ...], NoDecode] = ()
    satti_privacy_url: str | None = None
    satti_http: str | None = None
    satti_web: str | None = None
    satti_web_url: str | None = None

    @property
    def database(self) -> str:
        return with_home(self.satti_database or self.database_url or "satti.db")

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().removeprefix("Bot ").strip()

    @property
    def http_address(self) -> tuple[str, int] | None:
        return _host_and_port(self.satti_http)

    @property
    def web_address(self) -> tuple[str, int] | None:
        return _host_and_port(self.satti_web)

    @property
    def request_share(self) -> float:
        """Requests a second for this process, as Discord's limit is for the whole bot."""
        if self.satti_shard_count and self.satti_shard_ids:
            return self.satti_request_rate * len(self.satti_shard_ids) / self.satti_shard_count
        return self.satti_request_rate

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """Rank the environment above the config files, which arrive as arguments."""
        values = {name: read_as_line(name.upper(), value) for name, value in _environment().items()}
        given = {name: value for name, value in values.items() if value}
        return InitSettingsSource(settings_cls, given), init_settings

    @field_validator("*", mode="before")
    @classmethod
    def _unquote(cls, value: object) -> object:
        """Drop the quotes that the parser leaves, such as a word processor's curly ones."""
        return _unquoted(value) if isinstance(value, str) else value

    @field_validator("satti_shard_ids", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.strip("\"'[] ").replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("satti_database")
    @classmethod
    def _writable(cls, value: str) -> str:
        try:
            value.encode("utf-8" if "://" in value else sys.getfilesystemencoding())
        except UnicodeEncodeError:
            raise ValueError(
                "its letters are not in this system's encoding; "
                "write it in UTF-8, and set LANG=C.UTF-8"
            ) from None
        if not value.isprintable():
            raise ValueError(
                "it holds an invisible character, so type it again. "
                "If it has a backslash, drop the quotes, in which that is an escape"
            )
        return value

    @field_validator("satti_privacy_url")
    @classmethod
    def _web_address(cls, value: str | None) -> str | None:
        if not value:
            return None
        # HttpUrl alone would pass what a browser can mend, and Discord cannot.
        if re.fullmatch(r"https?://[^\s/]\S*", value) and len(value) <= _LONGEST_LINK:
            with suppress(ValidationError):
                HttpUrl(value)
                return value
        raise ValueError(
            "give a web address that begins with https:// or http://, "
            f"with no spaces and at most {_LONGEST_LINK} characters"
        )

    @field_validator("satti_web_url")
    @classmethod
    def _origin(cls, value: str | None) -> str | None:
        """Spell it as a browser's Origin header does."""
        if not value:
            return None
        with suppress(ValidationError):
            url = HttpUrl(value)
            origin = str(url).removesuffix("/")
            bare = _ORIGIN.fullmatch(origin) and len(origin) <= _LONGEST_SITE
            if bare and (url.scheme == "https" or _is_loopback(url.host or "")):
                return origin
        raise ValueError(
            "give the table's public address, such as https://cards.example.org, with no path. "
            "Only localhost may do without https"
        )

    @field_validator("satti_http", "satti_web")
    @classmethod
    def _listenable(cls, value: str | None) -> str | None:
        found = _ADDRESS.fullmatch(value or "")
        if value and not (found and 0 < int(found[2]) < 2**16):
            raise ValueError("give an address and a port, such as 127.0.0.1:8080")
        return value

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        ids = self.satti_shard_ids
        if len(set(ids)) < len(ids) or not set(ids) <= set(range(self.satti_shard_count or 0)):
            raise ValueError(
                "SATTI_SHARD_IDS must be different numbers, from 0 and below SATTI_SHARD_COUNT"
            )
        return self

    @model_validator(mode="after")
    def _web_is_reachable(self) -> Self:
        web, http = self.web_address, self.http_address
        if web and not (self.satti_web_url or _is_loopback(web[0])):
            raise ValueError("SATTI_WEB needs SATTI_WEB_URL, the https address that players open")
        if web and http and web[1] == http[1]:
            raise ValueError("SATTI_WEB and SATTI_HTTP need different ports, as only one is public")
        return self


def _host_and_port(address: str | None) -> tuple[str, int] | None:
    host, _, port = (address or "").rpartition(":")
    return (host.strip("[]"), int(port)) if port else None


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host.strip("[]")).is_loopback
    return host == "localhost"


def cannot_listen(setting: str, error: OSError) -> BadSettings:
    return BadSettings(
        f"{setting}: cannot listen there ({error.strerror}). "
        "Give a free port, and an address of this machine."
    )


def with_home(path: str) -> str:
    """Expand a leading ~, as no shell does in a file. Path.expanduser raises for `~a.db`."""
    return os.path.expanduser(path)  # noqa: PTH111


def load_settings() -> Settings:
    values: dict[str, str] = {}
    for path in reversed(config_files()):
        values |= _read_config(path)
    try:
        settings = Settings(**values)  # type: ignore[arg-type]
    except ValidationError as error:
        fault = error.errors()[0]
        setting = "".join(f"{name}: ".upper() for name in fault["loc"][:1])
        message = fault["msg"].removeprefix("Value error, ")
        raise BadSettings(f"{setting}{message}. See config.example.env.") from None
    _require_no_database_left_behind(settings)
    return settings


def unread_settings() -> list[str]:
    """Return a sentence on each key that looks meant for Satti and has no effect.

    They stop nothing, since the key may be another program's.
    """
    known = [field.upper() for field in Settings.model_fields]
    ours = [name for name in known if name.startswith("SATTI_")]
    by_stem = {name.removeprefix("SATTI_"): name for name in known}
    notes = []
    for name, place in _unread_names():
        if name in known:
            notes.append(f"{name}, in {place}, is ignored. Write {name}=value.")
        elif name.startswith("SATTI_") or get_close_matches(name, ours, cutoff=0.9):
            stem = _nearest(name.removeprefix("SATTI_"), list(by_stem))
            notes.append(
                f"{name}, in {place}, is not a setting and is ignored. "
                f"The nearest is {by_stem[stem]}."
            )
        if len(notes) > _MOST_NOTES:
            return [*notes[:-1], "More keys are ignored. Put these right to see them."]
    return notes


def _environment() -> dict[str, str]:
    """Return our variables as they were handed over, by the names of their fields."""
    names = Settings.model_fields
    return {name.lower(): value for name, value in os.environ.items() if name.lower() in names}


def _unquoted(value: str) -> str:
    return value.strip().strip("\"'“”‘’")


def _require_no_database_left_behind(settings: Settings) -> None:
    """Refuse to pass over a database whose name holds a remark, as releases up to 1.1 made."""
    environment = _environment()
    name = "satti_database"
    if not (environment.get(name) or settings.satti_database):
        name = "database_url"
    former = with_home(_unquoted(environment.get(name, "")))
    # Path.is_file would raise for a name that is too long.
    if former != settings.database and os.path.isfile(former):  # noqa: PTH113
        meant = "a name with no #" if "://" in settings.database else f'"{settings.database}"'
        raise BadSettings(
            f'{name.upper()} no longer means the file "{former}", which the bot has been using: '
            f"a remark is not part of the name. To keep its matches, rename it to {meant}, and "
            "its -wal and -shm files likewise, having moved away any database of that name. "
            "To do without them, move it away."
        )


def _nearest(word: str, known: list[str]) -> str:
    """Return the one most like it. If none is close, it may be short for one, as DB is."""
    close = get_close_matches(word, known, n=1, cutoff=0.5)
    same_initial = [each for each in known if each[:1] == word[:1]]
    return (close or get_close_matches(word, same_initial or known, n=1, cutoff=0))[0]


def _unread_names() -> Iterator[tuple[str, str]]:
    for name, value in sorted(os.environ.items()):
        if name.lower() not in Settings.model_fields and not _INJECTED.match(f"{name}={value}"):
            yield written_name(name), "the environment"
    for path in config_files():
        for line in lines_of(path):
            if (line.key or "").lower() not in Settings.model_fields:
                yield written_name(line.original.string), str(path)


def _read_config(path: Path) -> dict[str, str]:
    values = {}
    for line in lines_of(path):
        key = (line.key or "").lower()
        if key in Settings.model_fields and line.value:
            values[key] = line.value
        elif line.error:
            for field in Settings.model_fields:
                if field in line.original.string.lower():
                    raise BadSettings(f"{path}: write {field.upper()}=value, closing any quote.")
    return values
