"""Measure the real bot process against its speed targets: python -m benchmarks.load"""

import argparse
import asyncio

from benchmarks.load import (
    answers,
    costs,
    crowd,
    first_visit,
    growth,
    morning,
    pages,
    panels,
    seating,
    solo,
    taps,
)

PARTS = {
    "answers": lambda args: answers.measure(args.samples),
    "solo": lambda args: solo.measure(args.samples),
    "panels": lambda args: panels.measure(),
    "typing": lambda args: crowd.typing(args.seconds),
    "crowd": lambda args: crowd.tapping(args.tables, args.rate, args.seconds, from_table=False),
    "tokens": lambda args: crowd.tapping(args.tables, args.rate, args.seconds, from_table=True),
    "morning": lambda args: morning.measure(args.servers),
    "growth": lambda args: growth.measure(args.tables),
    "costs": lambda args: costs.measure(args.players),
    "seating": lambda args: seating.measure(),
    "taps": lambda args: taps.measure(args.matches),
    "page": lambda args: pages.one_move(args.samples),
    "pages": lambda args: pages.crowd(args.tables, args.rate, args.seconds),
    "visit": lambda args: first_visit.measure(),
}


def main():
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.load",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--only", choices=PARTS, help="run one part")
    add("--samples", type=int, default=100, help="answers, solo, page: moves of each kind")
    add(
        "--tables",
        type=int,
        default=1000,
        help="crowd, tokens, pages; growth adds a tenth and ten times as many",
    )
    add("--servers", type=int, default=2000, help="morning: servers with a post due")
    add("--rate", type=int, default=100, help="crowd, tokens, pages: moves a second")
    add("--seconds", type=int, default=60, help="typing, crowd, tokens, pages: how long they play")
    add("--players", type=int, nargs="+", default=[2, 4, 10], help="costs: sizes of table")
    add("--matches", type=int, default=30, help="taps: Satti matches of each kind, at least 2")
    args = parser.parse_args()
    for name in [args.only] if args.only else PARTS:
        asyncio.run(PARTS[name](args))


if __name__ == "__main__":
    main()
