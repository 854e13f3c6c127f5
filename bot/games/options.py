"""Options that people set, declared once as the fields of a model.

Validation, the stored form, the slash options and the rules text all follow that declaration.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Self

from pydantic import BaseModel, ConfigDict

Value = str | int | bool


@dataclass(frozen=True)
class Option:
    """A choice among `choices`, a number within `span`, or else a yes or no."""

    name: str
    default: Value
    choices: tuple[str, ...] = ()
    span: range | None = None


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    def but(self, changes: Mapping[str, Value | None]) -> Self:
        """These options with `changes` laid over them. None leaves an option as it is."""
        given = {name: value for name, value in changes.items() if value is not None}
        return self.model_validate(self.model_dump() | given)


@cache
def options_of(model: type[Options]) -> tuple[Option, ...]:
    return tuple(
        Option(
            name,
            field["default"],
            choices=tuple(field.get("enum", ())),
            span=range(field["minimum"], field["maximum"] + 1) if "minimum" in field else None,
        )
        for name, field in model.model_json_schema()["properties"].items()
    )
