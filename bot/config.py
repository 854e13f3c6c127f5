"""Settings, from the environment and then from a config file in the working directory."""

import io
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Self

from dotenv.parser import parse_stream
from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

CONFIG_FILES = ("config.env", ".env")
"""Where both set something, the first wins."""
_LONGEST_LINK = 512
"""What Discord allows on a button."""


class BadSettings(Exception):
    """Its message names the setting, and never quotes a value: that could be the token."""


class Settings(BaseSettings):
    """Each field is read from the variable of the same name, in capitals."""

    model_config = SettingsConfigDict(env_ignore_empty=True, hide_input_in_errors=True, frozen=True)

    discord_token: SecretStr = SecretStr("")
    satti_database: str = Field("", repr=False)
    database_url: str = Field("", repr=False)
    satti_pace: float = Field(1.5, ge=0, le=30)
    satti_user_rate: int = Field(30, ge=0)
    satti_tables_per_server: int = Field(500, ge=1)
    satti_request_rate: int = Field(50, ge=0)
    satti_shard_count: int | None = Field(None, ge=1)
    satti_shard_ids: Annotated[tuple[int, ...], NoDecode] = ()
    satti_privacy_url: str | None = None

    @property
    def database(self) -> str:
        return with_home(self.satti_database or self.database_url or "satti.db")

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().removeprefix("Bot ").strip()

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
        """The config files arrive as arguments, and the environment outranks them."""
        return env_settings, init_settings

    @field_validator("*", mode="before")
    @classmethod
    def _unquote(cls, value: object) -> object:
        """Hosts' dashboards and Windows keep the quotes that people paste."""
        return value.strip().strip("\"'“”‘’") if isinstance(value, str) else value

    @field_validator("satti_shard_ids", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.strip("\"'[] ").replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("satti_database")
    @classmethod
    def _printable(cls, value: str) -> str:
        if not value.isprintable():
            raise ValueError("a backslash in double quotes is an escape; drop the quotes")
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

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        ids = self.satti_shard_ids
        if len(set(ids)) < len(ids) or not set(ids) <= set(range(self.satti_shard_count or 0)):
            raise ValueError(
                "SATTI_SHARD_IDS must be different numbers, from 0 and below SATTI_SHARD_COUNT"
            )
        return self


def with_home(path: str) -> str:
    """No shell expands the ~ in a file or in quotes. Path.expanduser would raise for `~a.db`."""
    return os.path.expanduser(path)  # noqa: PTH111


def load_settings() -> Settings:
    values: dict[str, str] = {}
    for name in reversed(CONFIG_FILES):
        if Path(name).is_file():
            values |= _read_config(Path(name))
    try:
        return Settings(**values)  # type: ignore[arg-type]
    except ValidationError as error:
        fault = error.errors()[0]
        setting = "".join(f"{name}: ".upper() for name in fault["loc"][:1])
        message = fault["msg"].removeprefix("Value error, ")
        raise BadSettings(f"{setting}{message}. See config.example.env.") from None


def _read_config(path: Path) -> dict[str, str]:
    values = {}
    for line in parse_stream(io.StringIO(_text_of(path), newline=None)):
        key = (line.key or "").lower()
        if key in Settings.model_fields and line.value:
            values[key] = line.value
        elif line.error:
            for field in Settings.model_fields:
                if field in line.original.string.lower():
                    raise BadSettings(f"{path}: write {field.upper()}=value, closing any quote.")
    return values


def _text_of(path: Path) -> str:
    try:
        data = path.read_bytes()
        # Notepad and PowerShell save with a byte-order mark, or as UTF-16.
        text = data.decode(json.detect_encoding(data))
    except OSError as error:
        raise BadSettings(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadSettings(
            f"{path}, line {line}, is not Unicode text. Save the file as UTF-8: "
            "in Notepad, choose Save As, and then that Encoding."
        ) from None
    if "\0" in text:
        # PowerShell's >> adds UTF-16 to a file in UTF-8, and such a line would go unread.
        line = text.count("\n", 0, text.index("\0")) + 1
        raise BadSettings(
            f"{path}, line {line}, is in another encoding than the rest. "
            "Type it again in an editor, and save the file as UTF-8."
        )
    return text
