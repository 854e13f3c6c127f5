"""Discord's ids, which bots read the time from."""

import time

EPOCH_MS = 1_420_070_400_000
_last = 0


def snowflake():
    global _last
    _last = max(_last + 1, (time.time_ns() // 1_000_000 - EPOCH_MS) << 22)
    return _last
