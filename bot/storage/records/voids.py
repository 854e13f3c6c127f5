"""Which matches and tournaments are void. `voiding` changes that."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.storage.database import Reader


class Kind(StrEnum):
    """What can be voided."""

    MATCH = auto()
    TOURNAMENT = auto()


class Voidable(NamedTuple):
    """One match or tournament."""

    kind: Kind
    id: int


VOID_ALONE = f"SELECT voided_id FROM voids WHERE kind = '{Kind.MATCH}'"
VOID_TOURNAMENTS = f"SELECT voided_id FROM voids WHERE kind = '{Kind.TOURNAMENT}'"
VOID_MATCHES = f"""
    {VOID_ALONE} UNION ALL SELECT match_id FROM fixtures WHERE tournament_id IN ({VOID_TOURNAMENTS})
"""
"""A query for every match that counts for nothing, by itself or with its tournament."""


async def is_void(reader: Reader, match_id: int) -> bool:
    return bool(
        await reader.fetch(f"SELECT 1 WHERE CAST(? AS BIGINT) IN ({VOID_MATCHES})", match_id)
    )
