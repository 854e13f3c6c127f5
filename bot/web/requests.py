"""All that a page may send. Anything else closes its socket."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from bot.games.cards import BY_CODE

LONGEST_MESSAGE = 1024

_Text = Annotated[str, Field(max_length=200)]
_Code = Annotated[str, Field(pattern=f"^({'|'.join(BY_CODE)})$")]
Id = Annotated[int, Field(ge=0, lt=2**63)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


class SignIn(_Strict):
    """The body of the request that trades a link for a session."""

    link: _Text


class Opening(BaseModel):
    """The query with which a socket is opened. After a break, it says what the page last had."""

    table: Id
    version: Id | None = None
    results: Id | None = None
    """How many deals had finished."""


class Ping(_Strict):
    """Shows each side that the other is there."""

    do: Literal["ping"]
    reading: bool
    """Whether the page is in view, and has been used lately."""


class Here(_Strict):
    """The person has come to the page, or used it."""

    do: Literal["here"]


class Move(_Strict):
    """A move as a record writes it."""

    do: Literal["move"]
    stamp: _Text
    move: _Text
    at: float
    """When it was made, by the server's clock."""


class Pick(_Strict):
    """Asks what these cards would do together."""

    do: Literal["pick"]
    question: Id
    """Comes back with the answer."""
    cards: Annotated[tuple[_Code, ...], Field(max_length=120)]


class Preview(_Strict):
    """Asks what a move would bring."""

    do: Literal["preview"]
    question: Id
    move: _Text


class Tap(_Strict):
    """A button, by the action that it would have in chat."""

    do: Literal["tap"]
    action: _Text


Request = Ping | Here | Move | Pick | Preview | Tap
REQUEST = TypeAdapter[Request](Annotated[Request, Field(discriminator="do")])
