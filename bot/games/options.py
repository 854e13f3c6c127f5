"""Options that people set, declared once as the fields of a model.

Validation, the stored form, the slash options and the rules text all follow that declaration.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, GetPydanticSchema, TypeAdapter

Value = str | int | bool


@dataclass(frozen=True)
class Option:
    """A choice among `choices`, a number within `span`, or else a yes or no."""

    name: str
    default: Value
    choices: tuple[str | int, ...] = ()
    span: range | None = None
    """A default below it means that the option is off."""

    def read(self, text: str) -> Value:
        """Read a value from text. The model says whether it is one of this option's."""
        return TypeAdapter[Value](type(self.default)).validate_python(text)


def off_or(least: int, most: int) -> GetPydanticSchema:
    """Make a constraint for `Annotated`: a number within these bounds, or 0 for none."""

    def check(number: int) -> int:
        if number and not least <= number <= most:
            raise ValueError(f"it should be 0 for none, or from {least} to {most}")
        return number

    return GetPydanticSchema(
        lambda kind, handler: handler(Annotated[kind, AfterValidator(check)]),
        lambda schema, handler: handler(schema) | {"minimum": least, "maximum": most},
    )


class Options(BaseModel):
    """The base of a set of house rules or preferences. Every field needs a default."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    def but(self, changes: Mapping[str, Value | None]) -> Self:
        """Return these options with `changes` laid over them. None leaves an option as it is."""
        given = {name: value for name, value in changes.items() if value is not None}
        return self.model_validate(self.model_dump() | self.with_implied(given))

    def laid_over(self, stored: str) -> str:
        """Return the JSON `stored`, changed in just those options that were set on this."""
        return json.dumps(json.loads(stored) | self.model_dump(exclude_unset=True))

    @classmethod
    def with_implied(cls, changes: Mapping[str, Value]) -> dict[str, Value]:
        """Return `changes`, and whatever else has to give way for them to take effect."""
        return dict(changes)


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
