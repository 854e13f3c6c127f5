"""House rules and preferences as they are stored: JSON, which a newer release may have written.

What this release does not know is ignored when it reads, and kept when it writes.
"""

import json
from typing import TypeVar

from pydantic import ValidationError

from bot.games.options import Options

OptionsT = TypeVar("OptionsT", bound=Options)

NONE = "{}"


def understood(model: type[OptionsT], stored: str) -> OptionsT:
    try:
        return model.model_validate_json(stored)
    except ValidationError as error:
        unknown = {fault["loc"][0] for fault in error.errors()}
    choices = json.loads(stored)
    return model.model_validate({name: choices[name] for name in choices.keys() - unknown})


def amended(stored: str, changes: Options) -> str:
    """With just those options that were set on `changes`."""
    return json.dumps(json.loads(stored) | changes.model_dump(exclude_unset=True))
