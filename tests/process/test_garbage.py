"""Collecting by the clock leaves no garbage for good."""

import gc
import sys
import weakref

from bot.cli.garbage import collecting_steadily
from tests.process.host import eventually


class Cycle:
    def __init__(self):
        self.itself = self


async def is_collected(reference):
    assert reference() is None


async def test_young_garbage_goes_at_once_and_old_when_the_heap_has_grown():
    old, thresholds = Cycle(), gc.get_threshold()
    gc.collect()
    with collecting_steadily():
        old, young = weakref.ref(old), weakref.ref(Cycle())
        await eventually(lambda: is_collected(young))
        assert old() is not None

        _growth = [object() for _ in range(sys.getallocatedblocks())]
        await eventually(lambda: is_collected(old))
    assert gc.get_threshold() == thresholds
