"""Figures, printed beside their targets."""

import math


def percentile(values, percent):
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1] if ordered else math.nan


def heading(text):
    print(f"\n{text}", flush=True)


def figure(name, value, unit="", *, at_most=None, digits=0, note=""):
    target = ""
    if at_most is not None:
        target = f"{'ok' if value <= at_most else 'MISSED'}, at most {at_most:g}"
    line = f"  {name:<44}{value:>9.{digits}f} {unit:<3} {target:<22}{note}"
    print(line.rstrip(), flush=True)
